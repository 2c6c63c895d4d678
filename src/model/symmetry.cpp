// The symmetries of a problem are those turns of its grid that keep its board, its seams
// and its pieces. A tiling that one of them fixes is made of whole orbits of placements, so it is a
// tiling of a smaller cover, whose cells are the orbits of cells.

#include "model/symmetry.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <tuple>

#include "arith/integers.hpp"
#include "lattice/cell_index.hpp"
#include "lattice/compass.hpp"
#include "model/placements.hpp"
#include "model/restrictions.hpp"

namespace tilecount {
namespace {

// A row's first and last unit cell. The rest lie between them, however the row is turned.
void add_ends(const Run& run, std::int64_t period, std::vector<Cell>& cells) {
  for (std::int64_t i = 0; i < std::min(period, run.length); ++i)
    cells.insert(cells.end(), {run.first + Cell{0, i}, run.first + Cell{0, run.length - 1 - i}});
}

// The corners of the box that the turns must keep: that of the cells, but the whole side wherever a
// seam depends on it.
std::vector<Cell> corners_of_frame(const Board& board, const std::vector<Run>& runs) {
  const Extent& extent = board.extent();
  Cell low;
  Cell high{static_cast<std::int64_t>(extent.rows - 1),
            static_cast<std::int64_t>(extent.columns - 1),
            static_cast<std::int64_t>(extent.layers - 1)};
  for (const std::size_t axis : {0U, 2U}) {
    if (runs.empty() || joins(board.wrap(), axis) || (axis == 0 && is_twisted(board.wrap())))
      continue;
    const auto place = [&](const Run& run) { return coordinate_of(run.first, axis); };
    coordinate(low, axis) = place(std::ranges::min(runs, {}, place));
    coordinate(high, axis) = place(std::ranges::max(runs, {}, place));
  }
  std::vector<Cell> corners;
  for (const std::int64_t layer : {low.layer, high.layer}) {
    for (const std::int64_t row : {low.row, high.row}) {
      for (std::int64_t i = 0; i < lattice_of(board).period(); ++i)
        corners.insert(corners.end(), {{row, i, layer}, {row, high.column - i, layer}});
    }
  }
  return corners;
}

// The one shift of the grid, if any, that takes the first of the turned cells to the first of all.
std::optional<Cell> shift_after(const Turn& turn, const std::vector<Cell>& hull) {
  const Cell shift = std::ranges::min(hull) - turn(std::ranges::min(hull, {}, std::cref(turn)));
  return shift.column % turn.period() == 0 ? std::optional(shift) : std::nullopt;
}

bool keeps_box(const Symmetry& symmetry, const std::vector<Cell>& corners) {
  const Cell low = std::ranges::min(corners);
  const Cell high = std::ranges::max(corners);
  return std::ranges::all_of(corners, [&](const Cell& corner) {
    const Cell image = symmetry(corner);
    return low_corner({low, image}) == low && low_corner({high, image}) == image;
  });
}

bool keeps_cells(const Symmetry& symmetry, const Board& board, const std::vector<Run>& runs) {
  return std::ranges::all_of(runs, [&](const Run& run) {
    std::int64_t kept = 0;
    while (kept < run.length && board.contains(symmetry(run.first + Cell{0, kept}))) ++kept;
    return kept == run.length;
  });
}

// The k-th piece of a shape, limits, weight and colours becomes the k-th of the image's. Empty if
// one has no image.
Permutation piece_images(const Turn& turn, const Pieces& pieces) {
  using Kind = std::tuple<Shape, std::uint64_t, std::optional<std::uint64_t>, Weight,
                          std::array<std::string, 4>, std::size_t, std::set<ColouredShape>>;
  std::map<Kind, Permutation> of_kind;
  for (std::uint32_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    of_kind[{piece.orientations.front(), piece.copies.least, piece.copies.most, piece.weight,
             piece.colours, piece.orientations.size(), piece.colourings}]
        .push_back(index);
  }
  Permutation images(pieces.size());
  for (const auto& [kind, members] : of_kind) {
    const Piece& piece = pieces[members.front()];
    Shape first = turned(piece.orientations.front(), turn);
    if (std::ranges::binary_search(piece.orientations, first)) {
      first = piece.orientations.front();
    } else {
      for (const Shape& shape : piece.orientations) first = std::min(first, turned(shape, turn));
    }
    std::set<ColouredShape> colourings;
    for (const ColouredShape& each : piece.colourings) colourings.insert(turned(each, turn));
    const auto image = of_kind.find(
        {first, piece.copies.least, piece.copies.most, piece.weight,
         piece.kind == Tile::Kind::wang ? turned_sides(piece.colours, turn) : piece.colours,
         piece.orientations.size(), colourings});
    if (image == of_kind.end() || image->second.size() != members.size()) return {};
    for (std::size_t k = 0; k < members.size(); ++k) images[members[k]] = image->second[k];
  }
  return images;
}

struct OrientationImage {
  std::uint16_t orientation = 0;
  std::size_t new_anchor = 0;  ///< The index, in the original, of the cell that becomes it.
};

OrientationImage image_of(const Shape& shape, const Turn& turn, const Piece& target) {
  std::vector<Cell> cells;
  for (const Cell& cell : shape) cells.push_back(turn(cell));
  const Shape image = to_shape(cells, turn.period());
  const auto found = std::ranges::lower_bound(target.orientations, image);
  const auto anchor =
      std::ranges::find(cells, image[anchor_of(image)] + low_corner(cells, turn.period()));
  return {static_cast<std::uint16_t>(found - target.orientations.begin()),
          static_cast<std::size_t>(anchor - cells.begin())};
}

std::vector<Symmetry> symmetries_of_shapes(const Board& board, const Pieces& pieces) {
  const bool fills_frame = board.is_full() || board.aztec_order();
  if (const std::optional<Strip> strip = fills_frame ? std::nullopt : Strip::of(board)) {
    // A long strip has the symmetries of a shorter one, whose cells can be listed.
    const Integer shorter = 4 * to_integer(strip->margin()) + 2 * to_integer(strip->breadth()) + 2;
    if (shorter < to_integer(strip->length())) {
      const Board model = strip->with_length(shorter.get_ui());
      std::vector<Symmetry> group = symmetries_of_shapes(model, pieces);
      for (Symmetry& symmetry : group) symmetry = lengthened(symmetry, *Strip::of(model), board);
      return group;
    }
  }
  const std::vector<Run> runs = fills_frame ? std::vector<Run>() : board.runs();
  const bool has_frame = fills_frame || board.wrap() != Wrap::none;
  std::vector<Cell> hull = has_frame ? corners_of_frame(board, runs) : std::vector<Cell>();
  for (const Run& run : has_frame ? std::span<const Run>() : runs)
    add_ends(run, lattice_of(board).period(), hull);
  std::vector<Symmetry> group;
  for (const Turn& turn : lattice_of(board).turns) {
    if ((board.is_flat() && !turn.keeps_layers()) || !keeps_seams(turn, board)) continue;
    const std::optional<Cell> shift = shift_after(turn, hull);
    if (!shift) continue;
    Symmetry symmetry{turn, *shift, {}};
    if ((has_frame && !keeps_box(symmetry, hull)) || !keeps_cells(symmetry, board, runs)) continue;
    symmetry.pieces = piece_images(turn, pieces);
    if (symmetry.pieces.size() != pieces.size()) continue;
    group.push_back(std::move(symmetry));
  }
  return group;
}

}  // namespace

std::vector<Symmetry> symmetries_of(const Board& board, const Pieces& pieces) {
  std::vector<Symmetry> group = symmetries_of_shapes(board, pieces);
  if (const Restrictions* restrictions = restrictions_of(pieces))
    std::erase_if(group, [&](const Symmetry& each) { return !restrictions->are_kept_by(each); });
  return group;
}

Symmetry lengthened(Symmetry symmetry, const Strip& strip, const Board& board) {
  if (!symmetry.turn.reverses(strip.axis())) return symmetry;
  coordinate(symmetry.shift, strip.axis()) += static_cast<std::int64_t>(
      side_of(board.extent(), strip.axis()) - strip.length() * strip.thickness());
  return symmetry;
}

std::vector<SymmetryClass> conjugacy_classes(const std::vector<Symmetry>& group) {
  std::vector<SymmetryClass> classes;
  for (const Symmetry& symmetry : group) {
    const auto found = std::ranges::find_if(classes, [&](const SymmetryClass& known) {
      return std::ranges::any_of(group, [&](const Symmetry& by) {
        return by.turn.after(symmetry.turn) == known.member.turn.after(by.turn);
      });
    });
    if (found == classes.end()) {
      classes.push_back({symmetry, 1});
    } else {
      ++found->size;
    }
  }
  return classes;
}

Permutation cell_images(const std::vector<Cell>& positions, const Symmetry& symmetry) {
  Permutation images;
  images.reserve(positions.size());
  for (const Cell& cell : positions) {
    const auto image = std::ranges::lower_bound(positions, symmetry(cell));
    images.push_back(static_cast<std::uint32_t>(image - positions.begin()));
  }
  return images;
}

Permutation placement_images(const Cover& cover, const Symmetry& symmetry, const Board& board,
                             const Pieces& pieces) {
  // For each orientation: its anchor, and its image as it is and after a twisted seam.
  struct Images {
    std::size_t anchor;
    std::array<OrientationImage, 2> by_twist;
  };
  const bool twists = is_twisted(board.wrap());
  std::vector<std::vector<Images>> known(pieces.size());
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    const Piece& target = pieces[symmetry.pieces[piece]];
    for (const Shape& shape : pieces[piece].orientations) {
      known[piece].push_back({anchor_of(shape), {image_of(shape, symmetry.turn, target)}});
      if (twists) {
        known[piece].back().by_twist[1] =
            image_of(shape, lattice_of(board).upside_down().after(symmetry.turn), target);
      }
    }
  }
  const auto identity = [&](const Placement& placement) {
    const std::size_t anchor = known[placement.piece][placement.orientation].anchor;
    return std::tuple(cover.cells_of(placement)[anchor], placement.piece, placement.orientation);
  };
  const std::vector<Cell> positions = CellIndex(board).cells();
  const Permutation cells = cell_images(positions, symmetry);
  Permutation images;
  images.reserve(cover.placements.size());
  for (const Placement& placement : cover.placements) {
    const auto& by_twist = known[placement.piece][placement.orientation].by_twist;
    const bool twisted =
        twists &&
        fold(symmetry(unwrapped_cells(cover, placement, positions, pieces)[by_twist[0].new_anchor]),
             board)
            .flipped;
    const auto [orientation, new_anchor] = by_twist[twisted ? 1 : 0];
    const std::tuple wanted(cells[cover.cells_of(placement)[new_anchor]],
                            symmetry.pieces[placement.piece], orientation);
    const auto image = std::ranges::lower_bound(cover.placements, wanted, {}, identity);
    images.push_back(static_cast<std::uint32_t>(image - cover.placements.begin()));
  }
  return images;
}

