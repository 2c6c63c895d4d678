// Proofs by colouring (Golomb, "Polyominoes"). Make every m-th row, column or diagonal dark.
// Wherever a piece lies, it covers one of a few numbers of dark cells. So the tiles that make up
// the board's area cover a number that is known modulo something, and lies between two bounds. If
// the board has another number, it has no tiling.

#include "model/colourings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "arith/integers.hpp"
#include "lattice/seams.hpp"
#include "runtime/units.hpp"

namespace tilecount {
namespace {

/// A cell's colour is the dot product of its position with `normal`, modulo `period`.
struct Stripes {
  Cell normal;
  const char* line;
  std::int64_t period = 2;

  [[nodiscard]] std::size_t colour_of(const Cell& cell) const {
    const std::int64_t sum = normal.row * (cell.row % period) +
                             normal.column * (cell.column % period) +
                             normal.layer * (cell.layer % period);
    return static_cast<std::size_t>((sum % period + period) % period);
  }
};

constexpr std::array<Stripes, 8> all_stripes{{{{1, 1, 1}, "diagonal"},
                                              {{1, 0, 0}, "row"},
                                              {{0, 1, 0}, "column"},
                                              {{1, -1, 1}, "antidiagonal"},
                                              {{0, 0, 1}, "layer"},
                                              {{1, 1, 0}, "diagonal, alike in all layers,"},
                                              {{1, 0, 1}, "diagonal, alike in all columns,"},
                                              {{0, 1, 1}, "diagonal, alike in all rows,"}}};

bool crosses_seams(const Stripes& stripes, const Board& board) {
  const auto fits = [&](std::int64_t slope, std::uint64_t side) {
    return slope == 0 || side % static_cast<std::uint64_t>(stripes.period) == 0;
  };
  const Wrap wrap = board.wrap();
  return (!is_twisted(wrap) || stripes.normal.row == 0) &&
         std::ranges::all_of(std::array{0U, 1U, 2U}, [&](std::size_t axis) {
           return !joins(wrap, axis) ||
                  fits(coordinate_of(stripes.normal, axis), side_of(board.extent(), axis));
         });
}

// The cells of each colour in a box with this corner.
void add_box(std::vector<Integer>& cells, const Stripes& stripes, const Cell& corner,
             const Extent& sides) {
  const auto period = static_cast<std::uint64_t>(stripes.period);
  const auto times = [&](std::uint64_t side, std::uint64_t rest) {
    return to_integer(side / period + (rest < side % period ? 1 : 0));
  };
  for (std::uint64_t row = 0; row < std::min(period, sides.rows); ++row) {
    for (std::uint64_t column = 0; column < std::min(period, sides.columns); ++column) {
      for (std::uint64_t layer = 0; layer < std::min(period, sides.layers); ++layer) {
        const Cell step{static_cast<std::int64_t>(row), static_cast<std::int64_t>(column),
                        static_cast<std::int64_t>(layer)};
        cells[stripes.colour_of(corner + step)] +=
            times(sides.rows, row) * times(sides.columns, column) * times(sides.layers, layer);
      }
    }
  }
}

std::vector<Integer> cells_by_colour(const Stripes& stripes, const Board& board) {
  std::vector<Integer> cells(static_cast<std::size_t>(stripes.period));
  if (const std::optional<std::vector<Cell>> blocked = board.blocked_in_box()) {
    add_box(cells, stripes, {}, board.extent());
    for (const Cell& cell : *blocked) --cells[stripes.colour_of(cell)];
    return cells;
  }
  for (const Run& run : board.runs())
    add_box(cells, stripes, run.first, {1, static_cast<std::uint64_t>(run.length), 1});
  return cells;
}

// How many dark cells a piece may cover.
std::set<std::int64_t> dark_cells_of(const Piece& piece, const Stripes& stripes) {
  std::set<std::int64_t> numbers;
  std::vector<std::int64_t> by_colour;
  for (const Shape& shape : piece.orientations) {
    by_colour.assign(static_cast<std::size_t>(stripes.period), 0);
    for (const Cell& cell : shape) ++by_colour[stripes.colour_of(cell)];
    numbers.insert(by_colour.begin(), by_colour.end());
  }
  return numbers;
}

/// The numbers of dark cells that tiles of a given area can cover.
class Reach {
 public:
  Reach(const Integer& area, const Pieces& pieces, const Stripes& stripes) {
    Integer rest = area;  // for the copies that are not certain
    Fraction least_share = 1;
    Fraction most_share = 0;
    for (const Piece& piece : pieces) {
      if (!piece.is_usable()) continue;
      const std::set<std::int64_t> dark = dark_cells_of(piece, stripes);
      const Integer copies = to_integer(piece.copies.least);
      const auto size = static_cast<std::int64_t>(piece.size());
      rest -= copies * size;
      least_ += copies * *dark.begin();
      most_ += copies * *dark.rbegin();
      for (const std::int64_t number : dark) modulus_ = std::gcd(modulus_, number - *dark.begin());
      if (piece.copies.most == piece.copies.least) continue;
      add_optional_copy(size, *dark.begin());
      least_share = std::min(least_share, fraction(*dark.begin(), size));
      most_share = std::max(most_share, fraction(*dark.rbegin(), size));
    }
    some_ = least_ + (area_step_ == 0 ? Integer(0) : Integer(rest / area_step_ * dark_step_));
    least_ += (rest * least_share.get_num() + least_share.get_den() - 1) / least_share.get_den();
    most_ += rest * most_share.get_num() / most_share.get_den();
  }

