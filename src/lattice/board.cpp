#include "tilecount/board.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "arith/integers.hpp"
#include "lattice/lattice.hpp"
#include "lattice/seams.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::uint64_t longest_side = std::uint64_t{1} << 63;

bool same_row(const Cell& a, const Cell& b) { return a.row == b.row && a.layer == b.layer; }

std::int64_t colour_sign(const Cell& cell, Grid grid) {
  return (((grid == Grid::triangle ? 0 : cell.row) ^ cell.column ^ cell.layer) & 1) == 0 ? 1 : -1;
}

Integer volume(const Extent& extent) {
  return to_integer(extent.rows) * to_integer(extent.columns) * to_integer(extent.layers);
}

// The columns left out at each end of this row of an Aztec diamond.
std::int64_t aztec_margin(const Extent& extent, std::int64_t row) {
  const auto order = static_cast<std::int64_t>(extent.rows / 2);
  return row < order ? order - 1 - row : row - order;
}

}  // namespace

Board Board::rectangle(std::uint64_t rows, std::uint64_t columns) { return box(rows, columns, 1); }

Board Board::box(std::uint64_t rows, std::uint64_t columns, std::uint64_t layers) {
  if (std::max({rows, columns, layers}) > longest_side) bad_input("a side may be at most 2^63");
  Board board;
  board.extent_ = {rows, columns, layers};
  return board;
}

Board Board::aztec(std::uint64_t order) {
  if (order > longest_side / 2) past_limit("an Aztec diamond's order may be at most 2^62");
  Board board = rectangle(2 * order, 2 * order);
  board.outline_ = Outline::aztec;
  return board;
}

Board Board::from_runs(Extent extent, std::vector<Run> runs) {
  Board board = box(extent.rows, extent.columns, extent.layers);
  if (!std::ranges::is_sorted(runs)) std::ranges::sort(runs);
  for (const Run& run : runs) {
    if (run.length == 0) continue;
    if (run.length < 0 || !board.in_extent(run.first) ||
        run.length > std::numeric_limits<std::int64_t>::max() - run.first.column ||
        static_cast<std::uint64_t>(run.first.column + run.length) > extent.columns) {
      bad_input("a run of cells lies outside the board's extent");
    }
    Run* last = board.runs_.empty() ? nullptr : &board.runs_.back();
    if (last != nullptr && same_row(last->first, run.first) &&
        run.first.column <= last->first.column + last->length) {
      last->length = std::max(last->length, run.first.column + run.length - last->first.column);
    } else {
      board.runs_.push_back(run);
    }
  }
  board.outline_ = Outline::runs;
  if (board.is_full()) return box(extent.rows, extent.columns, extent.layers);
  if (Board diamond = aztec(board.runs_.size() / 2);
      diamond.extent_ == extent && diamond.outline_runs() == board.runs_) {
    return diamond;
  }
  return board;
}

Board Board::from_cells(const std::vector<Cell>& cells) {
  Extent extent;
  std::vector<Run> runs;
  runs.reserve(cells.size());
  for (const Cell& cell : cells) {
    if (std::min({cell.row, cell.column, cell.layer}) < 0) {
      bad_input("cells are counted from 0, so none may have a negative coordinate");
    }
    extent.rows = std::max(extent.rows, static_cast<std::uint64_t>(cell.row) + 1);
    extent.columns = std::max(extent.columns, static_cast<std::uint64_t>(cell.column) + 1);
    extent.layers = std::max(extent.layers, static_cast<std::uint64_t>(cell.layer) + 1);
    runs.push_back({cell, 1});
  }
  return from_runs(extent, std::move(runs));
}

