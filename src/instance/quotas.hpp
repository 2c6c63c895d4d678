#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "instance/cover.hpp"

namespace tilecount {

/// A piece whose copies a method must keep count of.
struct Quota {
  std::uint32_t piece = 0;  ///< Or Quotas::none, where it counts the degree.
  std::uint32_t least = 0;
  std::uint32_t most = 0;     ///< No more than fit on the board, and so perhaps below `least`.
  double cells_per_copy = 0;  ///< The fewest.

  friend bool operator==(const Quota&, const Quota&) = default;
};

struct Quotas {
  static constexpr std::uint32_t none = ~0U;

  Quotas() = default;
  /// Those of the limited pieces, and of the piece `by` if one is given.
  Quotas(const Cover& cover, std::optional<std::uint32_t> by);

  /// Those of the limited pieces, however long the board grows. A piece with no most gets one that
  /// is `surplus` above its least.
  static Quotas for_any_length(const Cover& cover);
  static constexpr std::uint32_t surplus = 64;

  /// Adds one for the degree, which no placement may lower.
  void tally_degrees(const Cover& cover);

  /// Whether each counted piece maps to itself.
  [[nodiscard]] bool are_kept_by(const Permutation& pieces) const;

  std::vector<Quota> all;
  std::vector<std::uint32_t> of_piece;  ///< An index into `all`, or `none`.
  std::uint32_t tallied = none;         ///< That of the piece `by`, or of the degree.
};

}  // namespace tilecount
