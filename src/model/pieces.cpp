#include "model/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <set>

#include "lattice/seams.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Shape checked_shape(const Tile& tile) {
  if (tile.cells.empty()) bad_input("the tile {} has no cells", tile.name);
  if (tile.copies.most && *tile.copies.most < tile.copies.least) {
    bad_input("the limits {}-{} on {} are reversed; put the smaller first", tile.copies.least,
              *tile.copies.most, tile.name);
  }
  const auto is_far = [&](const Cell& cell) {
    const auto apart = [](std::int64_t a, std::int64_t b) {
      return static_cast<std::uint64_t>(std::max(a, b)) -
             static_cast<std::uint64_t>(std::min(a, b));
    };
    const Cell& first = tile.cells.front();
    return std::max({apart(cell.row, first.row), apart(cell.column, first.column),
                     apart(cell.layer, first.layer)}) >= most_tile_cells;
  };
  if (std::ssize(tile.cells) > most_tile_cells || std::ranges::any_of(tile.cells, is_far)) {
    past_limit("the tile {} is past the limit of {} cells in area or across", tile.name,
               most_tile_cells);
  }
  return to_shape(tile.cells, lattice_of(tile.grid).period());
}

// One cell and two neighbours lie in every way that the grid has, be it by a turn or not.
std::vector<Shape> orientations_on(const Board& board, const Tile& tile, Moves moves) {
  const Shape shape = checked_shape(tile);
  const Lattice& lattice = lattice_of(board);
  const bool is_small = shape.size() <= 2 && is_connected(shape, tile.grid);
  const bool is_at_home = tile.grid == lattice.tiles;
  // Any other pair of squares has a direction, which would be lost.
  const bool fits_any_grid =
      tile.grid == Grid::square && is_small && (shape.size() == 1 || tile.name == "domino");
  if (!is_at_home && !fits_any_grid) {
    if (!lattice.tiles)
      bad_input("the {} grid has no tile {}; its tiles are monomino and domino", lattice.name,
                tile.name);
    bad_input(
        "the tile {} is made of {}, but the board of {}; name other tiles, or another board or "
        "--grid",
        tile.name, lattice_of(tile.grid).cells, lattice.cells);
  }
  if (board.grid() == Grid::ball && extent_of(shape).layers > 1)
    bad_input("the tile {} has layers, but those of a pyramid must be flat", tile.name);
  if (!is_small || board.grid() == Grid::square || (is_at_home && moves == Moves::fixed))
    return orientations(shape, board.grid(), moves, board.is_flat());
  std::vector<Shape> all = polyforms(shape.size(), board.grid(), board.is_flat());
  if (moves == Moves::fixed && shape.size() == 2) all.resize(1);
  return all;
}

// Merges `piece` into the first of `alike` that it is one tile with, if there is one.
bool merge(const Piece& piece, const std::vector<std::size_t>& alike, Pieces& pieces) {
  for (const std::size_t index : alike) {
    Piece& other = pieces[index];
    if (other.copies.limited() != piece.copies.limited()) {
      bad_input("{} and {} are one shape, named both with and without limits; name it once",
                other.name(), piece.name());
    }
    if (piece.copies.limited() && (piece.set == 0 || piece.set != other.set)) continue;
    if (std::ranges::find(other.names, piece.name()) == other.names.end()) {
      other.names.push_back(piece.name());
    }
    return true;
  }
  return false;
}

void require_flippable(const Piece& piece, const Turn& upside_down) {
  for (const Shape& shape : piece.orientations) {
    if (std::ranges::binary_search(piece.orientations, turned(shape, upside_down))) continue;
    bad_input("the seam of this wrap mirrors {}, which its moves do not allow; use --moves free",
              piece.name());
  }
}

}  // namespace

Moves moves_of(const TilingProblem& problem) {
  return problem.moves.value_or(problem.board.is_flat() ? Moves::free : Moves::rotate);
}

