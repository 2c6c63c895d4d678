// The count of a strip is a vector times a power of its transfer matrix. A short strip takes the
// steps one by one. A long one finds the linear recurrence of its counts, and leaps to the end in a
// number of steps that follows the logarithm of its length.

#include "methods/strip/replay.hpp"

#include <algorithm>
#include <bit>

#include "arith/modular.hpp"
#include "arith/primes.hpp"
#include "methods/strip/polynomial_replay.hpp"
#include "runtime/fail.hpp"

namespace tilecount::strip {
namespace {

using Word = std::uint64_t;

struct Rows {
  const Matrix& matrix;
  std::size_t begin;
  std::size_t end;
  const Word* in;
  Word* out;
};

// A row's weights sum to less than 2^32, and so its sum fits a word. Barrett's quotient is then
// short by less than 2.
void multiply_small(const Rows& rows, Word modulus) {
  const Word reciprocal = ~Word{0} / modulus;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    Word sum = 0;
    for (const auto [column, weight] : rows.matrix.row(row)) sum += rows.in[column] * weight;
    const auto quotient = static_cast<Word>(Uint128{sum} * reciprocal >> 64);
    rows.out[row] = add_modulo(sum - quotient * modulus, 0, modulus);
  }
}

void multiply_large(const Rows& rows, Word modulus) {
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    Uint128 sum = 0;
    for (const auto [column, weight] : rows.matrix.row(row))
      sum += Uint128{rows.in[column]} * weight;
    rows.out[row] = static_cast<Word>(sum % modulus);
  }
}

// A product is below 2^126.
void multiply_weighted(const Rows& rows, const Word* weights, Word modulus) {
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    Uint128 sum = 0;
    for (const auto [column, weight] : rows.matrix.row(row)) {
      sum += Uint128{rows.in[column]} * weights[weight];
      if (sum >> 127 != 0) sum %= modulus;
    }
    rows.out[row] = static_cast<Word>(sum % modulus);
  }
}

// Nothing is carried out of the last limb, which was below 2^32.
void multiply_exact(const Rows& rows, std::size_t limbs) {
  const auto size = static_cast<mp_size_t>(limbs);
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    Word* sum = rows.out + row * limbs;
    std::fill_n(sum, limbs, 0);
    for (const auto [column, weight] : rows.matrix.row(row)) {
      if (weight == 1) {
        mpn_add_n(sum, sum, rows.in + column * limbs, size);
      } else {
        mpn_addmul_1(sum, rows.in + column * limbs, size, weight);
      }
    }
  }
}

void require_light_rows(const Automaton& automaton) {
  for (const Matrix& matrix : automaton.factors) {
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
      Word sum = 0;
      for (const Matrix::Entry& entry : matrix.row(row)) sum += entry.weight;
      if (sum >> 32 != 0) past_limit("a state has over 2^32 moves; a narrower strip would help");
    }
  }
}

}  // namespace

std::unique_ptr<Replay> Replay::of(const Automaton& automaton, Modulus modulus,
                                   Resources& resources) {
  if (WordReplay::suits(automaton, modulus))
    return std::make_unique<WordReplay>(automaton, modulus, resources);
  return polynomial_replay(automaton, modulus, resources);
}

WordReplay::WordReplay(const Automaton& automaton, Modulus modulus, Resources& resources)
    : automaton_(automaton), modulus_(modulus), resources_(resources), booking_(resources) {
  if (automaton.weights.empty()) require_light_rows(automaton);
  for (const Weight& weight : automaton.weights)
    weights_.push_back(residue(weight.factor, modulus.value_or(1)));
  for (std::uint32_t state = 0; state < automaton.left.size(); ++state) {
    if (!automaton.left[state].is_zero()) read_.push_back(state);
    const std::size_t bits = mpz_sizeinbase(automaton.right[state].at(0).get_mpz_t(), 2);
    if (!modulus) limbs_ = std::max(limbs_, (bits + 95) / 64);
  }
  values_.resize(automaton.right.size() * limbs_);
  for (std::size_t state = 0; state < automaton.right.size(); ++state) {
    mpz_export(&values_[state * limbs_], nullptr, -1, sizeof(Word), 0, 0,
               reduced(automaton.right[state].at(0), modulus).get_mpz_t());
  }
}

Counts WordReplay::counts() const {
  Integer sum;
  for (const std::size_t state : read_) {
    mpz_t value;
    mpz_roinit_n(value, &values_[state * limbs_], static_cast<mp_size_t>(limbs_));
    mpz_addmul(sum.get_mpz_t(), automaton_.left[state].values.front().get_mpz_t(), value);
  }
  return Counts(reduced(sum, modulus_));
}

