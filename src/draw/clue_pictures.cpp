#include "draw/canvas.hpp"
#include "draw/heat_maps.hpp"
#include "instance/clues.hpp"
#include "lattice/cell_index.hpp"
#include "runtime/fail.hpp"
#include "tilecount/puzzle.hpp"

namespace tilecount {
namespace {

// Sums and leading clues are drawn as runs are.
ColourNonogram as_drawn(const FillingProblem& problem) {
  const auto as_runs = [&]<class Kind>(const Kind& clues) {
    if constexpr (std::is_same_v<Kind, RunClues>) {
      return clues;
    } else {
      RunClues runs;
      for (const std::uint64_t number : clues.rows) runs.rows.push_back({number});
      for (const std::uint64_t number : clues.columns) runs.columns.push_back({number});
      return runs;
    }
  };
  return in_one_colour({std::visit(as_runs, problem.clues), problem.given, problem.title});
}

const ColourNonogram& as_drawn(const ColourNonogram& problem) {
  require_valid(problem);
  return problem;
}

/// Rules between the cells, and the clues in the margins. A grid too large for those gets neither.
class CluePicture {
 public:
  explicit CluePicture(const ColourNonogram& puzzle)
      : puzzle_(puzzle),
        marks_(marks_of(puzzle)),
        board_(Board::rectangle(puzzle.rows(), puzzle.columns())),
        has_clues_(std::max(puzzle.rows(), puzzle.columns()) <= 200),
        canvas_(has_clues_ ? Canvas{lattice_of(board_),
                                    std::max(puzzle.rows(), puzzle.columns()) < 100 ? 20.0 : 26.0}
                           : Canvas::for_board(board_, 1)) {}

  [[nodiscard]] Scene draw(const std::function<Colour(std::size_t, std::size_t)>& paint) const {
    Scene scene = canvas_.painted(CellIndex(board_).cells(), [&](const Cell& cell) {
      return paint(static_cast<std::size_t>(cell.row), static_cast<std::size_t>(cell.column));
    });
    if (!has_clues_) return scene;
    add_clues(scene, puzzle_.row_clues, true);
    add_clues(scene, puzzle_.column_clues, false);
    add_rules(scene, 1, {.line = rule_colour, .width = 0.6});
    add_rules(scene, 5, {.line = blend(ink_colour, rule_colour, 0.2), .width = 1.5});
    return scene;
  }

  /// Open cells are white.
  [[nodiscard]] Scene draw(const Filling& cells) const {
    return draw([&](std::size_t row, std::size_t column) {
      const char mark = cells.at(row).at(column);
      if (mark == '?') return white;
      return mark == '.' ? puzzle_.background : puzzle_.colours.at(marks_.find(mark) - 1).rgb;
    });
  }

  void add_dots(Scene& scene, const std::vector<Cell>& cells, Colour colour, double size) const {
    for (const Cell& cell : cells)
      scene.add_beside({colour, colour, 0.1},
                       {circle(canvas_.centre_of(cell), std::max(0.6, size * canvas_.pixels))});
  }

 private:
  [[nodiscard]] Point at(double row, double column) const {
    return canvas_.pixels * Point{column, row};
  }

  // They run on between the clues, so that the eye keeps to its line.
  void add_rules(Scene& scene, std::size_t step, const Style& style) const {
    const auto back = [](const std::vector<ColourNonogram::Clue>& clues) {
      std::size_t longest = 1;
      for (const ColourNonogram::Clue& clue : clues) longest = std::max(longest, clue.size());
      return -static_cast<double>(longest);
    };
    const auto rows = static_cast<double>(puzzle_.rows());
    const auto columns = static_cast<double>(puzzle_.columns());
    const double left = back(puzzle_.row_clues);
    const double top = back(puzzle_.column_clues);
    Loops rules;
    for (std::size_t i = 0; i <= std::max(puzzle_.rows(), puzzle_.columns()); ++i) {
      const auto place = static_cast<double>(i);
      const auto is_ruled = [&](std::size_t last) {
        return i == last || (i < last && i % step == 0);
      };
      if (is_ruled(puzzle_.rows())) rules.push_back({at(place, left), at(place, columns)});
      if (is_ruled(puzzle_.columns())) rules.push_back({at(top, place), at(rows, place)});
    }
    scene.add(style, rules);
  }

  void add_clues(Scene& scene, const std::vector<ColourNonogram::Clue>& lines,
                 bool are_rows) const {
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const ColourNonogram::Clue runs = lines[line].empty() ? ColourNonogram::Clue(1) : lines[line];
      for (std::size_t i = 0; i < runs.size(); ++i) {
        const auto along = static_cast<double>(line);
        const double back = -static_cast<double>(runs.size() - i);
        const Point corner = are_rows ? at(along, back) : at(back, along);
        const Colour behind =
            marks_ == ".#" || lines[line].empty() ? white : puzzle_.colours[runs[i].colour].rgb;
        if (behind != white) scene.add_beside({behind, white, 0.6}, {rectangle(corner, at(1, 1))});
        scene.add({corner + at(0.5, 0.5), std::to_string(runs[i].length), true, 13,
                   is_dark(behind) ? white : ink_colour});
      }
    }
  }