Pieces pieces_of(const TilingProblem& problem) {
  Pieces named;
  std::set<Shape> named_singly;
  for (const Tile& tile : problem.tiles) {
    named.push_back({{tile.name},
                     orientations_on(problem.board, tile, moves_of(problem)),
                     tile.copies,
                     tile.set});
    if (tile.set == 0) named_singly.insert(named.back().orientations.front());
  }

  Pieces pieces;
  std::map<Shape, std::vector<std::size_t>> by_shape;
  for (Piece& piece : named) {
    const Shape& shape = piece.orientations.front();
    if (piece.set != 0 && named_singly.contains(shape)) continue;
    std::vector<std::size_t>& alike = by_shape[shape];
    if (merge(piece, alike, pieces)) continue;
    alike.push_back(pieces.size());
    pieces.push_back(std::move(piece));
  }

  if (problem.gaps) {
    if (std::ranges::count(problem.tiles, "gap", &Tile::name) > 0)
      bad_input("with --gaps, no tile may be named gap; rename it");
    const Tile gap{"gap", {Cell{}}};
    pieces.push_back({{gap.name}, orientations_on(problem.board, gap, Moves::free), {}, 0, true});
  }
  if (is_twisted(problem.board.wrap())) {
    for (const Piece& piece : pieces) {
      if (piece.is_usable()) require_flippable(piece, lattice_of(problem.board).upside_down());
    }
  }
  return pieces;
}

std::uint32_t find_piece(const Pieces& pieces, std::string_view name, std::string_view what) {
  const auto plain = [](std::string text) {
    for (char& letter : text)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text == "lozenge" ? "domino" : text;
  };
  const auto is_alike = [&](const std::string& other) {
    return plain(other) == plain(std::string(name));
  };
  std::vector<std::uint32_t> found;
  std::vector<std::string_view> names;
  const bool has_exact_match = std::ranges::any_of(
      pieces, [&](const Piece& piece) { return std::ranges::count(piece.names, name) > 0; });
  for (std::uint32_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    names.push_back(piece.name());
    if (has_exact_match ? std::ranges::count(piece.names, name) > 0
                        : std::ranges::any_of(piece.names, is_alike)) {
      found.push_back(index);
    }
  }
  if (found.empty()) {
    if (is_alike("gap")) bad_input("{}: there are no gaps without --gaps", what);
    bad_input("{}: no tile has that name; the tiles are {}", what, fmt::join(names, ", "));
  }
  if (found.size() > 1) bad_input("{}: several pieces have that name; rename one", what);
  const Piece& piece = pieces[found.front()];
  if (piece.set == 0 && piece.names.size() > 1) {
    bad_input("{}: {} are one tile under these moves; name it once, or use --moves fixed", what,
              fmt::join(piece.names, " and "));
  }
  return found.front();
}

Pieces without_idle_limits(Pieces pieces, const Integer& area) {
  const auto usable = std::ranges::count_if(pieces, &Piece::is_usable);
  for (Piece& piece : pieces) {
    if (!piece.is_usable()) continue;
    if (usable == 1) piece.copies = {};
    if (piece.copies.most && area / piece.size() <= *piece.copies.most) piece.copies.most.reset();
  }
  return pieces;
}

std::vector<Stock> stocks_of(const Pieces& pieces) {
  std::vector<Stock> stocks;
  for (const Piece& piece : pieces)
    stocks.push_back({piece.name(), piece.size(), piece.copies, piece.weight});
  return stocks;
}

std::uint64_t common_divisor_of_areas(const Pieces& pieces) {
  std::uint64_t divisor = 0;
  for (const Piece& piece : pieces) {
    if (piece.is_usable()) divisor = std::gcd(divisor, piece.size());
  }
  return divisor;
}

bool any_limited(const Pieces& pieces) {
  return std::ranges::any_of(
      pieces, [](const Piece& piece) { return piece.copies.limited() && piece.is_usable(); });
}

bool all_connected(const Pieces& pieces, Grid grid) {
  return std::ranges::all_of(
      pieces, [&](const Piece& piece) { return is_connected(piece.orientations.front(), grid); });
}

bool are_dominoes(const Pieces& pieces, Grid grid) {
  std::vector<Shape> shapes;
  for (const Piece& piece : pieces) {
    if (!piece.is_usable()) continue;
    if (piece.copies.limited() || piece.size() != 2) return false;
    shapes.insert(shapes.end(), piece.orientations.begin(), piece.orientations.end());
  }
  std::sort(shapes.begin(), shapes.end());
  return shapes == polyforms(2, grid, true);
}

}  // namespace tilecount
