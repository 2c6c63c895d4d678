#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "methods/determinant/graph.hpp"

namespace tilecount::determinant {

/// Each black cell near the front has a slot: its value as a row of coefficients of the unknowns.
inline constexpr std::uint32_t zero_slot = 0;
inline constexpr std::uint32_t constraint_slot = 1;

/// target = left + right_sign * right + up_sign * up, from one white cell's equation.
struct Sum {
  std::uint32_t target;
  std::uint32_t left;
  std::uint32_t right;
  std::uint32_t up;
  std::int8_t right_sign;
  std::int8_t up_sign;
};

struct Event {
  enum class Kind : std::uint8_t {
    unknown,    ///< The slot becomes a new unknown.
    occupy,     ///< The next sum fills the slot.
    vacate,     ///< The slot is of no more use.
    constrain,  ///< The constraint slot must be 0, which removes an unknown.
  };
  Kind kind;
  std::uint32_t slot;
  std::uint32_t sums_before;
};

/// The elimination of a Kasteleyn matrix, but for the choice of pivots, which needs the modulus.
struct Program {
  std::vector<Sum> sums;
  std::vector<Event> events;
  std::uint32_t slots = 2;
  std::uint32_t most_unknowns = 0;
  /// Whether the count is minus the determinant of the constraints.
  bool negated = false;
  /// Hadamard's bound on the logarithm to base 2 of the count.
  double bits = 1;
  /// Coefficients in all the sums, and slots times coefficients over all the constraints.
  double sum_work = 0;
  double constraint_work = 0;
};

/// The graph must be connected, with as many white cells as black ones. Absent where some white
/// cells turn out to have too few neighbours, so that there is no tiling.
std::optional<Program> write_program(const Graph& graph);

}  // namespace tilecount::determinant
