#pragma once

#include "methods/strip/automaton.hpp"
#include "runtime/resources.hpp"

namespace tilecount::strip {

/// Proved bounds on lim sup b(m)^(1/m), where b(m) is an automaton's count after first + m * stride
/// steps. No weight may be negative or 0.
class SpectralRadius {
 public:
  SpectralRadius(const Automaton& automaton, std::uint64_t first, std::uint64_t stride,
                 Resources& resources);

  /// Brings the bounds closer. They are 0 if those counts end in zeros, and else at least 1.
  void refine();
  [[nodiscard]] const Fraction& lower() const { return lower_; }
  [[nodiscard]] const Fraction& upper() const { return upper_; }

 private:
  void multiply(std::vector<Integer>& values);

  Resources& resources_;
  Booking booking_;
  Automaton
      cycles_;  // `stride` steps of the automaton, with only the moves that lie on a useful cycle
  std::vector<std::vector<std::uint32_t>> components_;  // their states before the first factor
  std::vector<Integer> vector_;
  std::vector<Integer> spare_;
  std::size_t precision_;
  Fraction lower_;
  Fraction upper_;
};

}  // namespace tilecount::strip
