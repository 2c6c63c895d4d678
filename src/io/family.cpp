#include "io/family.hpp"

#include <algorithm>
#include <limits>

#include "io/numbers.hpp"
#include "io/tiles.hpp"
#include "runtime/fail.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {
namespace {

std::optional<std::int64_t> as_signed(std::string_view text) {
  text = trimmed(text);
  const bool is_negative = text.starts_with('-');
  const std::optional<std::uint64_t> size =
      as_number(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
  if (!size || *size > std::numeric_limits<std::int64_t>::max()) return std::nullopt;
  return (is_negative ? -1 : 1) * static_cast<std::int64_t>(*size);
}

// "5", "N", "2N+1", "-N" or "(2*N - 1)".
std::optional<Linear> as_linear(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const std::size_t at = text.find_first_of("Nn");
  if (at == std::string_view::npos) {
    const std::optional<std::int64_t> constant = as_signed(text);
    return constant ? std::optional(Linear{0, *constant}) : std::nullopt;
  }
  std::string before(trimmed(text.substr(0, at)));
  const std::string_view after = trimmed(text.substr(at + 1));
  if (before.ends_with('*')) before.pop_back();
  if (before.empty() || before == "-") before += '1';
  const std::optional<std::int64_t> slope = as_signed(before);
  const std::optional<std::int64_t> offset = after.empty() ? 0 : as_signed(after);
  if (!slope || !offset || (!after.empty() && after[0] != '+' && after[0] != '-'))
    return std::nullopt;
  return Linear{*slope, *offset};
}

// The fields between separators that stand outside brackets; empty unless all are linear.
std::vector<Linear> as_linears(std::string_view text,
                               std::initializer_list<std::string_view> separators) {
  std::vector<Linear> values;
  for (std::size_t start = 0, at = 0, depth = 0; at <= text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    depth += rest.starts_with('(') ? 1 : 0;
    depth -= rest.starts_with(')') ? 1 : 0;
    const auto* separator = std::ranges::find_if(
        separators, [&](std::string_view mark) { return depth == 0 && rest.starts_with(mark); });
    if (!rest.empty() && separator == separators.end()) continue;
    const std::optional<Linear> value = as_linear(text.substr(start, at - start));
    if (!value) return {};
    values.push_back(*value);
    start = at + (rest.empty() ? 0 : separator->size());
  }
  return values;
}

std::vector<Linear> parse_sides(std::string_view text) {
  constexpr std::string_view aztec = "aztec:";
  const bool is_diamond = lower_case(trimmed(text)).starts_with(aztec);
  std::vector<Linear> sides = is_diamond ? as_linears(trimmed(text).substr(aztec.size()), {})
                                         : as_linears(text, {"x", "X", "×"});
  // A star separates sides only where nothing else does; in "6x2*N" it multiplies.
  if (!is_diamond && sides.size() < 2) sides = as_linears(text, {"*"});
  if (is_diamond ? sides.size() != 1 : sides.size() < 2 || sides.size() > 3) {
    bad_input("'{}' is not a family; write it like 6xN, 2Nx2N, (2N+1)x(2N+1), 2x2xN or aztec:N",
              text);
  }
  return sides;
}

// Also adds those limits that depend on N to the family.
TileList tiles_of(Family& family, std::string_view text, bool is_flat) {
  TileList list;
  for (std::string_view entry : split(text, ',')) {
    const std::size_t colon = std::min(entry.rfind(':'), entry.size());
    std::string_view limits = entry.substr(std::min(colon + 1, entry.size()));
    const bool is_open = limits.ends_with('-');
    const std::vector<Linear> ends =
        as_linears(limits.substr(0, limits.size() - (is_open ? 1 : 0)), {"-"});
    const bool depends =
        std::ranges::any_of(ends, &Linear::slope) && ends.size() <= (is_open ? 1U : 2U);
    if (depends && ends.size() == 2 && ends[1].slope == 0 && !trimmed(limits).starts_with('(')) {
      bad_input(
          "in '{}', the '-' may subtract or make a range; write (N-1) for the one, and (N)-9 for "
          "the other",
          entry);
    }
    const std::size_t first = list.tiles.size();
    append_tiles(list, depends ? entry.substr(0, colon) : entry, is_flat);
    for (std::size_t tile = first; tile < list.tiles.size() && depends; ++tile) {
      family.limits.push_back(
          {tile, ends.front(), is_open ? std::nullopt : std::optional(ends.back())});
    }
  }
  return list;
}

}  // namespace

Family read_family(std::variant<std::string_view, Board> board, std::string_view tiles,
                   const std::vector<std::string>& blocks, const std::optional<std::string>& layers,
                   std::vector<std::string>& notes) {
  Family family;
  if (Board* fixed = std::get_if<Board>(&board)) {
    family.base.board = std::move(*fixed);
  } else {
    family.sides = parse_sides(std::get<std::string_view>(board));
  }
  const bool is_flat = family.sides.size() < 3 && family.base.board.is_flat();
  if (layers) family.layers = as_linear(*layers);
  if (layers && !family.layers) bad_input("--layers {}: write it like 4, N or 2N+1", *layers);
  TileList list = tiles_of(family, tiles, is_flat && !layers);
  family.base.tiles = std::move(list.tiles);
  notes.insert(notes.end(), list.notes.begin(), list.notes.end());
  bool depends = std::ranges::any_of(family.sides, &Linear::slope) || !family.limits.empty() ||
                 family.layers.value_or(Linear()).slope != 0;
  for (const std::string& text : blocks) {
    std::vector<Linear> block = as_linears(text, {","});
    if (block.size() == 2 && is_flat) block.push_back({0, 1});
    if (block.size() != 3) {
      bad_input("--block {}: give the row and the column, and in a box the layer, like {}", text,
                is_flat ? "1,N" : "1,2,N");
    }
    family.blocks.push_back({block[0], block[1], block[2]});
    depends = depends || std::ranges::any_of(block, &Linear::slope);
  }
  if (!depends) bad_input("nothing here depends on N; write a family like 6xN, or use count");
  return family;
}

Family parse_family(std::string_view sides, std::string_view tiles,
                    const std::vector<std::string>& blocks) {
  std::vector<std::string> unheard;
  return read_family(sides, tiles, blocks, {}, unheard);
}

Family parse_family(Board board, std::string_view tiles, const std::vector<std::string>& blocks) {
  std::vector<std::string> unheard;
  return read_family(std::move(board), tiles, blocks, {}, unheard);
}

Range parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) bad_input("--range {}: write it like 0..20", text);
  return {parse_number(text.substr(0, dots), "--range"),
          parse_number(text.substr(dots + 2), "--range")};
}

}  // namespace tilecount
