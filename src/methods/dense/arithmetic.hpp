#pragma once

#include "arith/modular.hpp"
#include "methods/evaluation.hpp"

namespace tilecount::profile {

/// What the entries of a table mean.
struct Arithmetic {
  enum class Kind {
    residues,
    points,  ///< Each modulus is an Evaluation's label.
    scores,  ///< Entries have 64 bits; see Scored.
  };

  Kind kind = Kind::residues;
  std::span<const Weight> weights = {};  ///< Those that the operations name.

  [[nodiscard]] Evaluation evaluation_of(std::uint64_t label) const {
    return kind == Kind::points ? Evaluation::of_label(label) : Evaluation{label};
  }
};

/// An entry for the best ways alone: their degree, plus `origin`, above their count modulo at most
/// 2^31. An entry that no way reaches starts at 0, so it stays far below any that one does.
struct Scored {
  static constexpr std::int32_t origin = 1 << 30;
  static constexpr std::int32_t most_degree = 1 << 27;  ///< In size, of any part of a tiling.

  Scored(std::int64_t high, std::uint64_t low)
      : score(static_cast<std::int32_t>(high)), count(static_cast<std::uint32_t>(low)) {}
  explicit Scored(std::uint64_t entry) : Scored(static_cast<std::int64_t>(entry >> 32), entry) {}

  [[nodiscard]] std::uint64_t entry() const {
    return static_cast<std::uint64_t>(score) << 32 | count;
  }
  [[nodiscard]] bool is_reached() const { return score > origin / 2; }
  [[nodiscard]] Scored plus(Scored other, std::uint64_t modulus) const {
    if (score != other.score) return score > other.score ? *this : other;
    return {score, add_modulo(count, other.count, modulus)};
  }
  /// The weight's score is just its degree.
  [[nodiscard]] Scored times(Scored weight, std::uint64_t modulus) const {
    return {std::int64_t{score} + weight.score, std::uint64_t{count} * weight.count % modulus};
  }

  std::int32_t score;
  std::uint32_t count;
};

}  // namespace tilecount::profile
