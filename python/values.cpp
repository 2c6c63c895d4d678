#include "values.hpp"

#include <unordered_map>

#include "arith/integers.hpp"
#include "draw/owners.hpp"
#include "instance/clues.hpp"
#include "lattice/describe.hpp"
#include "lattice/seams.hpp"
#include "runtime/fail.hpp"

namespace tilecount::python {
namespace {

py::tuple plain_numbers(const Cell& cell, const Board& board) {
  if (board.is_flat()) return py::make_tuple(cell.row, cell.column);
  return py::make_tuple(cell.row, cell.column, cell.layer);
}

py::tuple plain_cell(const Cell& cell, const Board& board) {
  const std::vector<std::string>* names = board.cell_names();
  if (names == nullptr) return plain_numbers(counted_in_row(cell, board), board);
  const std::string& name = names->at(static_cast<std::size_t>(cell.row));
  if (board.is_flat()) return py::make_tuple(name);
  return py::make_tuple(name, cell.layer);
}

py::tuple plain_cells(const std::vector<Cell>& cells, const Board& board) {
  py::tuple plain(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) plain[i] = plain_cell(cells[i], board);
  return plain;
}

// A grid with clues has cells like those of a flat board.
struct PlainValue {
  const Result& result;
  Board board = result.board() != nullptr ? *result.board() : Board();

  py::tuple operator()(const Count& count) const {
    const Fraction sum = fraction(count.value, count.denominator);
    if (count.best) return named("count", *count.best, sum);
    return py::make_tuple("count", sum);
  }

  // With several names, a dictionary by their copies.
  py::tuple operator()(const CountsByCopies& counts) const {
    py::list sums;
    for (const Integer& value : counts.values) sums.append(fraction(value, counts.denominator));
    if (counts.copies.empty() && !counts.values.empty()) return py::make_tuple("count", sums);
    py::dict by_copies;
    for (std::size_t i = 0; i < counts.copies.size(); ++i)
      by_copies[py::tuple(py::cast(counts.copies[i]))] = sums[i];
    return py::make_tuple("count", by_copies);
  }

  py::tuple operator()(const Plan& plan) const {
    return named("plan", plan.method, plan.why, plan.order, plan.width, plan.seconds, plan.bytes);
  }

  py::tuple operator()(const Recurrence& found) const {
    const auto [signature, terms, numerator, denominator] = found.as_fractions();
    return named("recurrence", signature.size(), signature, found.from, terms, numerator,
                 denominator, found.generating_function());
  }

  py::tuple operator()(const Growth& rate) const {
    return named("growth", rate.value, rate.lower, rate.upper, rate.factor);
  }

  py::tuple operator()(const Tiling& tiling) const {
    py::list placements;
    for (const PlacedTile& tile : tiling) placements.append(plain_tile(tile));
    return py::make_tuple("tiling", placements);
  }

  py::tuple operator()(const Heights& heights) const {
    return py::make_tuple("heights", heights.rows);
  }

  py::tuple operator()(const Filling& rows) const {
    const FillingSolution* verdict = result.verdict.get();
    if (verdict == nullptr) return named("filling", rows);
    return named("filling", rows, verdict->unique, verdict->line_solvable,
                 plain_cells(verdict->ambiguous, board), verdict->ambiguous_complete);
  }

  py::tuple operator()(const Odds& odds) const {
    const py::object exactly = py::module_::import("fractions").attr("Fraction");
    py::list chances;
    for (const Chance& chance : odds.chances) {
      chances.append(plain_tile(chance, chance.exact ? exactly(*chance.exact)
                                                     : py::object(py::float_(chance.probability))));
    }
    return py::make_tuple("odds", chances);
  }

  py::tuple operator()(const NoWay&) const { return named("none"); }

  py::tuple operator()(const Uniqueness&) const { fault("Python does not ask for --unique"); }

  py::tuple operator()(const Puzzle&) const {
    return py::make_tuple("puzzle", way_as_text(result));
  }

  template <class... Fields>
  static py::tuple named(const char* type, const Fields&... fields) {
    return py::make_tuple(type, py::make_tuple(fields...));
  }

  template <class... More>
  [[nodiscard]] py::tuple plain_tile(const PlacedTile& tile, const More&... more) const {
    return py::make_tuple(tile.tile, plain_cells(tile.cells, board),
                          plain_cells(tile.unwrapped, board), more...);
  }
};

/// Reads the Placements of python/tilecount.
class TileReader {
 public:
  explicit TileReader(Board board) : board_(std::move(board)) {
    if (const std::vector<std::string>* names = board_.cell_names()) {
      for (const std::string& name : *names) vertices_.emplace(name, vertices_.size());
    }
  }