  const ColourNonogram& puzzle_;
  std::string marks_;
  Board board_;
  bool has_clues_;
  Canvas canvas_;
};

Scene dot_legend(Colour colour, double radius, const std::string& text) {
  Scene legend;
  legend.add({colour, colour, 0.1}, {circle({}, radius)});
  legend.add({{10, 0}, text});
  return legend;
}

std::string draw_fillings(const ColourNonogram& puzzle, std::span<const Filling> fillings,
                          const std::vector<Cell>& ambiguous, ImageFormat format) {
  require_few_ways(fillings.size());
  const CluePicture picture(puzzle);
  std::vector<Scene> scenes;
  for (const Filling& filling : fillings)
    picture.add_dots(scenes.emplace_back(picture.draw(filling)), ambiguous, mark_colour, 0.25);
  Scene scene = under_title(puzzle.title, side_by_side(std::move(scenes)));
  if (!ambiguous.empty()) scene.append_below(dot_legend(mark_colour, 5, "ambiguous"), 10);
  return encode(std::move(scene), format);
}

std::vector<double> by_cell_and_ink(const ColourNonogram& puzzle, const Odds& odds) {
  const std::string inks = marks_of(puzzle).substr(1);
  std::vector<double> chances(puzzle.rows() * puzzle.columns() * inks.size());
  for (const Chance& chance : odds.chances) {
    const std::size_t ink = inks.find(chance.tile);
    for (const Cell& cell : chance.cells) {
      const auto row = static_cast<std::size_t>(cell.row);
      const auto column = static_cast<std::size_t>(cell.column);
      if (ink >= inks.size() || row >= puzzle.rows() || column >= puzzle.columns())
        bad_input("the odds do not fit the grid");
      chances[(row * puzzle.columns() + column) * inks.size() + ink] = chance.probability;
    }
  }
  return chances;
}

std::string draw_odds(const ColourNonogram& puzzle, const Odds& odds, ImageFormat format) {
  HeatScale scale;
  for (const Chance& chance : odds.chances) scale.include(chance.probability);
  const std::size_t inks = puzzle.colours.size();
  const std::vector<double> chances = by_cell_and_ink(puzzle, odds);
  std::vector<Scene> scenes;
  for (std::size_t ink = 0; ink < inks; ++ink) {
    const auto paint = [&](std::size_t row, std::size_t column) {
      return scale.colour_of(chances[(row * puzzle.columns() + column) * inks + ink]);
    };
    Scene title =
        inks > 1 ? dot_legend(puzzle.colours[ink].rgb, 6, {puzzle.colours[ink].mark}) : Scene();
    title.append_below(CluePicture(puzzle).draw(paint), 6);
    scenes.push_back(std::move(title));
  }
  Scene scene = under_title(puzzle.title, side_by_side(std::move(scenes)));
  scene.append_below(scale.legend(inks > 1 ? "chance that the cell has that colour"
                                           : "chance that the cell is filled"),
                     16);
  return encode(std::move(scene), format);
}

// A cell that is given as empty has a dot.
Scene blank_grid(const ColourNonogram& puzzle) {
  require_fitting(puzzle.given, puzzle);
  const CluePicture picture(puzzle);
  const Filling given = starting_grid(puzzle);
  Filling dotted = given;
  for (std::string& row : dotted) {
    for (char& mark : row) mark = mark == '.' ? '?' : '.';
  }
  Scene scene = picture.draw(given);
  picture.add_dots(scene, open_cells(dotted), ink_colour, 0.12);
  if (!open_cells(dotted).empty())
    scene.append_below(dot_legend(ink_colour, 2.4, "stays empty"), 10);
  return under_title(puzzle.title, std::move(scene));
}

template <class Problem>
std::string draw_blank_grids(std::span<const Problem> puzzles, ImageFormat format) {
  require_few_ways(puzzles.size());
  std::vector<Scene> scenes;
  for (const Problem& puzzle : puzzles) scenes.push_back(blank_grid(as_drawn(puzzle)));
  return encode_to_print(std::move(scenes), format);
}

}  // namespace

std::string draw(const FillingProblem& problem, std::span<const Filling> fillings,
                 const std::vector<Cell>& ambiguous, ImageFormat format) {
  return draw_fillings(as_drawn(problem), fillings, ambiguous, format);
}
std::string draw(const ColourNonogram& problem, std::span<const Filling> fillings,
                 const std::vector<Cell>& ambiguous, ImageFormat format) {
  return draw_fillings(as_drawn(problem), fillings, ambiguous, format);
}

std::string draw(const FillingProblem& problem, const Odds& odds, ImageFormat format) {
  return draw_odds(as_drawn(problem), odds, format);
}
std::string draw(const ColourNonogram& problem, const Odds& odds, ImageFormat format) {
  return draw_odds(as_drawn(problem), odds, format);
}

std::string draw_puzzles(std::span<const FillingProblem> puzzles, ImageFormat format) {
  return draw_blank_grids(puzzles, format);
}
std::string draw_puzzles(std::span<const ColourNonogram> puzzles, ImageFormat format) {
  return draw_blank_grids(puzzles, format);
}

}  // namespace tilecount
