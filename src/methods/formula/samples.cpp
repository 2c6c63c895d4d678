// Exactly uniform domino tilings of the two shapes that have bijections: Aztec diamonds by domino
// shuffling (Elkies, Kuperberg, Larsen and Propp), and rectangles by Temperley's bijection with
// spanning trees, which Wilson's algorithm draws.

#include <array>
#include <numbers>

#include "arith/random.hpp"
#include "methods/formula/renewal.hpp"
#include "methods/formula/samples.hpp"
#include "runtime/costs.hpp"

namespace tilecount::formula {
namespace {

using Pair = std::function<void(const Cell&, const Cell&)>;

/// The number of a cell on a board whose rows each are one run.
class Numbering {
 public:
  explicit Numbering(const Board& board) {
    std::int64_t cells = 0;
    for (const Run& run : board.runs()) {
      row_starts_.push_back(cells - run.first.column);
      cells += run.length;
    }
  }

  std::uint32_t operator()(const Cell& cell) const {
    return static_cast<std::uint32_t>(row_starts_[static_cast<std::size_t>(cell.row)] +
                                      cell.column);
  }

 private:
  std::vector<std::int64_t> row_starts_;  // the numbers that cells in column 0 would have
};

// The possible dominoes of a diamond of order n form a square of side 2n, turned by 45 degrees, in
// which each 2x2 block holds the four sides of one square of cells.
void name_domino(std::size_t at, std::size_t order, const Pair& pair) {
  const auto i = static_cast<std::int64_t>(at / (2 * order));
  const auto j = static_cast<std::int64_t>(at % (2 * order));
  const Cell corner{i / 2 + j / 2, static_cast<std::int64_t>(order) - 1 - i / 2 + j / 2};
  const bool is_level = i % 2 == j % 2;
  const Cell first = corner + (is_level ? Cell{i % 2, 0} : Cell{0, j % 2});
  pair(first, first + (is_level ? Cell{0, 1} : Cell{1, 0}));
}

Renewal renewal_for(const Cover& cover, const Board& board, std::size_t order) {
  const Numbering number(board);
  const Lists by_cell = placements_by_cell(cover);
  std::vector<double> logarithms;
  const Pair weigh = [&](const Cell& one, const Cell& other) {
    for (const std::uint32_t index : by_cell[number(one)]) {
      if (cover.cells_of(cover.placements[index])[1] == number(other))
        logarithms.push_back(cover.weight_of(index).bits() * std::numbers::ln2);
    }
  };
  for (std::size_t at = 0; at < 4 * order * order; ++at) name_domino(at, order, weigh);
  return {order, std::move(logarithms)};
}

// For up to 64 blocks of one row, from that column on: a bit that is set for a level pair.
std::uint64_t toss(const Renewal* renewal, std::size_t size, std::size_t row, std::size_t column,
                   Dice& dice) {
  if (renewal == nullptr) return dice.word();
  std::uint64_t coins = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(64, size - column); ++i)
    coins |= std::uint64_t{dice.fraction() < renewal->chance(size, row, column + i)} << i;
  return coins;
}

// The next order adds a border, which shifts the blocks by one. A lone domino then crosses its
// block, a pair vanishes, and an empty block gets a pair at random.
void shuffle(std::size_t order, const Renewal* renewal, Dice& dice, Resources& resources,
             const Pair& pair) {
  const std::size_t side = 2 * order;
  std::vector<std::uint8_t> is_laid(side * side);
  for (std::size_t size = 1; size <= order; ++size) {
    resources.poll();
    for (std::size_t row = order - size; row < order + size; row += 2) {
      std::uint8_t* upper = &is_laid[row * side + order - size];
      std::uint8_t* lower = upper + side;
      std::uint64_t coins = 0;
      for (std::size_t at = 0; at < 2 * size; at += 2, coins >>= 1) {
        if (at % 128 == 0) coins = toss(renewal, size, (row + size - order) / 2, at / 2, dice);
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
    if (is_laid[at] != 0) name_domino(at, order, pair);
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

  void draw(Dice& dice, Resources& resources) {
    for (std::int64_t row = 1; row < rows_; row += 2) {
      resources.poll();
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
  const Board* board = task.instance->dimer_board();
  const std::optional<std::uint64_t> order = board->aztec_order();
  const double area = board->area().get_d();
  Offer result{{.why = order ? "domino shuffling" : "a random spanning tree",
                .seconds = area * (cost::drawn_cell +
                                   cost::shuffled_cell * static_cast<double>(order.value_or(0))),
                .bytes = 200 * area}};
  result.is_final = true;
  std::shared_ptr<Renewal> renewal;
  if (task.is_weighted() && order) {
    const Cover& cover = *task.cover(context);
    if (cover.placements.size() != 4 * *order * *order) return std::nullopt;  // some weigh 0
    renewal = std::make_shared<Renewal>(renewal_for(cover, *board, *order));
    result.plan.why += ", with chances in floating point";
    result.plan.seconds = 4 * result.plan.seconds + cost::renewed_block * renewal->blocks();
    result.plan.bytes += sizeof(double) * renewal->blocks();
  }
  result.distribution.draw = [&task, &context, board, order, renewal](Draws draws,
                                                                      const auto& on_draw) {
    if (renewal) renewal->work_out(context);
    const Cover& cover = *task.cover(context);
    const Numbering number(*board);
    std::vector<std::uint32_t> partners(cover.cells);
    const Pair pair = [&](const Cell& one, const Cell& other) {
      partners[number(one)] = number(other);
      partners[number(other)] = number(one);
    };
    for (std::uint64_t draw = 0; draw < draws.count; ++draw) {
      Dice dice(draws.seed, draw);
      if (order) {
        shuffle(*order, renewal.get(), dice, context, pair);
      } else {
        Temperley(*board, pair).draw(dice, context);
      }
      on_draw(dominoes_of(cover, partners));
    }
  };
  return result;
}

}  // namespace tilecount::formula
