#include "instance/series.hpp"

#include "arith/integers.hpp"

namespace tilecount {

std::uint64_t Series::length_at(std::uint64_t n) const {
  return static_cast<std::uint64_t>(length.slope) * n + static_cast<std::uint64_t>(length.offset);
}

std::uint64_t Series::first_to_reach(std::uint64_t wanted) const {
  const Integer missing = to_integer(wanted) - static_cast<long>(length.offset);
  return missing <= 0 ? 0 : Integer((missing - 1) / static_cast<long>(length.slope) + 1).get_ui();
}

}  // namespace tilecount
