#pragma once

#include <string>
#include <vector>

/// TopCoder's problem DominoTiling, with its own signature and so outside the namespace.
class DominoTiling {
 public:
  /// The domino tilings of the '.' cells; 'X' is blocked. The grid may be of any size.
  /// Throws tilecount::Error on a malformed grid, and where the count does not fit.
  long long count(std::vector<std::string> grid);
};
