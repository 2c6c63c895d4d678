#include "model/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <set>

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
  return to_shape(tile.cells);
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

void require_flippable(const Piece& piece) {
  for (const Shape& shape : piece.orientations) {
    if (std::ranges::binary_search(piece.orientations, upside_down(shape))) continue;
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
                     orientations(checked_shape(tile), moves_of(problem), problem.board.is_flat()),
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

  if (problem.board.wrap() == Wrap::moebius || problem.board.wrap() == Wrap::klein) {
    for (const Piece& piece : pieces) {
      if (piece.is_usable()) require_flippable(piece);
    }
  }
  return pieces;
}

std::uint32_t find_piece(const Pieces& pieces, std::string_view name) {
  const auto same_but_for_case = [&](const std::string& other) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(name, other, {}, lower, lower);
  };
  std::vector<std::uint32_t> found;
  std::vector<std::string_view> names;
  const bool has_exact_match = std::ranges::any_of(
      pieces, [&](const Piece& piece) { return std::ranges::count(piece.names, name) > 0; });
  for (std::uint32_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    names.push_back(piece.name());
    if (has_exact_match ? std::ranges::count(piece.names, name) > 0
                        : std::ranges::any_of(piece.names, same_but_for_case)) {
      found.push_back(index);
    }
  }
  if (found.empty()) {
    bad_input("--by {}: no tile has that name; the tiles are {}", name, fmt::join(names, ", "));
  }
  if (found.size() > 1) bad_input("--by {}: several pieces have that name; rename one", name);
  const Piece& piece = pieces[found.front()];
  if (piece.set == 0 && piece.names.size() > 1) {
    bad_input("--by {}: {} are one tile under these moves; name it once, or use --moves fixed",
              name, fmt::join(piece.names, " and "));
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
  for (const Piece& piece : pieces) stocks.push_back({piece.name(), piece.size(), piece.copies});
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

bool all_connected(const Pieces& pieces) {
  return std::ranges::all_of(
      pieces, [](const Piece& piece) { return is_connected(piece.orientations.front()); });
}

bool are_dominoes(const Pieces& pieces) {
  std::vector<Shape> shapes;
  for (const Piece& piece : pieces) {
    if (!piece.is_usable()) continue;
    if (piece.copies.limited() || piece.size() != 2) return false;
    shapes.insert(shapes.end(), piece.orientations.begin(), piece.orientations.end());
  }
  std::sort(shapes.begin(), shapes.end());
  return shapes == std::vector<Shape>{{{0, 0}, {0, 1}}, {{0, 0}, {1, 0}}};
}

}  // namespace tilecount
