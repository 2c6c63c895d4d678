// A domino's probability is its entry of Kasteleyn's matrix times that of the inverse (Kenyon).
// Floating point loses all digits of the inverse where regions freeze, so it is found modulo
// primes, and each probability comes out as a whole number of tilings. Putting one tiling on the
// diagonal makes every principal minor the count of a board that can be tiled, so no pivot is 0.

#include "methods/determinant/distribution.hpp"

#include <algorithm>
#include <deque>

#include "arith/random.hpp"
#include "arith/remainders.hpp"
#include "instance/sweep_order.hpp"
#include "methods/determinant/band_inverse.hpp"
#include "methods/determinant/matching.hpp"
#include "runtime/costs.hpp"

namespace tilecount::determinant {
namespace {

constexpr int word_prime_bits = 62;

enum class Purpose { samples, odds };

BandMatrix matrix_of(const Cover& cover, const Graph& graph,
                     const std::vector<std::uint32_t>& partners, const SweepOrder& order) {
  BandMatrix matrix;
  std::vector<std::uint32_t> index(cover.cells);
  for (const std::uint32_t cell : order.cells) {
    if (!graph.is_white(cell)) continue;
    matrix.first.push_back(index[cell] = index[partners[cell]] =
                               static_cast<std::uint32_t>(matrix.first.size()));
  }
  matrix.rows.resize(matrix.first.size());
  for (std::uint32_t placement = 0; placement < cover.placements.size(); ++placement) {
    const auto cells = cover.cells_of(cover.placements[placement]);
    const bool starts_white = graph.is_white(cells[0]);
    const std::uint32_t row = index[cells[starts_white ? 0 : 1]];
    const std::uint32_t column = index[cells[starts_white ? 1 : 0]];
    const int sign = graph.down(cells[0]) == cells[1] ? graph.sign_below(cells[0]) : 1;
    matrix.rows[row].push_back({column, sign, placement});
    std::uint32_t& first = matrix.first[std::max(row, column)];
    first = std::min({first, row, column});
  }
  for (std::size_t t = matrix.first.size(); t-- > 0;) {
    if (t + 1 < matrix.first.size())
      matrix.first[t] = std::min(matrix.first[t], matrix.first[t + 1]);
    matrix.band = std::max(matrix.band, t - matrix.first[t]);
  }
  return matrix;
}

/// Chinese remaindering, many times over the same primes, to the value nearest 0. The last prime
/// is a spare.
class Remainders {
 public:
  explicit Remainders(std::span<const std::uint64_t> primes) {
    for (const std::uint64_t prime : primes) product_ *= to_integer(prime);
    for (const std::uint64_t prime : primes) {
      const Integer others = product_ / to_integer(prime);
      basis_.emplace_back(others * to_integer(inverse_modulo(residue(others, prime), prime)));
    }
    bound_ = product_ / to_integer(primes.back()) / 2 + 1;
  }

  template <class Residue>
  [[nodiscard]] Integer size_of(const Residue& residue_modulo) const {
    Integer sum;
    for (std::size_t i = 0; i < basis_.size(); ++i) {
      mpz_addmul_ui(sum.get_mpz_t(), basis_[i].get_mpz_t(), residue_modulo(i));
    }
    sum %= product_;
    Integer size = std::min(sum, Integer(product_ - sum));
    require_below(size, bound_);
    return size;
  }

