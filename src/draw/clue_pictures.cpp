#include "draw/canvas.hpp"
#include "draw/heat_maps.hpp"
#include "lattice/cell_index.hpp"

namespace tilecount {
namespace {

std::vector<std::uint64_t> numbers_of(std::uint64_t clue) { return {clue}; }
std::vector<std::uint64_t> numbers_of(const std::vector<std::uint64_t>& clue) {
  return clue.empty() ? std::vector<std::uint64_t>{0} : clue;
}

/// Rules between the cells, and the clues in the margins. A grid too large for those gets neither.
class CluePicture {
 public:
  explicit CluePicture(const FillingProblem& problem)
      : problem_(problem),
        board_(Board::rectangle(problem.rows(), problem.columns())),
        has_clues_(std::max(problem.rows(), problem.columns()) <= 200),
        canvas_(has_clues_ ? Canvas{lattice_of(board_),
                                    std::max(problem.rows(), problem.columns()) < 100 ? 20.0 : 26.0}
                           : Canvas::for_board(board_, 1)) {}

  [[nodiscard]] Scene draw(const std::function<Colour(std::size_t, std::size_t)>& paint,
                           const std::vector<Cell>& marked) const {
    Scene scene = canvas_.painted(CellIndex(board_).cells(), [&](const Cell& cell) {
      return paint(static_cast<std::size_t>(cell.row), static_cast<std::size_t>(cell.column));
    });
    for (const Cell& cell : marked)
      scene.add_beside({mark_colour, mark_colour, 0.1},
                       {circle(canvas_.centre_of(cell), std::max(0.6, canvas_.pixels / 4))});
    if (!has_clues_) return scene;
    add_rules(scene, 1, {.line = rule_colour, .width = 0.6});
    add_rules(scene, 5, {.line = blend(ink_colour, rule_colour, 0.4), .width = 1.3});
    std::visit(
        [&](const auto& clues) {
          add_clues(scene, clues.rows, true), add_clues(scene, clues.columns, false);
        },
        problem_.clues);
    return scene;
  }

 private:
  [[nodiscard]] Point at(std::size_t row, std::size_t column) const {
    return canvas_.pixels * Point{static_cast<double>(column), static_cast<double>(row)};
  }

  void add_rules(Scene& scene, std::size_t step, const Style& style) const {
    Loops rules;
    for (std::size_t row = step; row < problem_.rows(); row += step)
      rules.push_back({at(row, 0), at(row, problem_.columns())});
    for (std::size_t column = step; column < problem_.columns(); column += step)
      rules.push_back({at(0, column), at(problem_.rows(), column)});
    scene.add(style, rules);
  }

  void add_clues(Scene& scene, const auto& lines, bool are_rows) const {
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::vector<std::uint64_t> numbers = numbers_of(lines[line]);
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        const double along = static_cast<double>(line) + 0.5;
        const double back = 0.5 - static_cast<double>(numbers.size() - i);
        scene.add({canvas_.pixels * (are_rows ? Point{back, along} : Point{along, back}),
                   std::to_string(numbers[i]), true, 12});
      }
    }
  }

  const FillingProblem& problem_;
  Board board_;
  bool has_clues_;
  Canvas canvas_;
};

}  // namespace

std::string draw(const FillingProblem& problem, std::span<const Filling> fillings,
                 const std::vector<Cell>& ambiguous, ImageFormat format) {
  require_few_ways(fillings.size());
  std::vector<Scene> scenes;
  for (const Filling& filling : fillings) {
    const auto paint = [&](std::size_t row, std::size_t column) {
      return filling.at(row).at(column) == '#' ? ink_colour : white;
    };
    scenes.push_back(CluePicture(problem).draw(paint, ambiguous));
  }
  Scene scene = under_title(problem.title, side_by_side(std::move(scenes)));
  if (!ambiguous.empty()) {
    Scene legend;
    legend.add({mark_colour, mark_colour, 0.1}, {circle({}, 5)});
    legend.add({{10, 0}, "ambiguous"});
    scene.append_below(std::move(legend), 10);
  }
  return encode(std::move(scene), format);
}

std::string draw(const FillingProblem& problem, const Odds& odds, ImageFormat format) {
  HeatScale scale;
  for (const Chance& chance : odds.chances) scale.include(chance.probability);
  const auto paint = [&](std::size_t row, std::size_t column) {
    return scale.colour_of(odds.chances.at(row * problem.columns() + column).probability);
  };
  Scene scene = under_title(problem.title, CluePicture(problem).draw(paint, {}));
  scene.append_below(scale.legend("chance that the cell is filled"), 16);
  return encode(std::move(scene), format);
}

}  // namespace tilecount
