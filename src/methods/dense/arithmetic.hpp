#pragma once

#include "arith/modular.hpp"
#include "methods/evaluation.hpp"

namespace tilecount {

inline constexpr int prime_bits = 31;

/// A breakdown modulo a larger number is made exactly.
inline bool fits_32_bits(const Task& task) {
  return !task.keeps_best && (task.is_tallied() || task.modulus.value_or(0) <= 1U << prime_bits);
}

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

  /// Vectors with a lane for each modulus, the last one filling the rest. First come the moduli,
  /// then the entry for one way, and from the fourth on two for each weight but the plain one: its
  /// residues, and their quotients as in FixedFactor.
  template <class Entry>
  [[nodiscard]] std::vector<Entry> numbers(std::span<const std::uint64_t> moduli,
                                           std::size_t lanes) const;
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

template <class Entry>
std::vector<Entry> Arithmetic::numbers(std::span<const std::uint64_t> moduli,
                                       std::size_t lanes) const {
  const bool is_scored = kind == Kind::scores;
  const auto entry = [&](std::int64_t score, std::uint64_t count) {
    return static_cast<Entry>(is_scored ? Scored(score, count).entry() : count);
  };
  std::vector<Entry> all((2 * std::max<std::size_t>(weights.size(), 1) + 1) * lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const Evaluation at = evaluation_of(moduli[std::min(lane, moduli.size() - 1)]);
    all[lane] = static_cast<Entry>(at.modulus);
    all[lanes + lane] = entry(Scored::origin, 1 % at.modulus);
    for (std::size_t i = 1; i < weights.size(); ++i) {
      Entry* pair = &all[(2 * i + 1) * lanes + lane];
      if constexpr (std::is_floating_point_v<Entry>) {
        *pair = weights[i].factor.get_d();
      } else {
        const std::uint64_t factor = at.residue_of(weights[i]);
        *pair = entry(weights[i].degree, factor);
        pair[lanes] = static_cast<Entry>((Uint128{factor} << (is_scored ? 32 : 8 * sizeof(Entry))) /
                                         at.modulus);
      }
    }
  }
  return all;
}

}  // namespace tilecount
