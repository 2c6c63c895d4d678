#include "checker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "oracle.hpp"

namespace tilecount::test {
namespace {

Cell wrapped(Cell cell, const Board& board) {
  const auto rows = static_cast<std::int64_t>(board.extent().rows);
  const auto columns = static_cast<std::int64_t>(board.extent().columns);
  const Wrap wrap = board.wrap();
  while (wrap != Wrap::none && (cell.column < 0 || cell.column >= columns)) {
    cell.column += cell.column < 0 ? columns : -columns;
    if (wrap == Wrap::moebius || wrap == Wrap::klein) cell.row = rows - 1 - cell.row;
  }
  if (wrap == Wrap::torus || wrap == Wrap::klein) cell.row = (cell.row % rows + rows) % rows;
  return cell;
}

bool is_a_shift_of(const std::vector<Cell>& shape, std::vector<Cell> cells) {
  std::sort(cells.begin(), cells.end());
  return std::ranges::equal(
      shape, cells, [&](const Cell& a, const Cell& b) { return b - a == cells[0] - shape[0]; });
}

bool meets(const std::string& line, const std::vector<std::uint64_t>& runs) {
  std::string squeezed;
  for (const char mark : '.' + line + '.') {
    if (mark == '#' || !squeezed.ends_with('.')) squeezed += mark;
  }
  std::string wanted = ".";
  for (const std::uint64_t run : runs) wanted += std::string(run, '#') + '.';
  return squeezed == wanted;
}

bool meets(const Clues& clues, bool is_row, std::size_t index, const std::string& line) {
  if (const auto* runs = std::get_if<RunClues>(&clues))
    return meets(line, (is_row ? runs->rows : runs->columns)[index]);
  if (const auto* sums = std::get_if<SumClues>(&clues)) {
    return static_cast<std::uint64_t>(std::ranges::count(line, '#')) ==
           (is_row ? sums->rows : sums->columns)[index];
  }
  const auto& leading = std::get<LeadingClues>(clues);
  return (line + '.').find('.') == (is_row ? leading.rows : leading.columns)[index];
}

void extend(const FillingProblem& problem, Filling& grid, std::vector<Filling>& found) {
  if (grid.size() == problem.rows()) {
    for (std::size_t column = 0; column < problem.columns(); ++column) {
      std::string line;
      for (const std::string& row : grid) line += row[column];
      if (!meets(problem.clues, false, column, line)) return;
    }
    return found.push_back(grid);
  }
  for (unsigned bits = 0; bits < 1U << problem.columns(); ++bits) {
    std::string row;
    for (std::size_t i = 0; i < problem.columns(); ++i) row += ".#"[bits >> i & 1];
    const auto agrees = [](char given, char mark) { return given == '?' || given == mark; };
    if (!meets(problem.clues, true, grid.size(), row) ||
        (!problem.given.empty() && !std::ranges::equal(problem.given[grid.size()], row, agrees))) {
      continue;
    }
    grid.push_back(row);
    extend(problem, grid, found);
    grid.pop_back();
  }
}

}  // namespace

std::string fault_in(const TilingProblem& problem, const Tiling& tiling) {
  std::set<Cell> covered;
  std::map<std::string, std::vector<std::vector<Cell>>> images;
  for (const Tile& tile : problem.tiles) {
    images[tile.name] = images_of(tile, problem);
    const auto used =
        static_cast<std::uint64_t>(std::ranges::count(tiling, tile.name, &PlacedTile::tile));
    if (used < tile.copies.least || used > tile.copies.most.value_or(used))
      return "copies of " + tile.name;
  }
  for (const PlacedTile& tile : tiling) {
    const std::vector<Cell>& lifted =
        problem.board.wrap() == Wrap::none ? tile.cells : tile.unwrapped;
    const auto fits = [&](const std::vector<Cell>& image) { return is_a_shift_of(image, lifted); };
    if (lifted.size() != tile.cells.size() || std::ranges::none_of(images[tile.tile], fits))
      return "shape of " + tile.tile;
    for (std::size_t i = 0; i < lifted.size(); ++i) {
      if (wrapped(lifted[i], problem.board) != tile.cells[i]) return "seam under " + tile.tile;
      if (!problem.board.contains(tile.cells[i]) || !covered.insert(tile.cells[i]).second)
        return "overlap";
    }
  }
  return covered.size() == problem.board.area() ? "" : "bare cells";
}

std::vector<Filling> fillings_by_trial(const FillingProblem& problem) {
  std::vector<Filling> found;
  Filling grid;
  extend(problem, grid, found);
  std::ranges::sort(found);
  return found;
}

// By Wilson and Hilferty, the cube root of chi-squared is nearly normal.
bool looks_uniform(const std::vector<int>& counts) {
  const double expected =
      std::reduce(counts.begin(), counts.end()) / static_cast<double>(counts.size());
  double chi_squared = 0;
  for (const int count : counts) chi_squared += (count - expected) * (count - expected) / expected;
  const auto freedom = static_cast<double>(counts.size() - 1);
  return std::cbrt(chi_squared / freedom) <
         1 - 2 / (9 * freedom) + 4 * std::sqrt(2 / (9 * freedom));
}

}  // namespace tilecount::test
