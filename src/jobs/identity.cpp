// Checkpoints hold these digests, so what goes into them must stay as it is.

#include "jobs/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lattice/describe.hpp"

namespace tilecount {
namespace {

void add_cell(Packet& packet, const Cell& cell) {
  packet.add_signed(cell.row).add_signed(cell.column).add_signed(cell.layer);
}

void add_cells(Packet& packet, std::vector<Cell> cells) {
  std::sort(cells.begin(), cells.end());
  packet.add(cells.size());
  for (const Cell& cell : cells) add_cell(packet, cell);
}

template <class Number>
void add_optional(Packet& packet, const std::optional<Number>& number) {
  packet.add(number ? 1 : 0).add(number ? static_cast<std::uint64_t>(*number) : 0);
}

void add_linear(Packet& packet, const Linear& linear) {
  packet.add_signed(linear.slope).add_signed(linear.offset);
}

void add_board(Packet& packet, const Board& board) {
  const Extent& extent = board.extent();
  packet.add(extent.rows).add(extent.columns).add(extent.layers);
  packet.add(static_cast<std::uint64_t>(board.wrap()));
  if (board.is_full() || board.aztec_order()) {
    packet.add_text(board.is_full() ? "full" : "aztec");
  } else if (const std::optional<std::vector<Cell>> blocked = board.blocked_in_box()) {
    add_cells(packet.add_text("blocked"), *blocked);
  } else {
    const std::vector<Run> runs = board.runs();
    packet.add_text("runs").add(runs.size());
    for (const Run& run : runs) add_cell(packet.add_signed(run.length), run.first);
  }
}

void add_problem(Packet& packet, const TilingProblem& problem) {
  add_board(packet, problem.board);
  packet.add(problem.up_to_symmetry ? 1 : 0).add(problem.tiles.size());
  for (const Tile& tile : problem.tiles) {
    add_cells(packet, tile.cells);
    add_optional(packet.add(tile.set).add(tile.copies.least), tile.copies.most);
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
  add_optional(packet, task.by);
  add_optional(packet, task.modulus);
  const std::string by = task.by ? (*task.pieces)[*task.by].name() : "";
  return {packet.digest(), fmt::format("the count on {}, {}", describe(problem.board.extent()),
                                       described(problem, by, task.modulus))};
}

Identity identity_of(const Family& family, std::uint64_t first, std::optional<std::string_view> by,
                     const Options& options) {
  Packet packet;
  add_problem(packet.add_text("sequence"), family.base);
  add_optional(packet, family.base.moves);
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
  // Which tile a name stands for depends on the names of them all.
  if (by) packet.add_text(*by);
  for (const Tile& tile : by ? family.base.tiles : std::vector<Tile>()) packet.add_text(tile.name);
  add_optional(packet.add(first).add(options.check ? 1 : 0), options.modulus);
  const std::string board =
      sides.empty() ? describe(family.base.board.extent())
                    : fmt::format("{}{}", sides.size() == 1 ? "aztec:" : "", fmt::join(sides, "x"));
  return {packet.digest(), fmt::format("the sequence on {} from N = {}, {}{}", board, first,
                                       described(family.base, by.value_or(""), options.modulus),
                                       options.check ? ", with --check" : "")};
}

std::string digest_of(const Task& task) {
  Packet packet;
  add_board(packet, task.board);
  for (const Piece& piece : *task.pieces)
    add_optional(packet.add(piece.copies.least), piece.copies.most);
  add_optional(packet, task.by);
  add_optional(packet, task.modulus);
  packet.add(task.turned ? 1 : 0);
  if (task.fixed_by) {
    for (const Cell& cell : {Cell{0, 0, 0}, Cell{1, 0, 0}, Cell{0, 1, 0}, Cell{0, 0, 1}}) {
      add_cell(packet, (*task.fixed_by)(cell));
    }
    packet.add_list(task.fixed_by->pieces);
  }
  return packet.digest();
}

}  // namespace tilecount
