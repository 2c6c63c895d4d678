#include "instance/clues.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

std::vector<std::uint64_t> runs_in(const std::string& line) {
  std::vector<std::uint64_t> runs;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] != '#') continue;
    if (i == 0 || line[i - 1] != '#') runs.push_back(0);
    ++runs.back();
  }
  return runs;
}

template <class Kind, class Clue>
Kind by_lines(const Filling& picture, const Clue& clue) {
  Kind clues;
  std::ranges::transform(picture, std::back_inserter(clues.rows), clue);
  std::ranges::transform(transposed(picture), std::back_inserter(clues.columns), clue);
  return clues;
}

}  // namespace

std::size_t FillingProblem::rows() const {
  return std::visit([](const auto& kind) { return kind.rows.size(); }, clues);
}

std::size_t FillingProblem::columns() const {
  return std::visit([](const auto& kind) { return kind.columns.size(); }, clues);
}

void require_fitting(const Filling& given, const FillingProblem& problem) {
  for (const std::string& row : given) {
    if (given.size() != problem.rows() || row.size() != problem.columns()) {
      bad_input("the given cells are {}x{}, but the clues are for a {}x{} grid", given.size(),
                row.size(), problem.rows(), problem.columns());
    }
    if (row.find_first_not_of("#.?") != row.npos) bad_input("a given cell must be '#', '.' or '?'");
  }
}

void FillingProblem::give(const Filling& cells) {
  require_fitting(given, *this);
  require_fitting(cells, *this);
  Filling all = starting_grid(*this);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    for (std::size_t column = 0; column < cells[row].size(); ++column) {
      char& mark = all[row][column];
      if (mark == '?') mark = cells[row][column];
      if (cells[row][column] == '?' || mark == cells[row][column]) continue;
      bad_input("the given cells and the puzzle's own differ at row {}, column {}", row + 1,
                column + 1);
    }
  }
  given = std::move(all);
}

Clues clues_of(const Filling& picture, ClueType type) {
  for (const std::string& row : picture) {
    if (row.size() != picture.front().size() || row.find_first_not_of("#.") != row.npos) {
      bad_input("a picture's rows must be equally long, and have only '#' and '.'");
    }
  }
  if (type == ClueType::runs) return by_lines<RunClues>(picture, runs_in);
  if (type == ClueType::sums) {
    return by_lines<SumClues>(
        picture, [](const std::string& line) { return std::ranges::count(line, '#'); });
  }
  return by_lines<LeadingClues>(
      picture, [](const std::string& line) { return std::min(line.find('.'), line.size()); });
}

Filling starting_grid(const FillingProblem& problem) {
  if (static_cast<double>(problem.rows()) * static_cast<double>(problem.columns()) >
      FillingProblem::most_cells) {
    past_limit("the {}x{} grid is past the limit of {} cells", problem.rows(), problem.columns(),
               FillingProblem::most_cells);
  }
  if (!problem.given.empty()) return problem.given;
  Filling grid(problem.rows(), std::string(problem.columns(), '?'));
  return grid;
}

std::vector<Cell> open_cells(const Filling& grid) {
  std::vector<Cell> cells;
  for (std::size_t row = 0; row < grid.size(); ++row) {
    for (std::size_t column = 0; column < grid[row].size(); ++column) {
      if (grid[row][column] != '?') continue;
      cells.push_back({static_cast<std::int64_t>(row), static_cast<std::int64_t>(column)});
    }
  }
  return cells;
}

Filling transposed(const Filling& grid) {
  Filling result(grid.empty() ? 0 : grid.front().size());
  for (const std::string& row : grid) {
    for (std::size_t column = 0; column < row.size(); ++column) result[column] += row[column];
  }
  return result;
}

}  // namespace tilecount
