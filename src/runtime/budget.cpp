#include "runtime/budget.hpp"

#include "runtime/fail.hpp"
#include "runtime/units.hpp"

namespace tilecount {

void Budget::reserve(std::uint64_t bytes) {
  if (reserved_.fetch_add(bytes) + bytes <= memory()) return;
  release(bytes);
  throw OutOfMemory(fmt::format(
      "the job outgrew the memory limit of {}; more --memory or a smaller board would help",
      format_bytes(static_cast<double>(memory()))));
}

}  // namespace tilecount
