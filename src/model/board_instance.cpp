#include "model/board_instance.hpp"

#include <algorithm>
#include <cmath>

#include "lattice/cell_index.hpp"
#include "lattice/crop.hpp"
#include "lattice/describe.hpp"
#include "lattice/digest.hpp"
#include "lattice/directions.hpp"
#include "lattice/figures.hpp"
#include "lattice/parts.hpp"
#include "model/board_slices.hpp"
#include "model/board_stretches.hpp"
#include "model/colourings.hpp"
#include "model/obstacles.hpp"
#include "model/placements.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

BoardInstance::BoardInstance(Board cells, Pieces tiles,
                             std::shared_ptr<const PlacementWeights> own_weights,
                             std::optional<Symmetry> symmetry)
    : TileInstance(std::move(cells), std::move(tiles), std::move(own_weights)),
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
    for (const Cell& step : Turn().axes) add_cell(packet, (*fixed_by)(step));
    packet.add_list(fixed_by->pieces);
  }
  return packet.digest();
}

double BoardInstance::cover_entries() const { return tilecount::cover_entries(board, pieces); }

double BoardInstance::cover_bytes() const { return tilecount::cover_bytes(board, pieces); }

Cover BoardInstance::whole_cover() const {
  Cover cover = cover_of(board, pieces);
  if (!weights) return cover;
  const std::vector<Cell> cells = CellIndex(board).cells();
  cover.weigh([&](std::uint32_t index) {
    const Placement& placement = cover.placements[index];
    return weights->weight_of(pieces[placement.piece], placement.piece,
                              unwrapped_cells(cover, placement, cells, pieces));
  });
  return cover;
}

Cover BoardInstance::list() const {
  Cover cover = whole_cover();
  if (!fixed_by) return cover;
  return quotient_of(cover, cell_images(CellIndex(board).cells(), *fixed_by),
                     placement_images(cover, *fixed_by, board, pieces), fixed_by->pieces)
      .cover;
}

std::vector<std::string_view> BoardInstance::order_names() const {
  return directions_for(positions());
}

std::optional<SweepOrder> BoardInstance::order(std::string_view name, double) const {
  return order_in_direction(lattice_of(board).in_units(positions()), name);
}

SweepOrder BoardInstance::lengthwise(const Cover&) const {
  return order_along(lattice_of(board).in_units(positions()), longest_axis(board));
}

std::vector<std::array<std::uint32_t, 2>> BoardInstance::neighbours() const {
  const std::vector<Cell> cells = positions();
  std::vector<std::array<std::uint32_t, 2>> pairs;
  for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
    for (const Cell& step : lattice_of(board).kind_of(cells[cell]).steps) {
      if (step < Cell{}) continue;
      const auto other = std::ranges::lower_bound(cells, cells[cell] + step);
      if (other == cells.end() || *other != cells[cell] + step) continue;
      pairs.push_back({cell, static_cast<std::uint32_t>(other - cells.begin())});
    }
  }
  return pairs;
}

std::optional<std::string> BoardInstance::obstacle() const { return find_obstacle(board, pieces); }

std::optional<std::string> BoardInstance::proof_by_colouring() const {
  return fixed_by ? std::nullopt : colouring_obstacle(board, pieces);
}

SharedInstance BoardInstance::without_idle_limits() const {
  if (!any_limited(pieces)) return shared_from_this();
  return std::make_shared<BoardInstance>(board, tilecount::without_idle_limits(pieces, area),
                                         weights, fixed_by);
}

