#include "instance/clues.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

ColourNonogram::Clue runs_in(const std::string& line, const std::string& marks) {
  ColourNonogram::Clue runs;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '.') continue;
    if (i == 0 || line[i - 1] != line[i])
      runs.push_back({0, static_cast<std::uint32_t>(marks.find(line[i]) - 1)});
    ++runs.back().length;
  }
  return runs;
}

std::string listed(const std::string& marks) {
  std::string text;
  for (const char mark : marks.substr(1)) text += fmt::format("'{}', ", mark);
  return text + "'.'";
}

void require_picture(const Filling& picture, const std::string& marks) {
  for (const std::string& row : picture) {
    if (row.size() == picture.front().size() && row.find_first_not_of(marks) == row.npos) continue;
    bad_input("a picture's rows must be equally long, and have only {}", listed(marks));
  }
}

template <class Problem>
void add_givens(Problem& problem, const Filling& cells) {
  require_fitting(problem.given, problem);
  require_fitting(cells, problem);
  Filling all = starting_grid(problem);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    for (std::size_t column = 0; column < cells[row].size(); ++column) {
      char& mark = all[row][column];
      if (mark == '?') mark = cells[row][column];
      if (cells[row][column] == '?' || mark == cells[row][column]) continue;
      bad_input("the given cells and the puzzle's own differ at row {}, column {}", row + 1,
                column + 1);
    }
  }
  problem.given = std::move(all);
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

std::string marks_of(const FillingProblem&) { return ".#"; }

std::string marks_of(const ColourNonogram& problem) {
  std::string marks = ".";
  for (const ColourNonogram::Colour& colour : problem.colours) marks += colour.mark;
  return marks;
}

ColourNonogram in_one_colour(const FillingProblem& problem) {
  ColourNonogram puzzle{{{'#', 0x222222}}, {}, {}, problem.given, problem.title};
  const auto convert = [](const auto& lines, std::vector<ColourNonogram::Clue>& clues) {
    for (const std::vector<std::uint64_t>& line : lines) {
      clues.emplace_back();
      for (const std::uint64_t length : line) clues.back().push_back({length});
    }
  };
  convert(std::get<RunClues>(problem.clues).rows, puzzle.row_clues);
  convert(std::get<RunClues>(problem.clues).columns, puzzle.column_clues);
  return puzzle;
}

FillingProblem in_black(const ColourNonogram& problem) {
  const auto lengths_of = [](const std::vector<ColourNonogram::Clue>& clues) {
    std::vector<std::vector<std::uint64_t>> lines;
    for (const ColourNonogram::Clue& clue : clues) {
      lines.emplace_back();
      for (const ColourNonogram::Run& run : clue) lines.back().push_back(run.length);
    }
    return lines;
  };
  Filling given = problem.given;
  for (std::string& row : given)
    std::ranges::replace_if(
        row, [](char mark) { return mark != '.' && mark != '?'; }, '#');
  return {RunClues{lengths_of(problem.row_clues), lengths_of(problem.column_clues)}, given,
          problem.title};
}

void require_valid(const ColourNonogram& problem) {
  if (problem.colours.size() > ColourNonogram::most_colours)
    past_limit("a nonogram may have at most {} colours", ColourNonogram::most_colours);
  if (problem.colours.empty()) bad_input("a colour nonogram needs a colour");
  const std::string marks = marks_of(problem);
  for (const ColourNonogram::Colour& colour : problem.colours) {
    const char small = static_cast<char>(colour.mark | 0x20);
    if (small < 'a' || small > 'z' || std::ranges::count(marks, colour.mark) > 1)
      bad_input("each colour of a nonogram needs a letter of its own");
  }
  for (const auto* clues : {&problem.row_clues, &problem.column_clues}) {
    for (const ColourNonogram::Clue& clue : *clues) {
      if (std::ranges::any_of(
              clue, [&](const auto& run) { return run.colour >= problem.colours.size(); }))
        bad_input("a run has a colour that the nonogram lacks");
    }
  }
}

template <class Problem>
void require_fitting(const Filling& given, const Problem& problem) {
  for (const std::string& row : given) {
    if (given.size() != problem.rows() || row.size() != problem.columns()) {
      bad_input("the given cells are {}x{}, but the clues are for a {}x{} grid", given.size(),
                row.size(), problem.rows(), problem.columns());
    }
    if (row.find_first_not_of(marks_of(problem) + '?') != row.npos)
      bad_input("a given cell must be {} or '?'", listed(marks_of(problem)));
  }
}

void FillingProblem::give(const Filling& cells) { add_givens(*this, cells); }
void ColourNonogram::give(const Filling& cells) { add_givens(*this, cells); }

ColourNonogram ColourNonogram::of_picture(const Filling& picture, std::vector<Colour> colours) {
  ColourNonogram puzzle{std::move(colours), {}, {}};
  const std::string marks = marks_of(puzzle);
  require_picture(picture, marks);
  for (const std::string& row : picture) puzzle.row_clues.push_back(runs_in(row, marks));
  for (const std::string& column : transposed(picture))
    puzzle.column_clues.push_back(runs_in(column, marks));
  return puzzle;
}

Clues clues_of(const Filling& picture, ClueType type) {
  if (type == ClueType::runs) return in_black(ColourNonogram::of_picture(picture, {{'#'}})).clues;
  require_picture(picture, ".#");
  if (type == ClueType::sums) {
    return by_lines<SumClues>(
        picture, [](const std::string& line) { return std::ranges::count(line, '#'); });
  }
  return by_lines<LeadingClues>(
      picture, [](const std::string& line) { return std::min(line.find('.'), line.size()); });
}

template <class Problem>
Filling starting_grid(const Problem& problem) {
  if (static_cast<double>(problem.rows()) * static_cast<double>(problem.columns()) >
      FillingProblem::most_cells) {
    past_limit("the {}x{} grid is past the limit of {} cells", problem.rows(), problem.columns(),
               FillingProblem::most_cells);
  }
  if (!problem.given.empty()) return problem.given;
  Filling grid(problem.rows(), std::string(problem.columns(), '?'));
  return grid;
}

template void require_fitting(const Filling&, const FillingProblem&);
template void require_fitting(const Filling&, const ColourNonogram&);
template Filling starting_grid(const FillingProblem&);
template Filling starting_grid(const ColourNonogram&);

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
