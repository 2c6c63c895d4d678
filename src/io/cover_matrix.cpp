#include <fmt/format.h>

#include <algorithm>

#include "io/words.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

// A word is a run of entries or, as NumPy and spreadsheets write them, one with a decimal point.
std::string entries_of(const std::vector<WordInLine>& words, const Text& text, std::size_t line) {
  std::string entries;
  for (const auto& [word, column] : words) {
    const bool is_decimal = word.find('.') == 1 && word.find_first_not_of("0eE+", 2) == word.npos;
    const std::string digits = is_decimal ? word.substr(0, 1) : word;
    if (digits.find_first_not_of("01") != digits.npos) {
      text.fail(line, column,
                fmt::format("a matrix holds only 0 and 1, not '{}'; put # before a heading", word));
    }
    entries += digits;
  }
  return entries;
}

// A spreadsheet may leave out its zeros, which would shift the columns.
bool has_empty_field(std::u32string_view row) {
  if (row.find_first_of(U"[]") != row.npos) return false;
  const std::string text = to_utf8(row.substr(0, row.find_last_not_of(U' ') + 1));
  const auto lacks_one = [&](char separator) {
    return text.find(separator) != text.npos && std::ranges::count(split(text, separator), "") > 0;
  };
  return lacks_one(',') || lacks_one(';') || text.starts_with('\t') ||
         text.find("\t\t") != text.npos;
}

}  // namespace

ExactCover parse_cover_matrix(std::string_view text, const std::string& source) {
  const Text input(text, source);
  ExactCover problem;
  for (std::size_t line = 0; line < input.lines().size(); ++line) {
    const std::u32string_view marks = input.lines()[line].substr(0, input.lines()[line].find(U'#'));
    const std::vector<WordInLine> words = words_in(marks, U",;[]");
    const std::string entries = entries_of(words, input, line);
    if (entries.empty()) continue;
    if (has_empty_field(marks)) input.fail(line, 0, "this row has an empty field; write 0 there");
    while (problem.options.empty() && problem.primary.size() < entries.size()) {
      problem.primary.push_back(std::to_string(problem.primary.size() + 1));
    }
    if (entries.size() != problem.primary.size()) {
      input.fail(line, 0,
                 fmt::format("this row has {} entries, but the first has {}", entries.size(),
                             problem.primary.size()));
    }
    ExactCover::Option& option = problem.options.emplace_back();
    for (std::uint32_t item = 0; item < entries.size(); ++item) {
      if (item > 0 && words.size() > 1) option.name += ' ';
      option.name += entries[item];
      if (entries[item] == '1') option.uses.push_back({item});
    }
  }
  if (problem.options.empty()) bad_input("{} has no rows of 0 and 1", source);
  return problem;
}

}  // namespace tilecount