// Limits on copies and disconnected tiles tie the parts of a board together.
std::vector<InstancePart> BoardInstance::parts() const {
  if (board.wrap() != Wrap::none || board.is_full() || board.aztec_order() || fixed_by ||
      !is_uniform() || area > Board::most_listed_cells || any_limited(pieces) ||
      !all_connected(pieces, board.grid())) {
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
  if (!is_uniform()) return nullptr;
  const auto side = static_cast<std::uint64_t>(std::pow(cells, board.is_flat() ? 0.5 : 1 / 3.0));
  const Lattice& lattice = lattice_of(board);
  const Extent whole = lattice.in_units(board.extent());
  const Extent part{std::min(side, whole.rows), std::min(side, whole.columns),
                    std::min(side, whole.layers)};
  const Cell corner{static_cast<std::int64_t>((whole.rows - part.rows) / 2),
                    static_cast<std::int64_t>((whole.columns - part.columns) / 2),
                    static_cast<std::int64_t>((whole.layers - part.layers) / 2)};
  return std::make_shared<BoardInstance>(
      crop(board, lattice.in_cells(corner), lattice.in_cells(part)), pieces);
}

std::vector<Symmetry> BoardInstance::symmetries() const {
  std::vector<Symmetry> group = symmetries_of(board, pieces);
  if (!weights || group.size() == 1) return group;
  constexpr double most_entries = 2e7;
  if (cover_entries() > most_entries)
    past_limit("{} is too large to find the symmetries of its weights", name());
  const Cover cover = cover_of(board, pieces);
  const std::vector<Cell> cells = CellIndex(board).cells();
  std::vector<Fraction> listed;
  listed.reserve(cover.placements.size());
  for (const Placement& placement : cover.placements)
    listed.push_back(
        weights->listed_weight(placement.piece, unwrapped_cells(cover, placement, cells, pieces)));
  std::erase_if(group, [&](const Symmetry& symmetry) {
    const Permutation images = placement_images(cover, symmetry, board, pieces);
    for (std::size_t i = 0; i < images.size(); ++i) {
      if (listed[images[i]] != listed[i]) return true;
    }
    return false;
  });
  return group;
}

Automorphism BoardInstance::automorphism_of(const Symmetry& symmetry, const Cover& whole) const {
  return {symmetry.pieces,
          [this, symmetry] { return cell_images(CellIndex(board).cells(), symmetry); },
          [this, symmetry, &whole] { return placement_images(whole, symmetry, board, pieces); }};
}

std::vector<Automorphism> BoardInstance::automorphisms(const Cover& cover) const {
  std::vector<Automorphism> group;
  if (fixed_by) return group;
  for (const Symmetry& symmetry : symmetries()) group.push_back(automorphism_of(symmetry, cover));
  return group;
}

FixedTilings BoardInstance::tilings_fixed_by(const std::vector<Symmetry>& group) const {
  FixedTilings fixed{group.size()};
  for (const auto& [symmetry, size] : conjugacy_classes(group)) {
    if (symmetry.turn == group.front().turn) continue;
    fixed.classes.push_back(
        {std::make_shared<BoardInstance>(board, pieces, weights, symmetry), size});
  }
  return fixed;
}

bool BoardInstance::has_flat_dominoes() const {
  return board.is_flat() && !fixed_by && are_dominoes(pieces, board.grid());
}

const Board* BoardInstance::dimer_board() const {
  return has_flat_dominoes() && restrictions_of(pieces) == nullptr ? &board : nullptr;
}

// Only level dominoes cross a twisted seam, and it leaves left and right as they are.
std::optional<Embedding> BoardInstance::embedding(const Cover& cover) const {
  const Lattice& lattice = lattice_of(board);
  if (!has_flat_dominoes() || !lattice.joins_by_sides) return std::nullopt;
  const auto side_towards = [&](const Cell& from, const Cell& to) {
    const std::vector<Cell>& sides = lattice.kind_of(from).sides;
    return static_cast<std::uint64_t>(std::ranges::find(sides, to - from) - sides.begin());
  };
  const std::vector<Cell> cells = positions();
  Embedding drawn;
  for (const Placement& placement : cover.placements) {
    const Shape& shape = pieces[placement.piece].orientations[placement.orientation];
    drawn.places.push_back({side_towards(shape[0], shape[1]), side_towards(shape[1], shape[0])});
    const Cell beyond = cells[cover.cells_of(placement)[0]] + (shape[1] - shape[0]);
    drawn.is_twisted.push_back(is_twisted(board.wrap()) && fold(beyond, board).flipped);
  }
  return drawn;
}

std::optional<std::array<std::uint64_t, 3>> BoardInstance::hexagon() const {
  return dimer_board() != nullptr ? hexagon_sides(board) : std::nullopt;
}

std::shared_ptr<const Slices> BoardInstance::slices_reaching(std::uint64_t further) const {
  return slices_of(std::static_pointer_cast<const BoardInstance>(shared_from_this()), further);
}

std::shared_ptr<const Stretches> BoardInstance::stretches() const {
  return fixed_by || !is_uniform() ? nullptr : stretches_of(board, pieces);
}

}  // namespace tilecount
