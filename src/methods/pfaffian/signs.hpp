#pragma once

#include "methods/pfaffian/graph.hpp"

namespace tilecount::pfaffian {

/// (real + imaginary i) times the Pfaffian of a skew matrix, with a row for each vertex.
struct Term {
  int real = 1;
  int imaginary = 0;
  /// Each edge adds i to this power, in the row of its first end and the column of its second.
  std::vector<std::uint8_t> powers = {};
};

/// The perfect matchings number the sum of the terms, over 2^halvings.
struct Signs {
  std::vector<Term> terms;
  unsigned halvings = 0;
  bool are_complex = false;  ///< Whether i occurs, as it does on a surface with one side.
};

Signs signs_of(const Graph& graph);

}  // namespace tilecount::pfaffian
