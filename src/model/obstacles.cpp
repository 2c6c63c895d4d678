// Quick proofs that a board has no tiling: its area is no sum of the tiles' areas, a tile fits
// nowhere, or the tiles cover as many dark cells of a chessboard as light ones and the board does
// not. colourings.cpp has subtler colourings.

#include "model/obstacles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "arith/integers.hpp"
#include "lattice/describe.hpp"
#include "lattice/seams.hpp"
#include "model/lines.hpp"
#include "model/placements.hpp"
#include "model/weighing.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

// Whether cells that meet at a seam differ in colour.
bool seams_keep_colours(const Board& board) {
  const bool even_rows = board.extent().rows % 2 == 0 || board.grid() == Grid::triangle;
  const bool even_columns = board.extent().columns % 2 == 0;
  switch (board.wrap()) {
    case Wrap::none:
      return true;
    case Wrap::cylinder:
      return even_columns;
    case Wrap::torus:
      return even_columns && even_rows;
    case Wrap::moebius:
      return even_columns != even_rows;
    case Wrap::klein:
      return !even_columns && even_rows;
    case Wrap::torus3:
      return even_columns && even_rows && board.extent().layers % 2 == 0;
  }
  return false;
}

std::optional<std::string> chessboard_obstacle(const Board& board, const Pieces& pieces) {
  const std::int64_t excess = board.colour_excess();
  const auto is_balanced = [&](const Piece& piece) {
    return !piece.is_usable() || std::ranges::all_of(piece.orientations, [&](const Shape& shape) {
      return Board::from_cells(shape).set_grid(board.grid()).colour_excess() == 0;
    });
  };
  if (excess == 0 || !seams_keep_colours(board) || !std::ranges::all_of(pieces, is_balanced)) {
    return std::nullopt;
  }
  const Integer dark = (board.area() + static_cast<long>(excess)) / 2;
  return fmt::format(
      "coloured like a chessboard it has {} of one colour and {} of the other, but each tile "
      "covers as many of both",
      counted(dark, "cell"), Integer(board.area() - dark).get_str());
}

bool is_too_large(const Piece& piece, const Board& board) {
  return std::ranges::none_of(piece.orientations,
                              [&](const Shape& shape) { return fits_extent(shape, board); });
}

std::optional<std::string> size_obstacle(const Board& board, const Pieces& pieces) {
  std::vector<std::string_view> too_large;
  for (const Piece& piece : pieces) {
    if (!piece.is_usable() || !is_too_large(piece, board)) continue;
    if (piece.copies.least > 0) return fmt::format("the tile {} fits nowhere", piece.name());
    too_large.push_back(piece.name());
  }
  if (std::ssize(too_large) < std::ranges::count_if(pieces, &Piece::is_usable)) return std::nullopt;
  return too_large.size() == 1 ? fmt::format("the tile {} fits nowhere", too_large.front())
                               : "each of the tiles fits nowhere";
}

bool lacks_mirror_image(const Piece& piece, const Pieces& pieces, const Lattice& lattice) {
  const Shape image = turned(piece.orientations.front(), lattice.upside_down());
  const auto has_image = [&](const Piece& other) {
    return other.is_usable() && std::ranges::binary_search(other.orientations, image);
  };
  return piece.is_usable() && std::ranges::none_of(pieces, has_image);
}

}  // namespace

std::optional<std::string> area_obstacle(const Integer& area, const Pieces& pieces) {
  Integer least = 0;
  Integer most = 0;
  bool bounded = true;
  std::uint64_t step = 0;
  for (const Piece& piece : pieces) {
    least += to_integer(piece.copies.least) * piece.size();
    most += to_integer(piece.copies.most.value_or(0)) * piece.size();
    bounded = bounded && piece.copies.most;
    if (piece.copies.most != piece.copies.least) step = std::gcd(step, piece.size());
  }
  const auto but = [&](const std::string& tiles_cover) {
    return fmt::format("it has {}, but the tiles cover {}", counted(area, "cell"), tiles_cover);
  };
  if (least > area) return but((step == 0 ? "" : "at least ") + least.get_str());
  if (bounded && most < area) return but((step == 0 ? "" : "at most ") + most.get_str());
  if (step == 0 || residue(area - least, step) == 0) return std::nullopt;
  if (least == 0) return but(step == 2 ? "an even number" : fmt::format("a multiple of {}", step));
  return but(fmt::format("{} plus a multiple of {}", least.get_str(), step));
}

std::optional<std::string> find_obstacle(const Board& board, const Pieces& pieces) {
  if (auto obstacle = area_obstacle(board.area(), pieces)) return obstacle;
  if (board.area() == 0) return std::nullopt;
  if (auto obstacle = size_obstacle(board, pieces)) return obstacle;
  return chessboard_obstacle(board, pieces);
}

std::string why_none_was_found(const TilingProblem& problem) {
  if (problem.lines) return "no choice of edges makes one";
  if (has_restrictions(problem) && !has_rules(problem))
    return problem.given.empty() ? "no choice of tiles matches its colours"
                                 : "no choice of tiles covers what the givens leave";
  if (!has_rules(problem)) return "no choice of tiles covers it";
  return problem.rules.given.empty() ? "each way to fill it breaks one"
                                     : "each way to fill it breaks one, or a given";
}

std::vector<std::string> notes_on_none(const TilingProblem& problem, const std::string& why) {
  std::vector<std::string> notes;
  std::string way = problem.board.exact_cover() != nullptr ? "solution" : "tiling";
  if (has_rules(problem)) way = "way that obeys the rules";
  if (problem.lines) way = describe(*problem.lines);
  if (has_a_weight_of_zero(problem)) {
    way = fmt::format("{}{} once the {} of weight 0 are left out",
                      problem.most || problem.fewest ? "best " : "", problem.lines ? way : "tiling",
                      problem.lines ? "edges" : "placements");
  }
  if (!why.empty())
    notes.push_back(fmt::format("{} has no {}: {}", describe(problem.board), way, why));
  if (problem.board.cell_names() != nullptr || problem.lines) return notes;
  const Pieces pieces = pieces_of(problem);
  if (area_obstacle(problem.board.area(), pieces)) return notes;
  std::vector<std::string_view> one_sided;
  for (const Piece& piece : pieces) {
    if (std::ranges::none_of(problem.tiles,
                             [](const Tile& tile) { return tile.moves.has_value(); }) &&
        lacks_mirror_image(piece, pieces, lattice_of(problem.board)))
      one_sided.push_back(piece.name());
    if (why.empty() && piece.is_usable() && is_too_large(piece, problem.board)) {
      notes.push_back(
          fmt::format("the tile {} fits nowhere on {}", piece.name(), describe(problem.board)));
    }
  }
  if (!one_sided.empty()) {
    notes.push_back(fmt::format(
        "--moves {} left out the mirror images of {}; --moves free allows them",
        moves_of(problem) == Moves::fixed ? "fixed" : "rotate", fmt::join(one_sided, ", ")));
  }
  return notes;
}

}  // namespace tilecount