  /// What the tiles cover instead; empty if this may be it.
  [[nodiscard]] std::string instead_of(const Integer& dark) const {
    const auto bound = [&](const char* side, const Integer& number) {
      return (least_ == most_ ? "" : side) + number.get_str();
    };
    if (dark < least_) return bound("at least ", least_);
    if (dark > most_) return bound("at most ", most_);
    if (modulus_ == 0) return dark == some_ ? "" : some_.get_str();
    const auto modulus = static_cast<std::uint64_t>(modulus_);
    const std::uint64_t rest = residue(some_, modulus);
    if (residue(dark, modulus) == rest) return "";
    if (modulus == 2) return rest == 0 ? "an even number" : "an odd number";
    return fmt::format("{}a multiple of {}", rest == 0 ? "" : fmt::format("{} plus ", rest),
                       modulus);
  }

 private:
  // Euclid's algorithm on the areas leaves a change in dark cells alone, which joins the modulus.
  void add_optional_copy(std::int64_t area, std::int64_t dark) {
    while (area != 0) {
      const std::int64_t times = area_step_ / area;
      area_step_ = std::exchange(area, area_step_ - times * area);
      dark_step_ = std::exchange(dark, dark_step_ - times * dark);
    }
    modulus_ = std::gcd(modulus_, dark);
    if (modulus_ != 0) dark_step_ %= modulus_;
  }

  Integer least_;
  Integer most_;
  Integer some_;  // all that they can cover differ from it by multiples of the modulus
  std::int64_t modulus_ = 0;
  std::int64_t area_step_ = 0;
  std::int64_t dark_step_ = 0;
};

std::string described(const Stripes& stripes, std::size_t colour) {
  if (stripes.period == 2 && stripes.normal == all_stripes.front().normal)
    return "coloured like a chessboard";
  return fmt::format("with one {} in {} dark, starting from number {},", stripes.line,
                     stripes.period, colour + 1);
}

// A period longer than any piece seldom proves more.
std::int64_t longest_period(const Pieces& pieces) {
  constexpr std::int64_t most = 16;
  std::int64_t longest = 2;
  for (const Piece& piece : pieces) {
    for (const Cell& cell : piece.orientations.front())
      longest = std::max({longest, cell.row + 1, cell.column + 1, cell.layer + 1});
  }
  return std::min(longest, most);
}

}  // namespace

std::optional<std::string> colouring_obstacle(const Board& board, const Pieces& pieces) {
  constexpr std::uint64_t most_to_colour = 100'000;
  std::uint64_t cells_of_pieces = 0;
  for (const Piece& piece : pieces) cells_of_pieces += piece.size() * piece.orientations.size();
  const Integer area = board.area();
  if (board.grid() != Grid::square || are_dominoes(pieces) || cells_of_pieces > most_to_colour ||
      (area > most_to_colour && !board.blocked_in_box()))
    return std::nullopt;
  for (std::int64_t period = 2; period <= longest_period(pieces); ++period) {
    for (Stripes stripes : std::span(all_stripes).first(board.is_flat() ? 4 : all_stripes.size())) {
      stripes.period = period;
      if (!crosses_seams(stripes, board)) continue;
      const Reach reach(area, pieces, stripes);
      const std::vector<Integer> cells = cells_by_colour(stripes, board);
      for (std::size_t colour = 0; colour < cells.size(); ++colour) {
        const std::string covered = reach.instead_of(cells[colour]);
        if (covered.empty()) continue;
        return fmt::format("{} it has {}, but the tiles would cover {}", described(stripes, colour),
                           counted(cells[colour], "dark cell"), covered);
      }
    }
  }
  return std::nullopt;
}

}  // namespace tilecount
