#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tilecount/integer.hpp"

namespace tilecount {

/// A graph. A repeated edge is a second edge.
struct EdgeList {
  std::vector<std::string> vertices;
  std::vector<std::array<std::uint32_t, 2>> edges = {};  ///< Indexes into `vertices`.
  std::vector<Fraction> weights = {};  ///< For each edge; or none, if all weigh 1.
};

}  // namespace tilecount