Board Board::stacked(std::uint64_t layers) const {
  if (exact_cover_) bad_input("--layers is for a flat board or a graph, not for an exact cover");
  if (extent_.layers != 1 || grid_ == Grid::ball)
    bad_input("--layers is for a flat board or a graph, not for a box");
  if (layers == 1) return *this;
  Board board = box(extent_.rows, extent_.columns, layers).set_wrap(wrap_);
  board.graph_ = graph_;
  board.grid_ = grid_;
  board.row_spans_ = row_spans_;
  if (is_full() || layers == 0) return board;
  // A long box with a few holes must stay a box, whose cells need no listing.
  constexpr std::uint64_t few_holes = 10'000;
  if (outline_ == Outline::box && layers < std::max(extent_.rows, extent_.columns) &&
      layers <= few_holes / blocked_.size()) {
    for (const Cell& hole : blocked_) {
      for (std::int64_t layer = 0; std::cmp_less(layer, layers); ++layer)
        board.blocked_.insert(hole + Cell{0, 0, layer});
    }
    return board;
  }
  board.outline_ = Outline::prism;
  board.runs_ = runs();
  return board;
}

std::optional<Board> Board::cross_section() const {
  if (outline_ != Outline::prism || !blocked_.empty()) return std::nullopt;
  return from_runs({extent_.rows, extent_.columns}, runs_).set_grid(grid_).set_wrap(wrap_);
}

Board& Board::block(Cell cell) {
  if (cell_names() != nullptr) bad_input("--block is for grids; leave the cell out of the file");
  if (!in_extent(cell)) bad_input("the cell to block lies outside the board");
  if (in_outline(cell)) blocked_.insert(cell);
  return *this;
}

Board& Board::set_wrap(Wrap wrap) {
  if (wrap != Wrap::none && cell_names() != nullptr)
    bad_input("--wrap is for grids, which have sides to join");
  wrap_ = wrap;
  require_seams_to_fit();
  return *this;
}

Board& Board::set_grid(Grid grid, std::vector<RowSpan> rows) {
  constexpr std::uint64_t longest_off_squares = 2'000'000'000'000'000'000;  // no turn overflows
  const Lattice& lattice = lattice_of(grid);
  if (grid != Grid::square && cell_names() != nullptr)
    bad_input("--grid is for boards; a graph or an exact cover has its own cells");
  if (grid != Grid::square && std::max(extent_.rows, extent_.columns) > longest_off_squares)
    past_limit("on the {} grid, a board may have at most 2e18 rows, and cells in a row",
               lattice.name);
  if (!rows.empty() && rows.size() != extent_.rows) bad_input("give a span for each row, or none");
  for (const Run& run : rows.empty() ? std::vector<Run>() : outline_runs()) {
    const auto [first, length] = rows[static_cast<std::size_t>(run.first.row)];
    if (first < 0 || run.first.column < first ||
        static_cast<std::uint64_t>(run.first.column - first + run.length) > length)
      bad_input("a cell lies outside the span of its row");
  }
  if (extent_.columns % lattice.kinds.size() != 0)
    *this = from_runs({extent_.rows, extent_.columns + 1, extent_.layers}, runs()).set_wrap(wrap_);
  grid_ = grid;
  const auto is_whole = [&](const RowSpan& row) { return row.length == extent_.columns; };
  row_spans_ = std::ranges::all_of(rows, is_whole)
                   ? nullptr
                   : std::make_shared<const std::vector<RowSpan>>(std::move(rows));
  require_seams_to_fit();
  return *this;
}

void Board::require_seams_to_fit() const {
  if (wrap_ == Wrap::none) return;
  const Lattice& lattice = lattice_of(grid_);
  if (grid_ == Grid::ball) bad_input("a pyramid has no sides for --wrap to join");
  if (lattice.is_sheared() && is_twisted(wrap_))
    bad_input("on {}, --wrap is cylinder or torus, as a twist would not fit", lattice.cells);
  if (!row_spans_) return;
  bad_input(
      "on {}, --wrap joins the sides of a parallelogram: RxC, or a picture whose rows are equally "
      "long and each start one column further right, with X for its holes",
      lattice.cells);
}

RowSpan Board::span_of_row(std::int64_t row) const {
  const auto index = static_cast<std::uint64_t>(row);
  return row_spans_ && index < extent_.rows ? (*row_spans_)[index] : RowSpan{0, extent_.columns};
}

bool Board::is_full() const { return area() == volume(extent_); }

