#include "model/board_instance.hpp"

#include <algorithm>
#include <cmath>

#include "lattice/cell_index.hpp"
#include "lattice/crop.hpp"
#include "lattice/describe.hpp"
#include "lattice/digest.hpp"
#include "lattice/directions.hpp"
#include "lattice/parts.hpp"
#include "model/board_slices.hpp"
#include "model/board_stretches.hpp"
#include "model/obstacles.hpp"
#include "model/placements.hpp"

namespace tilecount {
namespace {

constexpr std::array<Cell, 3> unit_steps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

}  // namespace

BoardInstance::BoardInstance(Board cells, Pieces tiles, std::optional<Symmetry> symmetry)
    : Instance(cells.area(), stocks_of(tiles)),
      board(std::move(cells)),
      pieces(std::move(tiles)),
      fixed_by(std::move(symmetry)) {}

std::vector<Cell> BoardInstance::positions() const {
  std::vector<Cell> all = CellIndex(board).cells();
  return fixed_by ? first_of_each_orbit(std::move(all), *fixed_by) : std::move(all);
}

std::string BoardInstance::name() const { return describe(board); }

std::string BoardInstance::name_of(std::uint32_t cell) const {
  return describe(positions()[cell], board);
}

std::string BoardInstance::digest(const Packet& question) const {
  Packet packet;
  add_board(packet, board);
  for (const std::uint64_t word : question.words) packet.add(word);
  if (fixed_by) {
    add_cell(packet, (*fixed_by)(Cell{}));
    for (const Cell& step : unit_steps) add_cell(packet, (*fixed_by)(step));
    packet.add_list(fixed_by->pieces);
  }
  return packet.digest();
}

double BoardInstance::cover_entries() const { return tilecount::cover_entries(board, pieces); }

double BoardInstance::cover_bytes() const { return tilecount::cover_bytes(board, pieces); }

Cover BoardInstance::list() const {
  Cover cover = cover_of(board, pieces);
  return fixed_by ? quotient_of(cover, *fixed_by, board, pieces) : std::move(cover);
}

std::vector<std::string_view> BoardInstance::order_names() const {
  return directions_for(positions());
}

std::optional<SweepOrder> BoardInstance::order(std::string_view name) const {
  return order_in_direction(positions(), name);
}

SweepOrder BoardInstance::lengthwise(const Cover&) const {
  return order_along(positions(), longest_axis(board.extent()));
}

std::vector<std::array<std::uint32_t, 2>> BoardInstance::neighbours() const {
  const std::vector<Cell> cells = positions();
  std::vector<std::array<std::uint32_t, 2>> pairs;
  for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
    for (const Cell& step : unit_steps) {
      const auto other = std::ranges::lower_bound(cells, cells[cell] + step);
      if (other == cells.end() || *other != cells[cell] + step) continue;
      pairs.push_back({cell, static_cast<std::uint32_t>(other - cells.begin())});
    }
  }
  return pairs;
}

std::optional<std::string> BoardInstance::obstacle() const { return find_obstacle(board, pieces); }

SharedInstance BoardInstance::without_idle_limits() const {
  if (!any_limited(pieces)) return shared_from_this();
  return std::make_shared<BoardInstance>(board, tilecount::without_idle_limits(pieces, area),
                                         fixed_by);
}

// Limits on copies and disconnected tiles tie the parts of a board together.
std::vector<InstancePart> BoardInstance::parts() const {
  if (board.wrap() != Wrap::none || board.is_full() || board.aztec_order() || fixed_by ||
      area > Board::most_listed_cells || any_limited(pieces) || !all_connected(pieces)) {
    return {};
  }
  std::vector<Part> found = split_into_parts(board);
  const bool is_whole = found.size() == 1 && found.front().copies == 1;
  if (is_whole && found.front().board.extent() == board.extent()) return {};
  std::vector<InstancePart> parts;
  parts.reserve(found.size());
  for (Part& part : found) {
    parts.push_back({std::make_shared<BoardInstance>(std::move(part.board), pieces), part.copies,
                     is_whole ? "" : describe(part.first, board)});
  }
  return parts;
}

SharedInstance BoardInstance::excerpt(double cells) const {
  const auto side = static_cast<std::uint64_t>(std::pow(cells, board.is_flat() ? 0.5 : 1 / 3.0));
  const Extent& whole = board.extent();
  const Extent part{std::min(side, whole.rows), std::min(side, whole.columns),
                    std::min(side, whole.layers)};
  const Cell corner{static_cast<std::int64_t>((whole.rows - part.rows) / 2),
                    static_cast<std::int64_t>((whole.columns - part.columns) / 2),
                    static_cast<std::int64_t>((whole.layers - part.layers) / 2)};
  return std::make_shared<BoardInstance>(crop(board, corner, part), pieces);
}

std::vector<Automorphism> BoardInstance::automorphisms(const Cover& cover,
                                                       std::optional<std::uint32_t> kept) const {
  std::vector<Automorphism> group;
  if (fixed_by) return group;
  for (const Symmetry& symmetry : symmetries_of(board, pieces, kept)) {
    group.push_back(
        {symmetry.pieces, [this, symmetry] { return cell_images(positions(), symmetry); },
         [this, symmetry, &cover] { return placement_images(cover, symmetry, board, pieces); }});
  }
  return group;
}

FixedTilings BoardInstance::fixed_tilings(std::optional<std::uint32_t> kept) const {
  const std::vector<Symmetry> group = symmetries_of(board, pieces, kept);
  FixedTilings fixed{group.size()};
  for (const auto& [symmetry, size] : conjugacy_classes(group)) {
    if (symmetry.turn == no_turn) continue;
    fixed.classes.push_back({std::make_shared<BoardInstance>(board, pieces, symmetry), size});
  }
  return fixed;
}

const Board* BoardInstance::domino_board() const {
  const bool is_plain = board.is_flat() && board.wrap() == Wrap::none && !fixed_by;
  return is_plain && are_dominoes(pieces) ? &board : nullptr;
}

std::shared_ptr<const Slices> BoardInstance::slices() const {
  return slices_of(std::static_pointer_cast<const BoardInstance>(shared_from_this()));
}

std::shared_ptr<const Stretches> BoardInstance::stretches() const {
  return fixed_by ? nullptr : stretches_of(board, pieces);
}

}  // namespace tilecount
