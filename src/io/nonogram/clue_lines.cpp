#include "io/nonogram/clue_lines.hpp"

#include <algorithm>
#include <numeric>

#include "io/numbers.hpp"
#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount::nonogram {

void refuse_triangles(const std::string& source) {
  bad_input("{} is a triangle puzzle; only those with square cells can be read", source);
}

std::u32string_view ClueLines::before_comment(std::size_t line) const {
  const std::u32string_view marks = text.lines()[line];
  for (std::size_t at = 1; at < marks.size(); ++at) {
    const bool is_colour = is_digit(marks[at - 1]) && hash_is_colour;
    if (marks[at] == U'#' && !is_colour) return marks.substr(0, at);
  }
  return marks;
}

std::string ClueLines::at(std::size_t line) const {
  std::u32string characters(text.lines()[line]);
  std::ranges::replace_if(characters, is_blank, U' ');
  return std::string(trimmed(to_utf8(characters)));
}

std::vector<std::size_t> ClueLines::between(std::size_t begin, std::size_t end) const {
  std::vector<std::size_t> lines(end - std::min(begin, end));
  std::iota(lines.begin(), lines.end(), begin);
  std::erase_if(lines, [&](std::size_t line) { return at(line).starts_with('#'); });
  return lines;
}

std::vector<std::size_t> ClueLines::not_blank(std::vector<std::size_t> lines) const {
  std::erase_if(
      lines, [&](std::size_t line) { return std::ranges::all_of(text.lines()[line], is_blank); });
  return lines;
}

Clue ClueLines::clue(std::size_t line, std::size_t begin, std::size_t end) {
  const std::u32string_view marks = before_comment(line).substr(0, end);
  const auto separates = [&](std::size_t at) {
    return at == marks.size() || is_blank(marks[at]) || has(U",;", marks[at]);
  };
  Clue runs;
  std::optional<std::size_t> zero;
  for (std::size_t at = begin; at < marks.size();) {
    const std::size_t start = at++;
    if (separates(start)) continue;
    if (!is_digit(marks[start])) {
      text.fail(
          line, start,
          fmt::format("{} is no length of a run; write numbers, separated by spaces or commas",
                      quoted(marks[start])));
    }
    while (at < marks.size() && is_digit(marks[at])) ++at;
    const std::string digits = to_utf8(marks.substr(start, at - start));
    const std::uint64_t run = parse_number(digits, text.source());
    const char32_t colour = separates(at) ? U' ' : marks[at++];
    if (!separates(at) || (colour != U' ' && has(U".-/+", colour))) {
      text.fail(line, start,
                "cannot read this run; write whole numbers, separated by spaces or commas");
    }
    if (run == 0) zero = start;
    if (run > 0) runs.push_back({run, inks.index_of(colour == U' ' ? "" : to_utf8({&colour, 1}))});
  }
  if (zero && !runs.empty())
    text.fail(line, *zero, "a 0 stands for an empty line, and so must stand alone");
  return runs;
}

std::size_t ClueLines::side(std::size_t line, std::string_view number) const {
  const std::optional<std::uint64_t> value = as_number(number);
  if (!value || *value == 0)
    text.fail(line, 0, "expected the grid's size here, in whole numbers from 1 up");
  if (*value > FillingProblem::longest_nonogram_side) {
    past_limit("{}: a side of {} is past the limit of {}", text.source(), *value,
               FillingProblem::longest_nonogram_side);
  }
  return *value;
}

std::vector<Clue> ClueLines::block(const std::vector<std::size_t>& lines,
                                   std::optional<std::size_t> count, std::string_view noun,
                                   std::size_t heading) {
  std::vector<std::size_t> chosen = not_blank(lines);
  if (!count) {
    const auto span = chosen.empty() ? 0
                                     : std::ranges::find(lines, chosen.back()) -
                                           std::ranges::find(lines, chosen.front()) + 1;
    if (span == 0 || span != std::ssize(chosen)) {
      text.fail(
          heading, 0,
          fmt::format(
              "cannot tell how many {}s there are; give the size, and write 0 for an empty one",
              noun));
    }
  } else if (chosen.size() != *count) {
    if (lines.size() < *count || (!chosen.empty() && chosen.back() > lines[*count - 1])) {
      text.fail(heading, 0,
                fmt::format("the size says {}, but there are {} here; write 0 for an empty {}",
                            counted(*count, noun), counted(chosen.size(), "clue"), noun));
    }
    chosen.assign(lines.data(), lines.data() + *count);
  }
  std::vector<Clue> clues;
  clues.reserve(chosen.size());
  for (const std::size_t line : chosen) clues.push_back(clue(line));
  return clues;
}

}  // namespace tilecount::nonogram
