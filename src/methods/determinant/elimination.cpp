// Runs the program modulo a prime power. A constraint's pivot is its newest unknown, which has
// spread to the fewest slots, among those whose coefficient has the fewest factors of the prime.
// That coefficient divides the others, so column operations of determinant 1 clear them, and the
// determinant expands along the constraint's row. No prime is unlucky: a row of zeros means 0.

#include "methods/determinant/elimination.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "arith/bits.hpp"
#include "arith/modular.hpp"
#include "methods/determinant/kernel.hpp"
#include "runtime/buffer.hpp"

namespace tilecount::determinant {
namespace {

// An odd number of cache lines, so that a column spreads over all the cache's sets.
std::size_t stride_of(const Program& program) {
  return ((program.most_unknowns + row_unit - 1) / row_unit | 1) * row_unit;
}

std::uint64_t signature_of(const Program& program) {
  std::uint64_t signature = program.slots;
  for (const Sum& sum : program.sums) {
    const bool right_is_plus = sum.right_sign > 0;
    const bool up_is_plus = sum.up_sign > 0;
    signature = stirred(signature, {sum.target, sum.left, sum.right, sum.up,
                                    right_is_plus ? 1U : 0U, up_is_plus ? 1U : 0U});
  }
  for (const auto [kind, slot, sums_before] : program.events) {
    signature = stirred(signature, {static_cast<std::uint64_t>(kind), slot, sums_before});
  }
  return signature;
}

template <class Entry>
class Elimination final : public ResidueJob {
 public:
  Elimination(const Program& program, const Kernel<Entry>& kernel, const PrimePower& modulus,
              double share, Context& context)
      : program_(program),
        kernel_(kernel),
        prime_(modulus.prime),
        context_(context),
        memory_(context, program.slots * stride_of(program)),
        rows_{memory_.data(), stride_of(program), 0, modulus.value},
        place_among_occupied_(program.slots),
        column_in_use_(rows_.stride),
        product_(program.negated ? modulus.value - 1 : 1),
        share_per_sum_(share / static_cast<double>(program.sums.size())) {}

  bool step() override {
    constexpr std::size_t sums_in_a_step = 4096;
    constexpr std::size_t large_matrix = 1 << 16;
    const std::size_t first = done_;
    while (!is_done()) {
      const Event& event = program_.events[next_event_];
      const std::size_t end = std::min<std::size_t>(event.sums_before, first + sums_in_a_step);
      if (end > done_) kernel_.run_sums(rows_, std::span(program_.sums).first(end).subspan(done_));
      done_ = end;
      if (end < event.sums_before) break;
      ++next_event_;
      apply(event);
      if (event.kind == Event::Kind::constrain && occupied_.size() * rows_.length > large_matrix) {
        break;
      }
    }
    const std::size_t last = is_done() ? program_.sums.size() : done_;
    context_.advance(share_per_sum_ * static_cast<double>(last - first));
    return !is_done();
  }

  [[nodiscard]] std::vector<std::uint64_t> residues() const override { return {product_}; }

  [[nodiscard]] Packet layout() const override { return {{signature_of(program_)}}; }

  // As residues, which mean the same to every kernel.
  void save(PartWriter& part) override {
    Packet state{{next_event_, done_, product_, rows_.length}};
    part.write_packet(state.add_list(occupied_).add_list(unknowns_));
    std::vector<std::uint64_t> row(rows_.length);
    for (std::size_t slot = 0; slot < program_.slots; ++slot) {
      for (std::size_t i = 0; i < row.size(); ++i) row[i] = residue(rows_[slot][i]);
      part.write(row);
    }
  }

  void load(PartReader& part) override {
    const Packet state = part.read_packet();
    PacketReader reader(state);
    next_event_ = reader.word();
    done_ = reader.word();
    product_ = reader.word();
    rows_.length = std::min(reader.word(), rows_.stride);
    for (const std::uint64_t slot : reader.list()) occupy(static_cast<std::uint32_t>(slot));
    unknowns_ = reader.list();
    for (const std::size_t column : unknowns_) column_in_use_.at(column) = 1;
    std::vector<std::uint64_t> row(rows_.length);
    for (std::size_t slot = 0; slot < program_.slots; ++slot) {
      part.read(std::span(row));
      std::ranges::transform(row, rows_[slot], [&](std::uint64_t value) { return entry(value); });
    }
    context_.skip(share_per_sum_ * static_cast<double>(done_));
  }

 private:
  [[nodiscard]] bool is_done() const {
    return product_ == 0 || next_event_ >= program_.events.size();
  }

  void apply(const Event& event) {
    switch (event.kind) {
      case Event::Kind::unknown:
        add_unknown(event.slot);
        [[fallthrough]];
      case Event::Kind::occupy:
        occupy(event.slot);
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
  }

  void occupy(std::uint32_t slot) {
    place_among_occupied_[slot] = static_cast<std::uint32_t>(occupied_.size());
    occupied_.push_back(slot);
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

  [[nodiscard]] std::uint64_t residue(Entry coefficient) const {
    const auto value = static_cast<std::int64_t>(coefficient);
    return static_cast<std::uint64_t>(value) + (value < 0 ? rows_.modulus : 0);
  }

  // A double must be within 0.75 times the modulus.
  [[nodiscard]] Entry entry(std::uint64_t value) const {
    const bool is_high = std::is_floating_point_v<Entry> && value > rows_.modulus / 2;
    return static_cast<Entry>(value) - static_cast<Entry>(is_high ? rows_.modulus : 0);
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
  double share_per_sum_;
  std::size_t next_event_ = 0;
  std::size_t done_ = 0;  // of the sums
};

}  // namespace

double elimination_bytes(const Program& program) {
  return 8 * static_cast<double>(program.slots * stride_of(program));
}

std::unique_ptr<ResidueJob> start_elimination(const Program& program, const PrimePower& modulus,
                                              double share, Context& context) {
  const std::optional<Kernel<double>> fast = double_kernel(context.simd());
  if (fast && modulus.value >> double_bits == 0) {
    return std::make_unique<Elimination<double>>(program, *fast, modulus, share, context);
  }
  return std::make_unique<Elimination<std::uint64_t>>(program, word_kernel(), modulus, share,
                                                      context);
}

}  // namespace tilecount::determinant
