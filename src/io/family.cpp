#include "io/family.hpp"

#include <algorithm>
#include <limits>

#include "io/lines.hpp"
#include "io/named_boards.hpp"
#include "io/numbers.hpp"
#include "io/tile_file.hpp"
#include "lattice/figures.hpp"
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

// "5", "N", "2N+1", "-N" or "(2*N - 1)". Of N and K, the one that is not the `variable` is 0.
std::optional<Linear> as_linear(std::string_view text, char variable) {
  text = trimmed(text);
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const std::size_t at = text.find_first_of("NnKk");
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
  return Linear{lower_case(text.substr(at, 1))[0] == variable ? *slope : 0, *offset};
}

// The fields between separators that stand outside brackets; empty unless all are linear.
std::vector<Linear> as_linears(std::string_view text,
                               std::initializer_list<std::string_view> separators, char variable) {
  std::vector<Linear> values;
  for (std::size_t start = 0, at = 0, depth = 0; at <= text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    depth += rest.starts_with('(') ? 1 : 0;
    depth -= rest.starts_with(')') ? 1 : 0;
    const auto* separator = std::ranges::find_if(
        separators, [&](std::string_view mark) { return depth == 0 && rest.starts_with(mark); });
    if (!rest.empty() && separator == separators.end()) continue;
    const std::optional<Linear> value = as_linear(text.substr(start, at - start), variable);
    if (!value) return {};
    values.push_back(*value);
    start = at + (rest.empty() ? 0 : separator->size());
  }
  return values;
}

std::vector<Linear> parse_sides(std::string_view text, char variable) {
  const NamedFigure named(text);
  const bool is_box = named.figure == Figure::box;
  std::vector<Linear> sides = is_box ? as_linears(text, {"x", "X", "×"}, variable)
                                     : as_linears(named.sides, {","}, variable);
  // A star separates sides only where nothing else does; in "6x2*N" it multiplies.
  if (is_box && sides.size() < 2) sides = as_linears(text, {"*"}, variable);
  if (std::ranges::count(entry_of(named.figure).side_counts, sides.size()) == 0) {
    bad_input(
        "'{}' is not a family; write it like 6xN, 2Nx2N, (2N+1)x(2N+1), 2x2xN, aztec:N or "
        "hexagon:N,N,2",
        text);
  }
  return sides;
}

// Also adds those limits that depend on N or K to the families.
TileList tiles_of(TableFamily& table, std::string_view text, const TileSetting& setting) {
  TileList list;
  for (const std::string_view whole : split(text, ',')) {
    const std::size_t last_colon = std::min(whole.rfind(':'), whole.size());
    const bool has_moves = last_colon < whole.size() && as_moves(whole.substr(last_colon + 1));
    const std::string_view entry = has_moves ? whole.substr(0, last_colon) : whole;
    const std::size_t colon = std::min(entry.rfind(':'), entry.size());
    std::string_view limits = entry.substr(std::min(colon + 1, entry.size()));
    const bool is_open = limits.ends_with('-');
    limits.remove_suffix(is_open ? 1 : 0);
    const std::vector<Linear> ends = as_linears(limits, {"-"}, 'n');
    const std::vector<Linear> ends_in_k = as_linears(limits, {"-"}, 'k');
    const bool depends = (std::ranges::any_of(ends, &Linear::slope) ||
                          std::ranges::any_of(ends_in_k, &Linear::slope)) &&
                         ends.size() <= (is_open ? 1U : 2U);
    if (depends && ends.size() == 2 && ends[1] == ends_in_k[1] &&
        !trimmed(limits).starts_with('(')) {
      bad_input(
          "in '{}', the '-' may subtract or make a range; write (N-1) for the one, and (N)-9 for "
          "the other",
          entry);
    }
    const std::size_t first = list.tiles.size();
    append_tiles(
        list,
        fmt::format("{}{}", depends ? entry.substr(0, colon) : entry, whole.substr(entry.size())),
        setting);
    for (std::size_t tile = first; tile < list.tiles.size() && depends; ++tile) {
      const auto limit = [&](const std::vector<Linear>& both) {
        return Family::Limit{tile, both.front(),
                             is_open ? std::nullopt : std::optional(both.back())};
      };
      table.in_n.limits.push_back(limit(ends));
      table.in_k.limits.push_back(limit(ends_in_k));
    }
  }
  return list;
}

bool has_flat_outline(const Family& family) {
  return family.figure ? family.figure != Figure::pyramid
                       : family.sides.size() < 3 && family.base.board.is_flat();
}

