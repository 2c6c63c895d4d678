#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilecount {

/// Choose options so that each primary item is in just one. A secondary item is in at most one or,
/// if they all give it the same colour, in any number. An option with no primary item is never
/// used.
struct ExactCover {
  struct Use {
    std::uint32_t item = 0;    ///< Primary items are numbered first, then secondary ones.
    std::uint32_t colour = 0;  ///< 0 for none, as it must be on a primary item.
  };
  struct Option {
    std::string name;  ///< How a solution shows it.
    std::vector<Use> uses;
  };

  std::vector<std::string> primary;
  std::vector<std::string> secondary = {};
  std::vector<Option> options = {};
};

}  // namespace tilecount
