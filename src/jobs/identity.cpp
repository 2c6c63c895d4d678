// Checkpoints hold these digests, so what goes into them must stay as it is.

#include "jobs/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lattice/describe.hpp"
#include "lattice/digest.hpp"
#include "model/pieces.hpp"

namespace tilecount {
namespace {

void add_linear(Packet& packet, const Linear& linear) {
  packet.add_signed(linear.slope).add_signed(linear.offset);
}

void add_problem(Packet& packet, const TilingProblem& problem) {
  add_board(packet, problem.board);
  packet.add(problem.up_to_symmetry ? 1 : 0).add(problem.tiles.size());
  for (const Tile& tile : problem.tiles) {
    add_cells(packet, tile.cells);
    packet.add(tile.set).add(tile.copies.least).add_optional(tile.copies.most);
  }
}

std::string described(const TilingProblem& problem, std::string_view by, Modulus modulus) {
  constexpr std::size_t most_names = 3;
  std::vector<std::string> names;
  for (const Tile& tile : problem.tiles) {
    if (names.size() < most_names) names.push_back(tile.name);
  }
  if (problem.tiles.size() > most_names) names.emplace_back("...");
  return fmt::format("tiles {}{}{}{}", fmt::join(names, ","),
                     problem.up_to_symmetry ? ", up to symmetry" : "",
                     by.empty() ? "" : fmt::format(", by {}", by),
                     modulus ? fmt::format(", modulo {}", *modulus) : ", exact");
}

std::string described(const Board& board) {
  return board.cell_names() != nullptr ? describe(board) : describe(board.extent());
}

std::string described(const Linear& side) {
  if (side.slope == 0) return std::to_string(side.offset);
  const std::string growing = side.slope == 1 ? "N" : fmt::format("{}N", side.slope);
  return side.offset == 0 ? growing : fmt::format("({}{:+})", growing, side.offset);
}

}  // namespace

Identity identity_of(const TilingProblem& problem, const Task& task) {
  Packet packet;
  add_problem(packet.add_text("count"), problem);
  packet.add(static_cast<std::uint64_t>(moves_of(problem)));
  packet.add_optional(task.by);
  packet.add_optional(task.modulus);
  const std::string by = task.by ? task.instance->stocks[*task.by].name : "";
  return {packet.digest(), fmt::format("the count on {}, {}", described(problem.board),
                                       described(problem, by, task.modulus))};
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
  // Which tile a name stands for depends on the names of them all.
  if (by) packet.add_text(*by);
  for (const Tile& tile : by ? family.base.tiles : std::vector<Tile>()) packet.add_text(tile.name);
  packet.add(first).add(options.check ? 1 : 0).add_optional(options.modulus);
  const std::string board =
      sides.empty() ? described(family.base.board)
                    : fmt::format("{}{}", sides.size() == 1 ? "aztec:" : "", fmt::join(sides, "x"));
  return {packet.digest(), fmt::format("the sequence on {} from N = {}, {}{}", board, first,
                                       described(family.base, by.value_or(""), options.modulus),
                                       options.check ? ", with --check" : "")};
}

}  // namespace tilecount