  [[nodiscard]] PlacedTile read(py::handle placement) const {
    PlacedTile tile{py::str(placement.attr("tile")), cells_of(placement.attr("cells")),
                    cells_of(placement.attr("unwrapped"))};
    const auto is_on_board = [&](const Cell& cell) { return board_.contains(cell); };
    const auto folded = [&](const Cell& cell) { return fold(cell, board_).cell; };
    if (tile.cells.empty() || !std::ranges::all_of(tile.cells, is_on_board) ||
        (!tile.unwrapped.empty() && !std::ranges::equal(tile.unwrapped, tile.cells, {}, folded)))
      bad_input("{} does not fit the board", std::string(py::repr(placement)));
    return tile;
  }

 private:
  [[nodiscard]] std::vector<Cell> cells_of(const py::object& plain) const {
    std::vector<Cell> cells;
    for (const py::handle each : plain) cells.push_back(cell_of(each.cast<py::tuple>()));
    return cells;
  }

  [[nodiscard]] Cell cell_of(const py::tuple& plain) const {
    const auto at = [&](std::size_t i) -> std::int64_t {
      return i < plain.size() ? plain[i].cast<std::int32_t>() : 0;
    };
    if (board_.cell_names() == nullptr)
      return {at(0), at(1) + board_.span_of_row(at(0)).first_column, at(2)};
    const auto vertex = vertices_.find(py::str(plain[0]));
    return {vertex != vertices_.end() ? vertex->second : -1, 0, at(1)};
  }

  Board board_;
  std::unordered_map<std::string, std::int64_t> vertices_;
};

Board board_of(const Problem& problem) {
  if (const auto* tiling = std::get_if<TilingProblem>(&problem)) return tiling->board;
  return std::visit([](const auto& grid) { return Board::rectangle(grid.rows(), grid.columns()); },
                    std::get<ClueGrid>(problem).puzzle);
}

Result filling_of(const SharedProblem& problem, const py::object& value) {
  const auto rows = value.attr("rows").cast<Filling>();
  if (rows.empty() && board_of(*problem).area() > 0) bad_input("the filling has no rows");
  std::visit([&](const auto& puzzle) { require_fitting(rows, puzzle); },
             std::get<ClueGrid>(*problem).puzzle);
  const auto verdict = std::make_shared<FillingSolution>();
  using Places = std::optional<std::vector<std::array<std::int32_t, 2>>>;
  if (const auto places = value.attr("ambiguous").cast<Places>()) {
    for (const auto& [row, column] : *places) verdict->ambiguous.push_back({row, column});
  }
  return {problem, rows, {}, verdict};
}

}  // namespace

py::tuple plain_value(const Result& result) { return std::visit(PlainValue{result}, result.value); }

Result result_of(const SharedProblem& problem, const std::string& type, const py::object& value) {
  if (type == "puzzle") return {problem, Puzzle{}};
  if (type == "filling") return filling_of(problem, value);
  if (type == "heights")
    return {problem, Heights{value.attr("rows").cast<decltype(Heights::rows)>()}};
  const TileReader reader(board_of(*problem));
  if (type == "tiling") {
    Tiling tiling;
    for (const py::handle each : value.attr("placements")) tiling.push_back(reader.read(each));
    return {problem, std::move(tiling)};
  }
  Odds odds;
  for (const py::handle each : value.attr("chances")) {
    const double probability = py::float_(each.attr("probability"));
    if (!std::isfinite(probability)) bad_input("a probability must be finite");
    odds.chances.push_back({reader.read(each), probability});
  }
  return {problem, std::move(odds)};
}

py::list shapes_in(const Result& odds) {
  const Board board = board_of(*odds.problem);
  py::list shapes;
  for (const Chance& chance : std::get<Odds>(odds.value).chances) {
    py::list cells;
    for (const Cell& cell : shape_of(chance, lattice_of(board)))
      cells.append(plain_numbers(cell, board));
    shapes.append(py::tuple(cells));
  }
  return shapes;
}

std::vector<std::uint64_t> sides_of(const Problem& problem) {
  const Board board = board_of(problem);
  if (board.cell_names() != nullptr) bad_input("only a grid has an array; a graph has no rows");
  const Extent& extent = board.extent();
  std::vector<std::uint64_t> sides{extent.rows, 0};
  for (std::int64_t row = 0; std::cmp_less(row, extent.rows); ++row)
    sides[1] = std::max(sides[1], board.span_of_row(row).length);
  if (!board.is_flat()) sides.push_back(extent.layers);
  return sides;
}

}  // namespace tilecount::python