void WordReplay::apply(const Matrix& matrix) {
  booking_.raise_to(3 * sizeof(Word) * matrix.rows() * (limbs_ + 1));
  spare_.resize(matrix.rows() * limbs_);
  const auto multiply = [&](std::size_t begin, std::size_t end) {
    const Rows rows{matrix, begin, end, values_.data(), spare_.data()};
    if (!modulus_) return multiply_exact(rows, limbs_);
    if (!weights_.empty()) return multiply_weighted(rows, weights_.data(), *modulus_);
    return *modulus_ >> 32 == 0 ? multiply_small(rows, *modulus_) : multiply_large(rows, *modulus_);
  };
  constexpr std::size_t work_per_share = 1 << 15;
  const std::size_t work = (matrix.entries.size() + 8) * (modulus_ ? 1 : limbs_ + 2);
  const std::size_t shares = work / work_per_share;
  if (shares > 1) {
    resources_.parallel_for(shares, [&](std::size_t share, unsigned) {
      multiply(matrix.rows() * share / shares, matrix.rows() * (share + 1) / shares);
    });
  } else {
    multiply(0, matrix.rows());
    unpolled_work_ += work;
    if (unpolled_work_ > work_per_share) resources_.poll();
    unpolled_work_ %= work_per_share;
  }
  values_.swap(spare_);
  if (modulus_ || bits() <= 64 * limbs_ - 32) return;
  spare_.assign(matrix.rows() * (limbs_ + 1), 0);
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    std::copy_n(&values_[row * limbs_], limbs_, &spare_[row * (limbs_ + 1)]);
  }
  values_.swap(spare_);
  ++limbs_;
}

std::size_t WordReplay::bits() const {
  Word last = 0;
  for (std::size_t i = limbs_; i <= values_.size(); i += limbs_) last |= values_[i - 1];
  return 64 * (limbs_ - 1) + static_cast<std::size_t>(std::bit_width(last));
}

void WordReplay::step() {
  for (std::size_t i = automaton_.factors.size(); i-- > 0;) apply(automaton_.factors[i]);
  ++steps_;
}

void WordReplay::save(PartWriter& part) const {
  part.write_packet({{steps_, limbs_}});
  part.write(values_);
}

void WordReplay::load(PartReader& part) {
  const Packet state = part.read_packet();
  PacketReader reader(state);
  steps_ = reader.word();
  limbs_ = reader.word();
  values_.resize(automaton_.right.size() * limbs_);
  part.read(std::span(values_));
}

// By Horner's rule.
bool WordReplay::is_annihilated_modulo(const Coefficients& q, std::uint64_t steps_per_term,
                                       std::uint64_t modulus) const {
  std::vector<Word> start;
  for (std::size_t i = 0; i < values_.size(); i += limbs_) {
    start.push_back(mpn_mod_1(&values_[i], static_cast<mp_size_t>(limbs_), modulus));
  }
  WordReplay sum(automaton_, modulus, resources_);
  sum.values_ = start;
  for (std::size_t power = q.size() - 1; power-- > 0;) {
    for (std::uint64_t i = 0; i < steps_per_term; ++i) sum.step();
    const FixedFactor coefficient(residue(q[power], modulus), modulus);
    for (std::size_t i = 0; i < start.size(); ++i) {
      sum.values_[i] = add_modulo(sum.values_[i], coefficient.times(start[i]), modulus);
    }
  }
  return std::ranges::all_of(sum.values_, [](Word value) { return value == 0; });
}

bool WordReplay::is_annihilated_by(const Coefficients& q, std::uint64_t steps_per_term) const {
  if (!is_annihilated_modulo(q, steps_per_term, modulus_.value_or((1U << 31) - 1))) return false;
  if (modulus_) return true;
  // An exact sweep of the powers bounds the sum, which is then 0 if it is so modulo enough primes.
  WordReplay powers(automaton_, {}, resources_);
  powers.limbs_ = limbs_;
  powers.values_ = values_;
  std::size_t most_bits = 0;
  for (const Integer& coefficient : q) {
    most_bits = std::max(most_bits, powers.bits() + mpz_sizeinbase(coefficient.get_mpz_t(), 2));
    for (std::uint64_t i = 0; i < steps_per_term; ++i) powers.step();
  }
  return std::ranges::all_of(
      primes_for(static_cast<double>(most_bits + std::bit_width(q.size())), 32, resources_),
      [&](std::uint64_t prime) { return is_annihilated_modulo(q, steps_per_term, prime); });
}

bool settles_to(const Coefficients& q, const Automaton& automaton, std::uint64_t steps_per_term,
                Modulus modulus, Resources& resources) {
  if (!WordReplay::suits(automaton, modulus)) return false;
  WordReplay replay(automaton, modulus, resources);
  for (std::uint64_t i = 0; i < settling_steps; ++i) replay.step();
  return replay.is_annihilated_by(q, steps_per_term);
}

// A composite modulus has no least recurrence to find, but the integers' one holds there too.
Integer leap(const Automaton& automaton, std::uint64_t steps, Modulus modulus,
             Resources& resources) {
  const Modulus field = modulus && is_prime(*modulus) ? modulus : Modulus();
  const std::unique_ptr<Replay> replay = Replay::of(automaton, field, resources);
  const TermSource source{.degree_bound = automaton.narrowest() + 1,
                          .next =
                              [&] {
                                Integer count = replay->counts().total();
                                replay->step();
                                return count;
                              },
                          .holds_from =
                              [&](const Coefficients& q) {
                                return settles_to(q, automaton, 1, field, resources)
                                           ? std::optional(settling_steps)
                                           : std::nullopt;
                              }};
  return term_at(minimal_recurrence(source, field, resources), steps, modulus, resources);
}

}  // namespace tilecount::strip