std::vector<Cell> first_of_each_orbit(std::vector<Cell> positions, const Symmetry& symmetry) {
  std::erase_if(positions, [&](const Cell& cell) {
    Cell image = symmetry(cell);
    while (image > cell) image = symmetry(image);
    return image < cell;
  });
  return positions;
}

Permutation cycle_from(std::uint32_t start, const Permutation& images) {
  Permutation cycle{start};
  while (images[cycle.back()] != start) {
    if (images[cycle.back()] < start) return {};
    cycle.push_back(images[cycle.back()]);
  }
  return cycle;
}

Quotient quotient_of(const Cover& cover, const Permutation& cells, const Permutation& placements,
                     const Permutation& pieces) {
  Cover quotient;
  Permutation orbit_of(cells.size());
  for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
    const Permutation orbit = cycle_from(cell, cells);
    for (const std::uint32_t member : orbit) {
      orbit_of[member] = static_cast<std::uint32_t>(quotient.cells);
    }
    if (!orbit.empty()) ++quotient.cells;
  }
  // Pieces that map to each other are used equally often, so the first of them keeps the tally.
  for (std::uint32_t piece = 0; piece < cover.limits.size(); ++piece) {
    const bool is_first = !cycle_from(piece, pieces).empty();
    quotient.limits.push_back(is_first ? cover.limits[piece] : Copies{});
  }
  Permutation firsts;
  for (std::uint32_t index = 0; index < placements.size(); ++index) {
    Permutation under;
    Permutation used;
    for (const std::uint32_t member : cycle_from(index, placements)) {
      std::ranges::copy(cover.cells_of(cover.placements[member]), std::back_inserter(under));
      used.push_back(cover.placements[member].piece);
    }
    std::ranges::sort(under);
    if (under.empty() || std::ranges::adjacent_find(under) != under.end()) continue;
    for (std::uint32_t& cell : under) cell = orbit_of[cell];
    std::ranges::sort(under);
    under.erase(std::unique(under.begin(), under.end()), under.end());
    const std::uint32_t piece = std::ranges::min(used);
    const auto copies = static_cast<std::uint16_t>(std::ranges::count(used, piece));
    if (copies > cover.limits[piece].most.value_or(copies)) continue;
    quotient.add({.piece = piece, .copies = copies}, under);
    firsts.push_back(index);
  }
  if (cover.weights.size() > 1)
    quotient.weigh(
        [&](std::uint32_t i) { return cover.weight_of(cycle_from(firsts[i], placements)); });
  return {std::move(quotient), std::move(orbit_of), std::move(firsts)};
}

}  // namespace tilecount
