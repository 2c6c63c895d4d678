// Runs the program modulo a prime power. A constraint's pivot is its newest unknown, which has
// spread to the fewest slots, among those whose coefficient has the fewest factors of the prime.
// That coefficient divides the others, so column operations of determinant 1 clear them, and the
// determinant expands along the constraint's row. No prime is unlucky: a row of zeros means 0.

#include "tiling/determinant/elimination.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "arith/modular.hpp"
#include "runtime/buffer.hpp"
#include "tiling/determinant/kernel.hpp"

namespace tilecount::determinant {
namespace {

// An odd number of cache lines, so that a column spreads over all the cache's sets.
std::size_t stride_of(const Program& program) {
  return ((program.most_unknowns + row_unit - 1) / row_unit | 1) * row_unit;
}

template <class Entry>
class Elimination {
 public:
  Elimination(const Program& program, const Kernel<Entry>& kernel, const PrimePower& modulus,
              Context& context)
      : program_(program),
        kernel_(kernel),
        prime_(modulus.prime),
        context_(context),
        memory_(context, program.slots * stride_of(program)),
        rows_{memory_.data(), stride_of(program), 0, modulus.value},
        place_among_occupied_(program.slots),
        column_in_use_(rows_.stride),
        product_(program.negated ? modulus.value - 1 : 1) {}

  std::uint64_t run(double share) {
    share_per_sum_ = share / static_cast<double>(program_.sums.size());
    for (const Event& event : program_.events) {
      run_sums_until(event.sums_before);
      switch (event.kind) {
        case Event::Kind::unknown:
          add_unknown(event.slot);
          [[fallthrough]];
        case Event::Kind::occupy:
          place_among_occupied_[event.slot] = static_cast<std::uint32_t>(occupied_.size());
          occupied_.push_back(event.slot);
          break;
        case Event::Kind::vacate:
          place_among_occupied_[occupied_.back()] = place_among_occupied_[event.slot];
          occupied_[place_among_occupied_[event.slot]] = occupied_.back();
          occupied_.pop_back();
          break;
        case Event::Kind::constrain:
          constrain();
          break;
      }
      if (product_ == 0) break;
    }
    context_.advance(share_per_sum_ * static_cast<double>(program_.sums.size() - reported_));
    return product_;
  }

 private:
  void run_sums_until(std::size_t end) {
    constexpr std::size_t sums_between_reports = 4096;
    while (done_ < end) {
      const std::size_t count = std::min(end - done_, sums_between_reports);
      kernel_.run_sums(rows_, std::span(program_.sums).subspan(done_, count));
      done_ += count;
      if (done_ - reported_ < sums_between_reports) continue;
      context_.advance(share_per_sum_ * static_cast<double>(done_ - reported_));
      reported_ = done_;
    }
  }

  // A column that is not in use is 0 in every occupied slot, up to the rows' length.
  void add_unknown(std::uint32_t slot) {
    while (column_in_use_[lowest_free_] != 0) ++lowest_free_;
    const std::size_t column = lowest_free_;
    if (column == rows_.length) {
      for (const std::uint32_t other : occupied_) std::fill_n(rows_[other] + column, row_unit, 0);
      rows_.length += row_unit;
    }
    column_in_use_[column] = 1;
    unknowns_.push_back(column);
    std::fill_n(rows_[slot], rows_.length, 0);
    rows_[slot][column] = 1;
  }

  [[nodiscard]] std::uint64_t residue(Entry entry) const {
    const auto value = static_cast<std::int64_t>(entry);
    return static_cast<std::uint64_t>(value) + (value < 0 ? rows_.modulus : 0);
  }

  void constrain() {
    Entry* constraint = rows_[constraint_slot];
    std::size_t pivot = 0;
    std::uint64_t divisor = rows_.modulus;
    for (std::size_t i = unknowns_.size(); i-- > 0 && divisor != 1;) {
      const std::uint64_t value = residue(constraint[unknowns_[i]]);
      if (value == 0) continue;
      const std::uint64_t common = value % prime_ != 0 ? 1 : std::gcd(value, rows_.modulus);
      if (common < divisor) pivot = i;
      divisor = std::min(divisor, common);
    }
    if (divisor == rows_.modulus) {
      product_ = 0;
      return;
    }
    const std::size_t column = unknowns_[pivot];
    const std::uint64_t value = residue(constraint[column]);
    product_ =
        multiply_modulo(product_, pivot % 2 == 0 ? value : rows_.modulus - value, rows_.modulus);
    if (divisor != 1) {
      for (std::size_t i = 0; i < rows_.length; ++i) {
        const std::uint64_t quotient = residue(constraint[i]) / divisor;  // below half the modulus
        constraint[i] = static_cast<Entry>(quotient);
      }
    }
    kernel_.clear_column(rows_, column, inverse_modulo(value / divisor, rows_.modulus), occupied_);
    drop_unknown(pivot);
    constexpr std::size_t large_matrix = 1 << 16;
    if (occupied_.size() * rows_.length > large_matrix) context_.poll();
  }

  void drop_unknown(std::size_t index) {
    column_in_use_[unknowns_[index]] = 0;
    lowest_free_ = std::min(lowest_free_, unknowns_[index]);
    unknowns_.erase(unknowns_.begin() + static_cast<std::ptrdiff_t>(index));
    const auto is_idle = [&](std::size_t first) {
      return std::accumulate(&column_in_use_[first], &column_in_use_[first] + row_unit, 0) == 0;
    };
    // One idle unit stays, or a board whose unknowns come and go would clear it each time.
    while (rows_.length > row_unit && is_idle(rows_.length - row_unit) &&
           is_idle(rows_.length - 2 * row_unit)) {
      rows_.length -= row_unit;
    }
  }

  const Program& program_;
  Kernel<Entry> kernel_;
  std::uint64_t prime_;
  Context& context_;
  Buffer<Entry> memory_;
  Rows<Entry> rows_;
  std::vector<std::uint32_t> occupied_;
  std::vector<std::uint32_t> place_among_occupied_;
  std::vector<std::size_t> unknowns_;  // their columns, the oldest first
  std::vector<std::uint8_t> column_in_use_;
  std::size_t lowest_free_ = 0;
  std::uint64_t product_;
  std::size_t done_ = 0;
  std::size_t reported_ = 0;
  double share_per_sum_ = 0;
};

}  // namespace

double elimination_bytes(const Program& program) {
  return 8 * static_cast<double>(program.slots * stride_of(program));
}

std::uint64_t count_modulo(const Program& program, const PrimePower& modulus, double share,
                           Context& context) {
  const std::optional<Kernel<double>> fast = double_kernel(context.simd());
  if (fast && modulus.value >> double_bits == 0) {
    return Elimination(program, *fast, modulus, context).run(share);
  }
  return Elimination(program, word_kernel(), modulus, context).run(share);
}

}  // namespace tilecount::determinant
