// A limit on a piece's copies costs a counter in every state of a sweep. So only the limits that
// the board has room to break are kept, and each is cut down to what fits.

#include "instance/quotas.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount {

Quotas::Quotas(const Cover& cover, std::optional<std::uint32_t> by)
    : of_piece(cover.limits.size(), none) {
  const auto cells = static_cast<double>(cover.cells);
  std::vector<double> cells_per_copy(cover.limits.size(), 2 * cells + 1);
  for (const Placement& placement : cover.placements) {
    cells_per_copy[placement.piece] = std::min(
        cells_per_copy[placement.piece], static_cast<double>(placement.size) / placement.copies);
  }
  for (std::uint32_t piece = 0; piece < cover.limits.size(); ++piece) {
    const Copies& limits = cover.limits[piece];
    const auto room = static_cast<std::uint64_t>(cells / cells_per_copy[piece] + 1e-3);
    const std::uint64_t most = std::min(room, limits.most.value_or(room));
    if (piece != by && limits.least == 0 && most == room) continue;
    of_piece[piece] = static_cast<std::uint32_t>(all.size());
    if (piece == by) tallied = of_piece[piece];
    all.push_back({piece, static_cast<std::uint32_t>(std::min(limits.least, most + 1)),
                   static_cast<std::uint32_t>(most), cells_per_copy[piece]});
  }
}

Quotas Quotas::for_any_length(const Cover& cover) {
  Quotas quotas;
  for (const Copies& limits : cover.limits) {
    const auto piece = static_cast<std::uint32_t>(quotas.of_piece.size());
    const bool is_counted = limits.limited() && limits.most != 0;
    quotas.of_piece.push_back(is_counted ? static_cast<std::uint32_t>(quotas.all.size()) : none);
    if (!is_counted) continue;
    const std::uint64_t most = limits.most.value_or(limits.least + surplus);
    quotas.all.push_back(
        {piece, static_cast<std::uint32_t>(limits.least), static_cast<std::uint32_t>(most), 1e-3});
  }
  return quotas;
}

void Quotas::tally_degrees(const Cover& cover) {
  double per_cell = 1e-9;
  for (std::size_t i = 0; i < cover.placements.size(); ++i) {
    per_cell = std::max(per_cell,
                        static_cast<double>(cover.weight_of(i).degree) / cover.placements[i].size);
  }
  const double most = per_cell * static_cast<double>(cover.cells) + 1;
  if (most > 4e9) past_limit("--by has too many tiles to tell apart; fewer would help");
  tallied = static_cast<std::uint32_t>(all.size());
  all.push_back({none, 0, static_cast<std::uint32_t>(most), 1 / per_cell});
}

bool Quotas::are_kept_by(const Permutation& pieces) const {
  return std::ranges::all_of(all, [&](const Quota& quota) {
    return quota.piece == none || pieces[quota.piece] == quota.piece;
  });
}

}  // namespace tilecount
