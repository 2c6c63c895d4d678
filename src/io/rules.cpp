// Reads the options of local rules: symbols, their counts and their patterns.

#include "io/rules.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "io/tile_file.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Pattern pattern_in(const Text& text, std::size_t line, std::size_t begin, std::size_t end) {
  Pattern pattern;
  Cell at;
  std::optional<std::int64_t> width;
  for (std::size_t i = begin; i <= end; ++i) {
    const char32_t mark = i < end ? text.lines()[line][i] : U'/';
    if (is_blank(mark)) continue;
    if (mark != U'/') {
      if (mark != U'?') pattern.cells.push_back({at, to_utf8({&mark, 1})});
      ++at.column;
      continue;
    }
    if (width.value_or(at.column) != at.column) {
      text.fail(line, begin,
                fmt::format("the pattern {} is ragged; fill its shorter rows with ?",
                            to_utf8(text.lines()[line].substr(begin, end - begin))));
    }
    width = at.column;
    at = {at.row + 1, 0};
  }
  if (pattern.cells.empty()) text.fail(line, begin, "a pattern needs a symbol or more");
  return pattern;
}

}  // namespace

Tile symbol_called(std::string_view name) {
  const Text text(name, "--symbols");
  if (text.lines().size() != 1 || text.lines()[0].size() != 1)
    bad_input("--symbols: '{}' is not one character; write them like 0,1 or a,b,c:2", name);
  if (has(U"?/:@", text.lines()[0][0]))
    bad_input("--symbols: {} has a meaning in patterns and rules; choose another symbol", name);
  return {.name = std::string(name), .cells = {Cell{}}, .kind = Tile::Kind::symbol};
}

void add_named_rules(std::string_view text, Rules& rules) {
  for (const std::string_view entry : split(text, ',')) {
    const std::string name = lower_case(entry);
    if (name != "tatami" && name != "fault-free")
      bad_input("there is no rule '{}'; the rules are tatami and fault-free", entry);
    (name == "tatami" ? rules.tatami : rules.fault_free) = true;
  }
}

std::array<std::optional<std::string>, 4> parse_border(std::string_view text) {
  const std::vector<std::string_view> colours = split(text, ',');
  if ((colours.size() != 1 && colours.size() != 4) || std::ranges::count(colours, "") > 0)
    bad_input("--border {}: give one colour, or four as N,E,S,W; ? is any", text);
  std::array<std::optional<std::string>, 4> border;
  for (std::size_t side = 0; side < 4; ++side) {
    if (colours[side % colours.size()] != "?") border[side] = colours[side % colours.size()];
  }
  return border;
}

Around parse_around(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, ':');
  const auto refuse = [&] {
    bad_input(
        "--around {}: write a symbol, its neighbours and their counts, like 0:1:1- or 1:1:2-3",
        text);
  };
  if (fields.size() != 3) refuse();
  Around around{std::string(fields[0]), std::string(fields[1]), {}};
  for (const std::string_view range : split(fields[2], ',')) {
    const std::optional<Copies> ends = as_copies(range);
    if (!ends) refuse();
    around.counts.push_back({ends->least, ends->most});
  }
  return around;
}

std::vector<Pattern> parse_patterns(std::string_view bytes, const std::string& source) {
  constexpr std::size_t most_bytes = 4'000'000;
  if (bytes.size() > most_bytes)
    past_limit("{} has more patterns than the limit, which is {} bytes", source, most_bytes);
  const Text text(bytes, source);
  std::vector<Pattern> patterns;
  for (std::size_t line = 0; line < text.lines().size(); ++line) {
    const std::u32string_view marks = text.lines()[line];
    if (std::ranges::all_of(marks, is_blank)) continue;
    for (std::size_t begin = 0; begin < marks.size();) {
      const std::size_t end = std::min(marks.find(U',', begin), marks.size());
      patterns.push_back(pattern_in(text, line, begin, end));
      begin = end + 1;
    }
  }
  if (patterns.empty()) bad_input("{} has no pattern", source);
  return patterns;
}

}  // namespace tilecount
