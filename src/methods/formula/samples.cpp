// Exactly uniform domino tilings of the two shapes that have bijections: Aztec diamonds by domino
// shuffling (Elkies, Kuperberg, Larsen and Propp), and rectangles by Temperley's bijection with
// spanning trees, which Wilson's algorithm draws.

#include <array>

#include "arith/random.hpp"
#include "methods/formula/samples.hpp"
#include "runtime/costs.hpp"

namespace tilecount::formula {
namespace {

using Pair = std::function<void(const Cell&, const Cell&)>;

// The possible dominoes of a diamond of order n form a square of side 2n, turned by 45 degrees, in
// which each 2x2 block holds the four sides of one square of cells. The next order adds a border,
// which shifts the blocks by one. A lone domino then crosses its block, a pair vanishes, and an
// empty block gets a pair at random.
void shuffle(std::size_t order, Dice& dice, Context& context, const Pair& pair) {
  const std::size_t side = 2 * order;
  std::vector<std::uint8_t> is_laid(side * side);
  for (std::size_t size = 1; size <= order; ++size) {
    context.poll();
    for (std::size_t row = order - size; row < order + size; row += 2) {
      std::uint8_t* upper = &is_laid[row * side + order - size];
      std::uint8_t* lower = upper + side;
      std::uint64_t coins = 0;
      for (std::size_t at = 0; at < 2 * size; at += 2, coins >>= 1) {
        if (at % 128 == 0) coins = dice.word();
        const int count = upper[at] + upper[at + 1] + lower[at] + lower[at + 1];
        const auto level = static_cast<std::uint8_t>(count == 0 ? coins & 1 : 0);
        const auto upright = static_cast<std::uint8_t>(count == 0 ? ~coins & 1 : 0);
        const std::uint8_t is_lone = count & 1;
        const std::array old{upper[at], upper[at + 1], lower[at], lower[at + 1]};
        upper[at] = level | (old[3] & is_lone);
        upper[at + 1] = upright | (old[2] & is_lone);
        lower[at] = upright | (old[1] & is_lone);
        lower[at + 1] = level | (old[0] & is_lone);
      }
    }
  }
  for (std::size_t at = 0; at < is_laid.size(); ++at) {
    if (is_laid[at] == 0) continue;
    const auto i = static_cast<std::int64_t>(at / side);
    const auto j = static_cast<std::int64_t>(at % side);
    const Cell corner{i / 2 + j / 2, static_cast<std::int64_t>(order) - 1 - i / 2 + j / 2};
    const bool is_level = i % 2 == j % 2;
    const Cell first = corner + (is_level ? Cell{i % 2, 0} : Cell{0, j % 2});
    pair(first, first + (is_level ? Cell{0, 1} : Cell{1, 0}));
  }
}

// Each cell in an odd row and column lays its domino towards its parent in a random tree, whose
// root is off the board. That forces the dominoes of the cells in even rows and columns.
class Temperley {
 public:
  Temperley(const Board& board, const Pair& pair)
      : rows_(static_cast<std::int64_t>(board.extent().rows)),
        columns_(static_cast<std::int64_t>(board.extent().columns)),
        pair_(pair),
        is_covered_(board.extent().rows * board.extent().columns),
        heading_(is_covered_.size()) {}

  void draw(Dice& dice, Context& context) {
    for (std::int64_t row = 1; row < rows_; row += 2) {
      context.poll();
      for (std::int64_t column = 1; column < columns_; column += 2) join_tree({row, column}, dice);
    }
    for (std::int64_t row = 0; row < rows_; ++row) {
      for (std::int64_t column = 1 - row % 2; column < columns_; column += 2) force({row, column});
    }
  }

 private:
  static constexpr std::array<Cell, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

  [[nodiscard]] bool is_inside(const Cell& cell) const {
    return cell.row >= 0 && cell.column >= 0 && cell.row < rows_ && cell.column < columns_;
  }
  [[nodiscard]] std::size_t number(const Cell& cell) const {
    return static_cast<std::size_t>(cell.row * columns_ + cell.column);
  }
  [[nodiscard]] bool is_free(const Cell& cell) const {
    return is_inside(cell) && !is_covered_[number(cell)];
  }

  void lay(const Cell& one, const Cell& other) {
    is_covered_[number(one)] = is_covered_[number(other)] = true;
    pair_(one, other);
  }

  // Keeping only the last step out of each cell erases the loops of the walk.
  void join_tree(const Cell& start, Dice& dice) {
    for (Cell at = start; is_free(at);) {
      const std::uint8_t heading = heading_[number(at)] = dice.word() & 3;
      if (is_inside(at + steps[heading])) at = at + steps[heading] + steps[heading];
    }
    for (Cell at = start; is_free(at);) {
      const Cell& step = steps[heading_[number(at)]];
      lay(at, at + step);
      at = at + step + step;
    }
  }

  void force(const Cell& start) {
    for (std::vector pending{start}; !pending.empty();) {
      const Cell link = pending.back();
      pending.pop_back();
      const Cell& step = steps[link.row % 2 == 0 ? 0 : 1];
      if (!is_free(link) || is_free(link + step) == is_free(link - step)) continue;
      const Cell end = is_free(link + step) ? link + step : link - step;
      lay(link, end);
      for (const Cell& onwards : steps) pending.push_back(end + onwards);
    }
  }

  std::int64_t rows_;
  std::int64_t columns_;
  const Pair& pair_;
  std::vector<bool> is_covered_;
  std::vector<std::uint8_t> heading_;
};

}  // namespace

std::optional<Offer> offer_samples(const Task& task, Context& context) {
  const Board* board = task.domino_board();
  const std::optional<std::uint64_t> order = board->aztec_order();
  const double area = board->area().get_d();
  Offer result{{.why = order ? "domino shuffling" : "a random spanning tree",
                .seconds = area * (cost::drawn_cell +
                                   cost::shuffled_cell * static_cast<double>(order.value_or(0))),
                .bytes = 200 * area}};
  result.is_final = true;
  result.distribution.draw = [&task, &context, board, order](Draws draws, const auto& on_draw) {
    const Cover& cover = *task.cover(context);
    // Each row is one run. This is the number that its cell in column 0 would have.
    std::vector<std::int64_t> row_starts;
    std::int64_t cells = 0;
    for (const Run& run : board->runs()) {
      row_starts.push_back(cells - run.first.column);
      cells += run.length;
    }
    const auto number = [&](const Cell& cell) {
      return static_cast<std::uint32_t>(row_starts[static_cast<std::size_t>(cell.row)] +
                                        cell.column);
    };
    std::vector<std::uint32_t> partners(cover.cells);
    const Pair pair = [&](const Cell& one, const Cell& other) {
      partners[number(one)] = number(other);
      partners[number(other)] = number(one);
    };
    for (std::uint64_t draw = 0; draw < draws.count; ++draw) {
      Dice dice(draws.seed, draw);
      if (order) {
        shuffle(*order, dice, context, pair);
      } else {
        Temperley(*board, pair).draw(dice, context);
      }
      on_draw(dominoes_of(cover, partners));
    }
  };
  return result;
}

}  // namespace tilecount::formula
