#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "arith/recurrence.hpp"
#include "checkpoint/part.hpp"
#include "methods/strip/automaton.hpp"

namespace tilecount::strip {

/// Gives an automaton's counts in turn. The automaton must outlive it.
class Replay {
 public:
  /// The quickest kind that can.
  static std::unique_ptr<Replay> of(const Automaton& automaton, Modulus modulus,
                                    Resources& resources);
  virtual ~Replay() = default;

  [[nodiscard]] virtual Counts counts() const = 0;
  virtual void step() = 0;
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  virtual void save(PartWriter& part) const = 0;
  virtual void load(PartReader& part) = 0;

 protected:
  std::uint64_t steps_ = 0;
};

/// Keeps its numbers in words, side by side. Weights it takes only as residues.
class WordReplay final : public Replay {
 public:
  static bool suits(const Automaton& automaton, Modulus modulus) {
    return automaton.weights.empty() || (modulus && !automaton.has_degrees());
  }
  WordReplay(const Automaton& automaton, Modulus modulus, Resources& resources);

  [[nodiscard]] Counts counts() const override;
  void step() override;
  void save(PartWriter& part) const override;
  void load(PartReader& part) override;

  /// Whether q(A) takes the present vector to 0. If so, q is a recurrence of all counts to come.
  [[nodiscard]] bool is_annihilated_by(const Coefficients& q, std::uint64_t steps_per_term) const;

 private:
  void apply(const Matrix& matrix);
  [[nodiscard]] std::size_t bits() const;
  [[nodiscard]] bool is_annihilated_modulo(const Coefficients& q, std::uint64_t steps_per_term,
                                           std::uint64_t modulus) const;

  const Automaton& automaton_;
  Modulus modulus_;
  Resources& resources_;
  Booking booking_;
  std::vector<std::uint32_t> read_;  // the states that `left` has
  std::vector<std::uint64_t> weights_;
  std::size_t limbs_ = 1;
  std::vector<std::uint64_t> values_;  // A^m * right; an exact value's last limb is below 2^32
  std::vector<std::uint64_t> spare_;
  std::size_t unpolled_work_ = 0;
};

/// After so many steps, a vector has most likely lost the parts that die out.
inline constexpr std::uint64_t settling_steps = 16;

/// Whether q, in the power `steps_per_term` of A, is a recurrence of the vectors after those steps.
bool settles_to(const Coefficients& q, const Automaton& automaton, std::uint64_t steps_per_term,
                Modulus modulus, Resources& resources);

/// The count after `steps` steps, from the automaton's recurrence.
Integer leap(const Automaton& automaton, std::uint64_t steps, Modulus modulus,
             Resources& resources);

}  // namespace tilecount::strip
