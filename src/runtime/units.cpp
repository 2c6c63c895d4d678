#include "runtime/units.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

namespace tilecount {
namespace {

struct Unit {
  double size;
  std::string_view name;
};

std::string in_largest_unit(double amount, std::span<const Unit> units) {
  Unit chosen = units.front();
  for (const Unit& unit : units) {
    if (amount >= unit.size) chosen = unit;
  }
  const double scaled = amount / chosen.size;
  if (!(scaled < 1e30)) return fmt::format("over 1e+30 {}", chosen.name);
  if (scaled >= 100 && scaled < 1e5) return fmt::format("{:.0f} {}", scaled, chosen.name);
  return fmt::format("{:.3g} {}", scaled, chosen.name);
}

}  // namespace

std::string format_bytes(double bytes) {
  static constexpr std::array<Unit, 5> units{
      {{1, "bytes"}, {0x1p10, "KB"}, {0x1p20, "MB"}, {0x1p30, "GB"}, {0x1p40, "TB"}}};
  return in_largest_unit(bytes, units);
}

std::string format_seconds(double seconds) {
  static constexpr std::array<Unit, 6> units{
      {{1e-3, "ms"}, {1, "s"}, {60, "min"}, {3600, "h"}, {86400, "days"}, {31'557'600, "years"}}};
  return in_largest_unit(seconds, units);
}

std::string format_progress(const Progress& progress) {
  std::string line =
      fmt::format("{} {:.0f}%, {}", progress.method.empty() ? "planning" : progress.method,
                  100 * progress.fraction, format_seconds(progress.seconds));
  if (progress.seconds_left)
    line += fmt::format(", about {} left", format_seconds(std::max(*progress.seconds_left, 1.0)));
  return line;
}

std::string counted(const Integer& amount, std::string_view noun) {
  return fmt::format("{} {}{}", amount.get_str(), noun, amount == 1 ? "" : "s");
}

}  // namespace tilecount