 private:
  Integer product_ = 1;
  Integer bound_;
  std::vector<Integer> basis_;
};

PlacementOdds odds_of(const BandMatrix& matrix, std::size_t placements,
                      const std::vector<std::uint64_t>& primes, Resources& resources) {
  // Each entry can be read once the later of its row and column is in the window.
  std::vector<std::vector<std::pair<std::size_t, BandMatrix::Entry>>> due(matrix.rows.size());
  for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
    for (const BandMatrix::Entry& entry : matrix.rows[row]) {
      due[std::max<std::size_t>(row, entry.column)].emplace_back(row, entry);
    }
  }
  const Buffer<std::uint64_t> residues(resources, (placements + 1) * primes.size());
  resources.parallel_for(primes.size(), [&](std::size_t i, unsigned) {
    const BandFactors factors(matrix, primes[i], resources);
    InverseWindow window(factors);
    for (std::size_t t = 0; t < due.size(); ++t) {
      window.extend_to(t);
      for (const auto& [row, entry] : due[t]) {
        residues[entry.placement * primes.size() + i] = factors.ring.value_of(
            factors.ring.multiply(factors.determinant, window.at(entry.column, row)));
      }
      window.forget_old_lines();
      resources.advance(1 / static_cast<double>(due.size() * primes.size()));
    }
    residues[placements * primes.size() + i] = factors.ring.value_of(factors.determinant);
  });
  const Remainders remainders(primes);
  PlacementOdds odds{0, std::vector<Integer>(placements + 1)};
  resources.parallel_for(placements + 1, [&](std::size_t placement, unsigned) {
    odds.ways[placement] =
        remainders.size_of([&](std::size_t i) { return residues[placement * primes.size() + i]; });
  });
  odds.total = odds.ways.back();
  odds.ways.pop_back();
  return odds;
}

/// Lays a domino on each white cell in turn, by the exact number of tilings that each choice
/// leaves.
class Sampler {
 public:
  Sampler(const BandMatrix& matrix, const std::vector<std::uint64_t>& primes, Resources& resources)
      : matrix_(matrix), resources_(resources), primes_(primes), factors_(primes.size()) {
    resources.parallel_for(primes.size(), [&](std::size_t i, unsigned) {
      factors_[i] = std::make_unique<BandFactors>(matrix, primes[i], resources);
    });
  }

  Choices draw(Dice& dice, double share) {
    std::vector<InverseWindow> windows;
    std::vector<std::uint64_t> left;  // the determinant of the rest, up to sign
    for (const auto& factors : factors_) {
      windows.emplace_back(*factors);
      left.push_back(factors->determinant);
    }
    Remainders remainders(primes_);
    const auto size_of = [&](const auto& value) {
      return remainders.size_of(
          [&](std::size_t i) { return factors_[i]->ring.value_of(value(i)); });
    };
    Integer ticket = dice.below(size_of([&](std::size_t i) { return left[i]; }));
    Choices choices;
    const BandMatrix::Entry* chosen = nullptr;
    for (std::size_t row = 0; row < matrix_.rows.size(); ++row) {
      const std::vector<BandMatrix::Entry>& entries = matrix_.rows[row];
      const std::size_t last = std::ranges::max(entries, {}, &BandMatrix::Entry::column).column;
      // As the tilings left grow fewer, so do the primes that they need.
      const std::size_t needed = row % 64 == 1
                                     ? primes_above(size_of([&](std::size_t i) { return left[i]; }))
                                     : left.size();
      if (needed < left.size()) {
        left.resize(needed);
        remainders = Remainders(std::span(primes_).first(needed));
      }
      for_each_prime(left.size(), [&](std::size_t i) {
        if (row > 0) windows[i].strike(chosen->column, row - 1);
        windows[i].extend_to(last);
      });
      const auto left_after = [&](std::size_t i) {
        return factors_[i]->ring.multiply(left[i], windows[i].at(chosen->column, row));
      };
      for (chosen = entries.data(); chosen != &entries.back(); ++chosen) {
        const Integer ways = size_of(left_after);
        if (ticket < ways) break;
        ticket -= ways;
      }
      for (std::size_t i = 0; i < left.size(); ++i) left[i] = left_after(i);
      choices.push_back(chosen->placement);
      resources_.advance(share / static_cast<double>(matrix_.rows.size()));
    }
    return choices;
  }

 private:
  [[nodiscard]] std::size_t primes_above(const Integer& count) const {
    std::size_t needed = 0;
    for (Integer product = 1; product <= 2 * count; ++needed)
      product *= to_integer(primes_[needed]);
    return needed + 1;  // with a spare
  }

  void for_each_prime(std::size_t primes, const std::function<void(std::size_t)>& action) {
    constexpr std::size_t work_worth_sharing = 20'000;
    if (primes * matrix_.band * matrix_.band > work_worth_sharing) {
      return resources_.parallel_for(primes, [&](std::size_t i, unsigned) { action(i); });
    }
    for (std::size_t i = 0; i < primes; ++i) action(i);
  }

