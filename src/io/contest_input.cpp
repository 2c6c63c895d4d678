#include "io/contest_input.hpp"

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

[[noreturn]] void fail_at_end(const Text& text, std::string_view message) {
  std::size_t line = text.lines().size() - 1;
  while (line > 0 && text.lines()[line].empty()) --line;
  text.fail(line, text.lines()[line].size(), message);
}

}  // namespace

Board parse_counting_tilings(const Text& text) {
  const std::vector<std::uint64_t> numbers = parse_number_list(text);
  if (numbers.size() != 2) {
    fail_at_end(text, fmt::format("found {}; give two, the rows and the columns",
                                  counted(numbers.size(), "number")));
  }
  return Board::rectangle(numbers[0], numbers[1]);
}

LeadingClues parse_filling_the_grid(const Text& text) {
  const std::vector<std::uint64_t> numbers = parse_number_list(text);
  if (numbers.size() < 2) {
    fail_at_end(text, "give the height and the width, then the row clues, then the column clues");
  }
  const std::size_t clues = numbers.size() - 2;
  if (numbers[0] > clues || numbers[1] != clues - numbers[0]) {
    fail_at_end(text, fmt::format("found {}; give {} for the rows, then {} for the columns",
                                  counted(clues, "clue"), numbers[0], numbers[1]));
  }
  const auto first_column = numbers.begin() + 2 + static_cast<std::ptrdiff_t>(numbers[0]);
  return {{numbers.begin() + 2, first_column}, {first_column, numbers.end()}};
}

}  // namespace tilecount
