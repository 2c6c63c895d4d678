#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "io/drawn_row.hpp"
#include "io/named_tiles.hpp"
#include "io/numbers.hpp"
#include "io/picture_heading.hpp"
#include "io/tile_file.hpp"

namespace tilecount {
namespace {

// Up to a comment. Lists may be pasted from a spreadsheet or a program.
std::vector<std::string> words_of(std::u32string_view line) {
  std::vector<std::string> words(1);
  for (const char32_t mark : line.substr(0, line.find(U'#'))) {
    if (!is_blank(mark) && !has(field_separators, mark) && !has(quotes, mark) &&
        !has(opening_brackets, mark) && !has(closing_brackets, mark)) {
      words.back() += to_utf8({&mark, 1});
    } else if (!words.back().empty() && !words.back().ends_with(':')) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// Every name has two different letters or digits, other than 0.
bool is_row_of_picture(std::u32string_view line) {
  std::set<char32_t> written;
  for (const char32_t mark : line) {
    if (mark < 128 && mark != U'0' && std::isalnum(static_cast<int>(mark)) != 0)
      written.insert(mark);
  }
  const auto is_bracket = [](char32_t mark) { return is_blank(mark) || has(U"[]", mark); };
  return written.size() < 2 && !is_empty_line(line, U"") && !std::ranges::all_of(line, is_bracket);
}

}  // namespace

std::optional<Copies> as_copies(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  const std::optional<std::uint64_t> least = as_number(ends.front());
  if (!least || ends.size() > 2) return std::nullopt;
  if (ends.back().empty()) return Copies{*least};
  const std::optional<std::uint64_t> most = as_number(ends.back());
  return most ? std::optional(Copies{*least, most}) : std::nullopt;
}

std::optional<Moves> as_moves(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name == "free") return Moves::free;
  if (name == "rotate") return Moves::rotate;
  return name == "fixed" ? std::optional(Moves::fixed) : std::nullopt;
}

TileEntry::TileEntry(std::string_view text) {
  text = trimmed(text);
  if (const std::size_t gap = text.find_last_of(":, \t");
      gap != text.npos && gap >= text.find(':')) {
    terms.moves = as_moves(text.substr(gap + 1));
    if (terms.moves) text = text.substr(0, text.find_last_not_of(":, \t", gap) + 1);
  }
  const std::size_t colon = text.rfind(':');
  if (colon != text.npos) terms.copies = as_copies(text.substr(colon + 1));
  name = trimmed(terms.copies ? text.substr(0, colon) : text);
}

bool names_tiles(std::string_view entry) {
  const std::string name = TileEntry(entry).name;
  return !named_tiles(name).empty() || !as_sides(name).empty();
}

std::string unknown_tile(std::string_view name) {
  if (const std::string nearest = nearest_tile_name(name); !nearest.empty()) {
    return fmt::format("unknown tile '{}'; did you mean {}?", name, nearest);
  }
  return fmt::format(
      "unknown tile '{}'; name tiles like domino, L3, T4, X5, 2x3, tetrominoes, soma or @FILE, "
      "separated by commas",
      name);
}

std::optional<std::vector<std::string>> listed_names(const Text& text) {
  if (std::ranges::any_of(text.lines(), is_row_of_picture)) return std::nullopt;
  std::vector<std::string> entries;
  std::optional<std::pair<std::size_t, std::string>> unknown;
  bool may_head_picture = true;
  for (std::size_t line = 0; line < text.lines().size(); ++line) {
    if (is_empty_line(text.lines()[line], U"")) continue;
    const std::vector<std::string> words = words_of(text.lines()[line]);
    // Any other title could be a misspelt name.
    if (entries.empty() && !words.empty() && words.back().ends_with(':')) continue;
    for (const std::string& word : words) {
      if (as_moves(word) && &word != words.data() && !entries.empty()) {
        entries.back() += ':' + word;
      } else if (names_tiles(word)) {
        entries.push_back(word);
        may_head_picture = may_head_picture && word.find(':') != std::string::npos;
      } else if (!unknown) {
        unknown = {line, word};
      }
    }
  }
  if (entries.empty() || (unknown && may_head_picture)) return std::nullopt;
  if (unknown) text.fail(unknown->first, 0, unknown_tile(unknown->second));
  return entries;
}

}  // namespace tilecount
