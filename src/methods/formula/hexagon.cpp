// Lozenge tilings of a hexagon with sides a, b and c are the plane partitions in an a x b x c box.
// MacMahon counts them: H(a) H(b) H(c) H(a + b + c) / (H(a + b) H(b + c) H(c + a)), where H(n) is
// 0! 1! ... (n - 1)!. Adding up the exponent of each prime leaves nothing to divide.
//
// They are also the semistandard tableaux of a rectangle, and Krattenthaler (1999) proves the
// hook-content formula for those by a sorting that sends equally many free fillings to each. So
// sorting a random filling draws a tiling exactly uniformly, in time cubic in the side.

#include "methods/formula/hexagon.hpp"

#include <cmath>

#include "arith/random.hpp"
#include "arith/remainders.hpp"
#include "runtime/costs.hpp"

namespace tilecount::formula {
namespace {

using Sides = std::array<std::uint64_t, 3>;

// The factor j occurs n - j times in H(n).
std::int64_t times_in_formula(std::uint64_t j, const Sides& sides) {
  const auto in = [&](std::uint64_t n) { return static_cast<std::int64_t>(n - std::min(n, j)); };
  const auto [a, b, c] = sides;
  return in(a) + in(b) + in(c) + in(a + b + c) - in(a + b) - in(b + c) - in(c + a);
}

Integer by_primes(const Sides& sides, std::uint64_t end, Modulus modulus, Monitor& monitor) {
  std::vector<Integer> factors;
  std::vector<bool> is_composite(end);
  for (std::uint64_t prime = 2; prime < end; ++prime) {
    if (is_composite[prime]) continue;
    monitor.poll();
    std::int64_t exponent = 0;
    for (std::uint64_t step = prime; step < end; step *= prime) {
      for (std::uint64_t j = step; j < end; j += step) {
        is_composite[j] = true;
        exponent += times_in_formula(j, sides);
      }
    }
    factors.push_back(power(to_integer(prime), static_cast<std::uint64_t>(exponent), modulus));
  }
  return product(std::move(factors), modulus);
}

/// Its rows rise weakly, and its columns strictly, with entries from 1 to `most`.
class Tableau {
 public:
  Tableau(std::size_t rows, std::size_t columns, std::size_t most, Dice& dice, Monitor& monitor)
      : stride_(columns + 1), entries_((rows + 1) * stride_, wall) {
    for (std::size_t column = columns; column-- > 0;) {
      monitor.poll();
      for (std::size_t row = rows; row-- > 0;) {
        const auto below_most = static_cast<std::int32_t>(dice.below(most + column - row));
        slide(row * stride_ + column, static_cast<std::int32_t>(most) - below_most);
      }
    }
  }

  [[nodiscard]] std::int32_t at(std::size_t row, std::size_t column) const {
    return entries_[row * stride_ + column];
  }

 private:
  static constexpr std::int32_t wall = 1 << 30;

  // Jeu de taquin, in which what makes way keeps its entry plus its column less its row.
  void slide(std::size_t place, std::int32_t entry) {
    while (entry > entries_[place + 1] || entry >= entries_[place + stride_]) {
      const bool goes_right = entries_[place + 1] + 1 < entries_[place + stride_];
      const std::size_t next = place + (goes_right ? 1 : stride_);
      entries_[place] = entries_[next] + (goes_right ? 1 : -1);
      place = next;
    }
    entries_[place] = entry;
  }

  std::size_t stride_;
  std::vector<std::int32_t> entries_;
};

// From each unit of the top side, a path of lozenges leads down: b times to the right and c times
// to the left. Its row of the tableau says when it goes left. All other lozenges stand upright.
std::vector<std::uint32_t> partners_of(const Tableau& tableau, const Sides& sides,
                                       const Board& board) {
  const auto rows = static_cast<std::int64_t>(board.extent().rows);
  std::vector<std::int64_t> row_starts;  // the number that the row's cell in column 0 would have
  std::int64_t cells = 0;
  for (std::int64_t row = 0; row < rows; ++row) {
    row_starts.push_back(cells - board.span_of_row(row).first_column);
    cells += static_cast<std::int64_t>(board.span_of_row(row).length);
  }
  const auto number = [&](std::int64_t row, std::int64_t column) {
    return static_cast<std::uint32_t>(row_starts[static_cast<std::size_t>(row)] + column);
  };
  constexpr std::uint32_t single = ~0U;
  std::vector<std::uint32_t> partners(static_cast<std::size_t>(cells), single);
  const auto pair = [&](std::uint32_t one, std::uint32_t other) {
    partners[partners[one] = other] = one;
  };
  for (std::size_t path = 0; path < sides[0]; ++path) {
    auto column = static_cast<std::int64_t>(2 * (sides[2] + path));
    for (std::size_t row = 0, lefts = 0; row < board.extent().rows; ++row) {
      const bool goes_left =
          static_cast<std::size_t>(tableau.at(path, lefts)) + lefts == row + path + 1;
      const std::uint32_t cell = number(static_cast<std::int64_t>(row), column);
      pair(cell, goes_left ? cell - 1 : cell + 1);
      lefts += goes_left ? 1 : 0;
      column -= goes_left ? 2 : 0;
    }
  }
  for (std::int64_t row = 0; row + 1 < rows; ++row) {
    const auto [first, length] = board.span_of_row(row);
    for (std::int64_t column = first | 1; column < first + static_cast<std::int64_t>(length);
         column += 2) {
      if (partners[number(row, column)] == single)
        pair(number(row, column), number(row + 1, column - 1));
    }
  }
  return partners;
}

}  // namespace

Offer offer_hexagon(const Task& task) {
  const Sides sides = task.instance->hexagon().value();
  const std::uint64_t end = std::ranges::min(sides) == 0 ? 0 : sides[0] + sides[1] + sides[2];
  double bits = 1;
  for (std::uint64_t j = 2; j < end && !task.modulus; ++j)
    bits += static_cast<double>(times_in_formula(j, sides)) * std::log2(j);
  Offer offer{{.why = "MacMahon's formula counts the lozenge tilings of a hexagon",
               .seconds = cost::sieved_number * static_cast<double>(end) +
                          cost::product_tree_bit * bits * std::log2(bits + 1),
               .bytes = answer_bytes(bits) + 4 * static_cast<double>(end)}};
  offer.answer_bits = bits;
  offer.run = [=, modulus = task.modulus](Context& running) {
    return Counts{reduced(by_primes(sides, end, modulus, running), modulus)};
  };
  return offer;
}

Offer offer_hexagon_samples(const Task& task, Context& context) {
  const Sides sides = task.instance->hexagon().value();
  const double area = task.instance->area.get_d();
  Offer offer{.plan = {.why = "Krattenthaler's sorting of a random tableau",
                       .seconds = area * (cost::drawn_cell +
                                          cost::shuffled_cell *
                                              static_cast<double>(std::min(sides[0], sides[2]))),
                       .bytes = 200 * area},
              .is_final = true};
  offer.distribution.draw = [&task, &context, sides](Draws draws, const auto& on_draw) {
    const Cover& cover = *task.cover(context);
    for (std::uint64_t draw = 0; draw < draws.count; ++draw) {
      Dice dice(draws.seed, draw);
      const Tableau tableau(sides[0], sides[2], sides[0] + sides[1], dice, context);
      on_draw(dominoes_of(cover, partners_of(tableau, sides, *task.dimer_board())));
    }
  };
  return offer;
}

}  // namespace tilecount::formula