std::array<Linear, 3> place_of(std::string_view option, std::string_view text, bool is_flat,
                               char variable) {
  std::vector<Linear> place = as_linears(text, {","}, variable);
  if (place.size() == 2 && is_flat) place.push_back({0, 1});
  if (place.size() == 3) return {place[0], place[1], place[2]};
  bad_input("{} {}: give the row and the column, and in a box the layer, like {}", option, text,
            is_flat ? "1,N" : "1,2,N");
}

Family boards_of(const FamilyTexts& texts, char variable) {
  Family family;
  if (const Board* fixed = std::get_if<Board>(&texts.board)) {
    family.base.board = *fixed;
  } else {
    family.sides = parse_sides(std::get<std::string_view>(texts.board), variable);
    const Figure figure = NamedFigure(std::get<std::string_view>(texts.board)).figure;
    if (figure != Figure::box && figure != Figure::aztec) family.figure = figure;
    family.base.board.set_grid(grid_of(figure, texts.grid));
  }
  if (texts.layers) family.layers = as_linear(*texts.layers, variable);
  if (texts.layers && !family.layers)
    bad_input("--layers {}: write it like 4, N or 2N+1", *texts.layers);
  const bool is_flat = has_flat_outline(family);
  for (const std::string& text : texts.blocks)
    family.blocks.push_back(place_of("--block", text, is_flat, variable));
  for (const std::string& text : texts.ends) {
    const bool has_layers = texts.layers.has_value();
    family.ends.push_back(place_of("--end", as_coordinates(text, family.base.board, has_layers),
                                   is_flat && !has_layers, variable));
  }
  return family;
}

bool varies(const Family& family) {
  const auto block_moves = [](const auto& block) {
    return std::ranges::any_of(block, &Linear::slope);
  };
  const auto limit_moves = [](const Family::Limit& limit) {
    return limit.least.slope != 0 || limit.most.value_or(Linear()).slope != 0;
  };
  return std::ranges::any_of(family.sides, &Linear::slope) ||
         family.layers.value_or(Linear()).slope != 0 ||
         std::ranges::any_of(family.blocks, block_moves) ||
         std::ranges::any_of(family.ends, block_moves) ||
         std::ranges::any_of(family.limits, limit_moves);
}

template <class Wanted>
Wanted parse_as(const FamilyTexts& texts, std::string_view complaint) {
  std::vector<std::string> unheard;
  std::variant<Family, TableFamily> found = read_family(texts, unheard);
  if (Wanted* wanted = std::get_if<Wanted>(&found)) return std::move(*wanted);
  bad_input("{}", complaint);
}

constexpr std::string_view has_k = "with K in it, this is a table; see parse_table";

}  // namespace

std::variant<Family, TableFamily> read_family(const FamilyTexts& texts,
                                              std::vector<std::string>& notes) {
  TableFamily table{boards_of(texts, 'n'), boards_of(texts, 'k')};
  const TileList list = tiles_of(
      table, texts.tiles,
      {table.in_n.base.board.grid(), has_flat_outline(table.in_n) && !texts.layers,
       texts.are_symbols, parse_colours(texts.colours, table.in_n.base.board.grid()), texts.read});
  table.in_n.base.tiles = table.in_k.base.tiles = list.tiles;
  notes.insert(notes.end(), list.notes.begin(), list.notes.end());
  if (!varies(table.in_n) && varies(table.in_k))
    bad_input("K goes with N, as in NxK; a single sequence is written like 6xN");
  if (!varies(table.in_n))
    bad_input("nothing here depends on N; write a family like 6xN, or use count");
  if (varies(table.in_k)) return table;
  return std::move(table.in_n);
}

Family parse_family(std::string_view sides, std::string_view tiles,
                    const std::vector<std::string>& blocks) {
  return parse_as<Family>({sides, grid_named_by(tiles), tiles, blocks}, has_k);
}

Family parse_family(Board board, std::string_view tiles, const std::vector<std::string>& blocks) {
  return parse_as<Family>({std::move(board), {}, tiles, blocks}, has_k);
}

TableFamily parse_table(std::string_view sides, std::string_view tiles,
                        const std::vector<std::string>& blocks) {
  return parse_as<TableFamily>({sides, grid_named_by(tiles), tiles, blocks},
                               "nothing here depends on K; write a table like NxK");
}

Range parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) bad_input("--range {}: write it like 0..20", text);
  return {parse_number(text.substr(0, dots), "--range"),
          parse_number(text.substr(dots + 2), "--range")};
}

}  // namespace tilecount
