#pragma once

#include "instance/counts.hpp"
#include "instance/task.hpp"
#include "runtime/resources.hpp"

namespace tilecount {

/// A sum of weights as one residue: modulo this, and with this point for x.
struct Evaluation {
  std::uint64_t modulus;
  std::uint64_t point = 1;  ///< It must have an inverse.

  [[nodiscard]] std::uint64_t residue_of(const Weight& weight) const;

  /// In one word, which `Residues` can take for a modulus. Both must be below 2^32.
  [[nodiscard]] std::uint64_t label() const { return point << 32 | modulus; }
  static Evaluation of_label(std::uint64_t label) { return {label & 0xFFFFFFFF, label >> 32}; }
};

/// Finds the counts of all degrees from their sum at as many points, modulo primes below 2^31.
class Interpolation {
 public:
  explicit Interpolation(const Cover& tallied);
  /// For a cover that is evaluated as it is, and whose degrees go from lowest to highest in steps.
  Interpolation(std::int64_t lowest, std::int64_t highest, std::int64_t step = 1)
      : scale_(1),
        first_(lowest),
        step_(step),
        points_(static_cast<std::size_t>((highest - lowest) / step) + 1) {}

  /// The cover to evaluate. Its degrees are other ones, so that its dominoes have none.
  [[nodiscard]] const std::shared_ptr<const Cover>& cover() const { return cover_; }
  /// The true degree of a tiling of that cover.
  [[nodiscard]] std::int64_t true_degree(std::int64_t degree) const {
    return (degree + shift_) / scale_;
  }

  [[nodiscard]] std::size_t points() const { return points_; }
  /// Whether this is a prime with enough points. Else the counts must be found exactly.
  [[nodiscard]] bool takes(Modulus modulus) const;
  /// Those of the evaluations to make, prime by prime.
  [[nodiscard]] std::vector<std::uint64_t> labels(std::span<const std::uint64_t> primes) const;
  /// From their results. With one prime they are residues; else the last one is a spare.
  [[nodiscard]] Counts counts(std::span<const std::uint64_t> labels,
                              std::span<const std::uint64_t> values, Resources& resources) const;

 private:
  [[nodiscard]] std::uint64_t node_of(Evaluation at) const;

  std::shared_ptr<const Cover> cover_;
  std::int64_t scale_ = 2;
  std::int64_t shift_ = 0;
  // A tiling's degree is first_ + j * step_, for some j below points_.
  std::int64_t first_ = 0;
  std::int64_t step_ = 0;
  std::size_t points_ = 1;
};

}  // namespace tilecount
