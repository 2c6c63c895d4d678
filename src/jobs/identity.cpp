// Checkpoints hold these digests, so what goes into them must stay as it is.

#include "jobs/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "instance/clues.hpp"
#include "lattice/describe.hpp"
#include "lattice/digest.hpp"
#include "lattice/figures.hpp"
#include "model/lines.hpp"
#include "model/pieces.hpp"
#include "model/tile_sets.hpp"

namespace tilecount {
namespace {

void add_linear(Packet& packet, const Linear& linear) {
  packet.add_signed(linear.slope).add_signed(linear.offset);
}

// Names stand for tiles, so those of all the tiles matter too.
void add_weights(Packet& packet, const TilingProblem& problem) {
  if (problem.gaps) packet.add_text("gaps");
  if (problem.tile_weights.empty() && problem.placement_weights.empty() && !problem.most &&
      !problem.fewest)
    return;
  for (const Tile& tile : problem.tiles) packet.add_text(tile.name);
  packet.add_text(problem.most.value_or("")).add_text(problem.fewest.value_or(""));
  packet.add_list(problem.period).add(problem.tile_weights.size());
  for (const auto& [name, weight] : problem.tile_weights)
    packet.add_text(name).add_text(weight.get_str());
  for (const auto& [tile, cells, weight, source] : problem.placement_weights) {
    packet.add_text(tile).add_text(weight.get_str()).add(cells.size());
    for (const Cell& cell : cells) add_cell(packet, cell);
  }
}

void add_symbols(Packet& packet, const std::vector<PlacedSymbol>& symbols) {
  packet.add(symbols.size());
  for (const auto& [cell, symbol] : symbols) add_cell(packet.add_text(symbol), cell);
}

void add_rules(Packet& packet, const TilingProblem& problem) {
  if (!has_rules(problem) && std::ranges::none_of(problem.tiles, has_every_size)) return;
  for (const Tile& tile : problem.tiles) {
    packet.add_text(tile.name).add(static_cast<std::uint64_t>(tile.kind));
    for (const std::string& colour : tile.colours) packet.add_text(colour);
  }
  const auto& [tatami, fault_free, apart, around, forbidden, border, given] = problem.rules;
  packet.add(tatami ? 1 : 0).add(fault_free ? 1 : 0).add_optional(problem.moves);
  packet.add(apart.size()).add(around.size()).add(forbidden.size());
  for (const std::vector<std::string>& names : apart) {
    packet.add(names.size());
    for (const std::string& name : names) packet.add_text(name);
  }
  for (const auto& [symbol, neighbour, counts] : around) {
    packet.add_text(symbol).add_text(neighbour).add(counts.size());
    for (const auto& [least, most] : counts) packet.add(least).add_optional(most);
  }
  for (const auto& [cells, is_fixed] : forbidden) add_symbols(packet.add(is_fixed ? 1 : 0), cells);
  for (const auto& colour : border) packet.add(colour ? 1 : 0).add_text(colour.value_or(""));
  add_symbols(packet, given);
}

void add_restrictions(Packet& packet, const TilingProblem& problem) {
  for (const Tile& tile : problem.tiles) {
    if (tile.moves || !tile.cell_colours.empty() || has_restrictions(problem))
      packet.add_text(tile.name).add_optional(tile.moves).add_list(tile.cell_colours);
  }
  if (!has_restrictions(problem)) return;
  packet.add_list(problem.colours.checker).add(problem.colours.cells.size());
  for (const auto& [cell, colour] : problem.colours.cells) add_cell(packet.add(colour), cell);
  for (const PlacedTile& patch : problem.given) add_cells(packet.add_text(patch.tile), patch.cells);
}

void add_problem(Packet& packet, const TilingProblem& problem) {
  add_board(packet, problem.board);
  packet.add(problem.up_to_symmetry ? 1 : 0).add(problem.tiles.size());
  for (const Tile& tile : problem.tiles) {
    add_cells(packet, tile.cells);
    add_grid(packet, tile.grid);
    packet.add(tile.set).add(tile.copies.least).add_optional(tile.copies.most);
  }
  add_weights(packet, problem);
  add_rules(packet, problem);
  add_restrictions(packet, problem);
  if (!problem.lines) return;
  const auto& [kind, ends, spanning] = *problem.lines;
  add_cells(packet.add_text("lines").add(static_cast<std::uint64_t>(kind)).add(spanning ? 1 : 0),
            ends);
}

Packet& add_clues(Packet& packet, const std::vector<std::uint64_t>& numbers) {
  return packet.add_list(numbers);
}

Packet& add_clues(Packet& packet, const std::vector<std::vector<std::uint64_t>>& lines) {
  packet.add(lines.size());
  for (const std::vector<std::uint64_t>& runs : lines) packet.add_list(runs);
  return packet;
}

std::string described(Modulus modulus) {
  return modulus ? fmt::format("modulo {}", *modulus) : "exact";
}

std::string described(const TilingProblem& problem, std::string_view by, Modulus modulus) {
  constexpr std::size_t most_names = 3;
  std::vector<std::string> names;
  for (const Tile& tile : problem.tiles) {
    if (names.size() < most_names) names.push_back(tile.name);
  }
  if (problem.tiles.size() > most_names) names.emplace_back("...");
  if (problem.gaps) names.emplace_back("gap");
  const bool is_weighted = !problem.tile_weights.empty() || !problem.placement_weights.empty();
  return fmt::format("{}{}{}{}{}{}, {}",
                     problem.lines ? "each " + describe(*problem.lines)
                                   : fmt::format("tiles {}", fmt::join(names, ",")),
                     has_rules(problem) ? ", with rules" : "", is_weighted ? ", weighted" : "",
                     problem.most     ? ", most " + *problem.most
                     : problem.fewest ? ", fewest " + *problem.fewest
                                      : "",
                     problem.up_to_symmetry ? ", up to symmetry" : "",
                     by.empty() ? "" : fmt::format(", by {}", by), described(modulus));
}

std::string described(const Board& board) {
  return board.cell_names() != nullptr || board.grid() != Grid::square ? describe(board)
                                                                       : describe(board.extent());
}

std::string described(const Linear& side) {
  if (side.slope == 0) return std::to_string(side.offset);
  const std::string growing = side.slope == 1 ? "N" : fmt::format("{}N", side.slope);
  return side.offset == 0 ? growing : fmt::format("({}{:+})", growing, side.offset);
}

}  // namespace

Identity identity_of(const TilingProblem& problem, const Weighing& weighing, Modulus modulus) {
  Packet packet;
  add_problem(packet.add_text("count"), problem);
  packet.add(static_cast<std::uint64_t>(moves_of(problem)));
  std::vector<std::string> names;
  names.reserve(weighing.tallies.size());
  for (const Weighing::Tally& tally : weighing.tallies) names.push_back(tally.name);
  const std::string by = weighing.seeks_best ? "" : fmt::format("{}", fmt::join(names, ","));
  const bool is_by_one_tile = !by.empty() && names.size() == 1 && weighing.tallies[0].is_one_tile;
  packet.add_optional(is_by_one_tile ? std::optional(weighing.tallies[0].pieces[0]) : std::nullopt);
  packet.add_optional(modulus);
  for (const Weighing::Tally& tally : weighing.tallies) {
    if (!is_by_one_tile) packet.add_list(tally.pieces);
  }
  return {packet.digest(), fmt::format("the count on {}, {}", described(problem.board),
                                       described(problem, by, modulus))};
}

Identity identity_of(const Family& family, std::uint64_t first, std::optional<std::string_view> by,
                     const Options& options) {
  Packet packet;
  add_problem(packet.add_text("sequence"), family.base);
  packet.add_optional(family.base.moves);
  packet.add(family.sides.size()).add(family.blocks.size()).add(family.limits.size());
  std::vector<std::string> sides;
  for (const Linear& side : family.sides) {
    add_linear(packet, side);
    sides.push_back(described(side));
  }
  for (const std::array<Linear, 3>& block : family.blocks) {
    for (const Linear& position : block) add_linear(packet, position);
  }
  for (const Family::Limit& limit : family.limits) {
    add_linear(packet.add(limit.tile), limit.least);
    add_linear(packet.add(limit.most ? 1 : 0), limit.most.value_or(Linear()));
  }
  if (family.layers) add_linear(packet.add_text("layers"), *family.layers);
  if (family.figure) packet.add_text(entry_of(*family.figure).name);
  for (const std::array<Linear, 3>& end : family.ends) {
    for (const Linear& position : end) add_linear(packet.add_text("end"), position);
  }
  // Which tile a name stands for depends on the names of them all.
  if (by) packet.add_text(*by);
  for (const Tile& tile : by ? family.base.tiles : std::vector<Tile>()) packet.add_text(tile.name);
  packet.add(first).add(options.check ? 1 : 0).add_optional(options.modulus);
  std::string board =
      sides.empty() ? described(family.base.board) : fmt::format("{}", fmt::join(sides, "x"));
  if (family.figure || sides.size() == 1)
    board = fmt::format("{}:{}", entry_of(family.figure.value_or(Figure::aztec)).name,
                        fmt::join(sides, ","));
  return {packet.digest(), fmt::format("the sequence on {} from N = {}, {}{}", board, first,
                                       described(family.base, by.value_or(""), options.modulus),
                                       options.check ? ", with --check" : "")};
}

Identity identity_of(const TableFamily& table, Range range, TableOrder order,
                     std::optional<std::string_view> by, const Options& options) {
  Packet packet;
  for (const Family* family : {&table.in_n, &table.in_k})
    packet.add_text(identity_of(*family, range.first, by, options).fingerprint);
  return {packet.add(range.last).add(static_cast<std::uint64_t>(order)).digest(),
          fmt::format("the table from {} to {}, {}", range.first, range.last,
                      described(table.in_n.base, by.value_or(""), options.modulus))};
}

Identity identity_of(const ColourNonogram& problem, Modulus modulus) {
  Packet packet;
  packet.add_text("colours").add_text(marks_of(problem)).add(problem.rows()).add_optional(modulus);
  for (const auto* clues : {&problem.row_clues, &problem.column_clues}) {
    for (const ColourNonogram::Clue& clue : *clues) {
      packet.add(clue.size());
      for (const auto& [length, colour] : clue) packet.add(length).add(colour);
    }
  }
  for (const std::string& row : problem.given) packet.add_text(row);
  return {packet.digest(), fmt::format("the count on a {}x{} grid with runs in colours, {}",
                                       problem.rows(), problem.columns(), described(modulus))};
}

Identity identity_of(const FillingProblem& problem, Modulus modulus) {
  Packet packet;
  packet.add_text("fillings").add(problem.clues.index()).add_optional(modulus);
  std::visit([&](const auto& clues) { add_clues(add_clues(packet, clues.rows), clues.columns); },
             problem.clues);
  for (const std::string& row : problem.given) packet.add_text(row);
  constexpr std::array kinds{"leading clues", "sums", "runs"};
  return {packet.digest(),
          fmt::format("the count on a {}x{} grid with {}, {}", problem.rows(), problem.columns(),
                      kinds[problem.clues.index()], described(modulus))};
}

}  // namespace tilecount