std::optional<std::uint64_t> Board::aztec_order() const {
  if (outline_ != Outline::aztec || !blocked_.empty() || lattice_of(grid_).is_sheared())
    return std::nullopt;
  return extent_.rows / 2;
}

std::optional<std::vector<Cell>> Board::blocked_in_box() const {
  if (outline_ != Outline::box) return std::nullopt;
  return std::vector(blocked_.begin(), blocked_.end());
}

bool Board::in_extent(Cell cell) const {
  // A negative coordinate converts to 2^63 or more.
  return static_cast<std::uint64_t>(cell.row) < extent_.rows &&
         static_cast<std::uint64_t>(cell.column) < extent_.columns &&
         static_cast<std::uint64_t>(cell.layer) < extent_.layers;
}

bool Board::in_outline(Cell cell) const {
  if (outline_ == Outline::box) return true;
  if (outline_ == Outline::aztec) {
    const std::int64_t margin = aztec_margin(extent_, cell.row);
    return cell.column >= margin && static_cast<std::uint64_t>(cell.column) <
                                        extent_.columns - static_cast<std::uint64_t>(margin);
  }
  if (outline_ == Outline::prism) cell.layer = 0;
  auto run = std::ranges::upper_bound(runs_, cell, {}, &Run::first);
  if (run == runs_.begin()) return false;
  --run;
  return same_row(run->first, cell) && cell.column < run->first.column + run->length;
}

bool Board::contains(Cell cell) const {
  return in_extent(cell) && in_outline(cell) && !blocked_.contains(cell);
}

Integer Board::area() const {
  Integer cells = 0;
  if (outline_ == Outline::box) cells = volume(extent_);
  if (outline_ == Outline::aztec) cells = to_integer(extent_.rows) * (extent_.rows / 2 + 1);
  for (const Run& run : runs_) cells += static_cast<long>(run.length);
  if (outline_ == Outline::prism) cells *= to_integer(extent_.layers);
  return cells - to_integer(blocked_.size());
}

std::int64_t Board::colour_excess() const {
  std::int64_t excess = 0;
  if (outline_ == Outline::box) {
    excess = static_cast<std::int64_t>(extent_.rows & extent_.columns & extent_.layers & 1);
  }
  for (const Run& run : runs_) excess += run.length % 2 * colour_sign(run.first, grid_);
  if (outline_ == Outline::prism && extent_.layers % 2 == 0) excess = 0;
  for (const Cell& cell : blocked_) excess -= colour_sign(cell, grid_);
  return excess;
}

std::vector<Run> Board::outline_runs() const {
  if (outline_ == Outline::runs) return runs_;
  std::vector<Run> runs;
  const auto columns = static_cast<std::int64_t>(extent_.columns);
  for (std::int64_t layer = 0; layer < static_cast<std::int64_t>(extent_.layers); ++layer) {
    for (const Run& run : runs_) runs.push_back({run.first + Cell{0, 0, layer}, run.length});
    if (outline_ == Outline::prism) continue;
    for (std::int64_t row = 0; row < static_cast<std::int64_t>(extent_.rows); ++row) {
      const std::int64_t margin = outline_ == Outline::aztec ? aztec_margin(extent_, row) : 0;
      runs.push_back({{row, margin, layer}, columns - 2 * margin});
    }
  }
  return runs;
}

std::vector<Run> Board::runs() const {
  const Integer cells = area();
  if (cells == 0) return {};
  if (cells > most_listed_cells) {
    past_limit("the board has {} cells, past the limit of {} for a board taken cell by cell",
               cells.get_str(), most_listed_cells);
  }
  if (blocked_.empty()) return outline_runs();
  std::vector<Run> runs;
  auto hole = blocked_.begin();
  for (Run run : outline_runs()) {
    const std::int64_t end = run.first.column + run.length;
    for (; hole != blocked_.end() && same_row(*hole, run.first) && hole->column < end; ++hole) {
      if (*hole != run.first) runs.push_back({run.first, hole->column - run.first.column});
      run.first.column = hole->column + 1;
    }
    if (run.first.column < end) runs.push_back({run.first, end - run.first.column});
  }
  return runs;
}

}  // namespace tilecount