  const BandMatrix& matrix_;
  Resources& resources_;
  std::vector<std::uint64_t> primes_;
  std::vector<std::unique_ptr<BandFactors>> factors_;
};

// The results are whole numbers, and so the same for any primes that let the work finish.
void with_lucky_primes(double bits, int prime_bits, Resources& resources,
                       const std::function<void(const std::vector<std::uint64_t>&)>& work) {
  for (std::vector<std::uint64_t> unlucky;;) {
    std::vector<std::uint64_t> primes = primes_and_spare(
        bits + 1 + prime_bits * static_cast<double>(unlucky.size()), prime_bits, resources);
    std::erase_if(primes,
                  [&](std::uint64_t prime) { return std::ranges::count(unlucky, prime) > 0; });
    try {
      return work(primes);
    } catch (const UnluckyPrime& failure) {
      unlucky.push_back(failure.prime);
    }
  }
}

Offer offer_for(Purpose purpose, int prime_bits, const Task& task, Resources& resources) {
  const Cover& cover = *task.cover(resources);
  const Graph graph(task.domino_board()->runs(), false);
  const std::optional<std::vector<std::uint32_t>> partners = find_tiling(graph, resources);
  Offer result{
      .plan = {.why = "the inverse of Kasteleyn's matrix, modulo many primes"},
      .distribution = {[](Draws, const auto&) {}, [](Precision) { return PlacementOdds{}; }},
      .is_final = true};
  if (!partners) return result;
  const auto by = [&](std::string_view name) {
    return matrix_of(cover, graph, *partners, task.instance->order(name, 0).value());
  };
  const auto matrix = std::make_shared<const BandMatrix>(
      std::ranges::min({by("rows"), by("columns")}, {}, &BandMatrix::band));
  const double bits = count_bits_bound(cover);
  const double primes = bits / prime_bits + 1;
  const auto size = static_cast<double>(matrix->rows.size());
  const auto band = static_cast<double>(matrix->band);
  result.plan.width = matrix->band;
  result.plan.seconds =
      primes * size *
      (cost::band_entry * band * band + cost::band_row + cost::remainder_limb * primes) /
      resources.threads();
  result.plan.bytes =
      8 * primes * primes +
      16 * size * band * (purpose == Purpose::samples ? primes : resources.threads()) +
      (purpose == Purpose::odds ? 64 * size * primes : 0);
  // Its samples are exact, and so are preferred to quicker ones for as long as they are in reach.
  constexpr double most_bytes_for_samples = 5e9;
  result.is_final = purpose == Purpose::samples && result.plan.bytes <= most_bytes_for_samples;
  // Past that it has rivals, and the winner may not depend on the threads.
  if (purpose == Purpose::samples && !result.is_final) result.plan.seconds *= resources.threads();
  result.has_sound_estimate = true;
  result.distribution.draw = [=, &resources](Draws draws, const auto& on_draw) {
    std::uint64_t draw = 0;
    with_lucky_primes(bits, prime_bits, resources, [&](const std::vector<std::uint64_t>& lucky) {
      Sampler sampler(*matrix, lucky, resources);
      for (; draw < draws.count; ++draw) {
        Dice dice(draws.seed, draw);
        on_draw(sampler.draw(dice, 1 / static_cast<double>(draws.count)));
      }
    });
  };
  result.distribution.odds = [=, &resources, placements = cover.placements.size()](Precision) {
    PlacementOdds odds;
    with_lucky_primes(bits, prime_bits, resources, [&](const std::vector<std::uint64_t>& lucky) {
      odds = odds_of(*matrix, placements, lucky, resources);
    });
    return odds;
  };
  return result;
}

}  // namespace

Offer offer_samples_with(int prime_bits, const Task& task, Resources& resources) {
  return offer_for(Purpose::samples, prime_bits, task, resources);
}

std::optional<Offer> offer_samples(const Task& task, Context& context) {
  return offer_samples_with(word_prime_bits, task, context);
}

std::optional<Offer> offer_odds(const Task& task, Context& context) {
  return offer_for(Purpose::odds, word_prime_bits, task, context);
}

}  // namespace tilecount::determinant
