#include "tiling/obstacles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "arith/integers.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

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

// Whether cells that meet at a seam differ in colour.
bool seams_keep_colours(const Board& board) {
  const bool even_rows = board.extent().rows % 2 == 0;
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
  }
  return false;
}

std::optional<std::string> colour_obstacle(const Board& board, const Pieces& pieces) {
  const std::int64_t excess = board.colour_excess();
  const auto is_balanced = [](const Piece& piece) {
    return piece.copies.most == 0 || colour_excess(piece.orientations.front()) == 0;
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

}  // namespace

std::optional<std::string> find_obstacle(const Board& board, const Pieces& pieces) {
  const std::optional<std::string> obstacle = area_obstacle(board.area(), pieces);
  return obstacle ? obstacle : colour_obstacle(board, pieces);
}

}  // namespace tilecount
