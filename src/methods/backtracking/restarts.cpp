// A puzzle with many pieces is solved by laying the awkward ones first, while there is room, and
// keeping the handy ones for the last gap. Which are which is learnt: a piece that is left over
// where a search got furthest is tried earlier in the next. The lengths of the searches follow
// Luby, Sinclair and Zuckerman (1993).

#include "methods/backtracking/restarts.hpp"

#include <bit>

#include "runtime/costs.hpp"

namespace tilecount::backtracking {
namespace {

// 1, 1, 2, 1, 1, 2, 4, 1, ..., from n = 1.
std::uint64_t luby(std::uint64_t n) {
  while (!std::has_single_bit(n + 1)) n -= std::bit_floor(n) - 1;
  return (n + 1) / 2;
}

}  // namespace

Restarts::Restarts(const Cover& cover, Resources& resources)
    : cover_(cover), resources_(resources), quotas_(cover, {}), awkwardness_(cover.limits.size()) {}

std::optional<Choices> Restarts::run(double seconds) {
  for (credit_ += seconds; credit_ > 0;) {
    resources_.poll();
    if (std::optional<Choices> tiling = search_once()) return tiling;
  }
  return std::nullopt;
}

std::optional<Choices> Restarts::search_once() {
  constexpr std::uint64_t grades = 1 << 20;
  constexpr double noise = 2;
  std::vector<float> rank;
  rank.reserve(cover_.placements.size());
  for (const Placement& placement : cover_.placements) {
    const double luck = static_cast<double>(dice_.below(grades)) / grades;
    rank.push_back(
        static_cast<float>(noise * luck - awkwardness_[placement.piece] - placement.size));
  }
  const Matrix matrix(cover_, quotas_, {}, true, rank);
  const double setting_up =
      cost::matrix_entry * static_cast<double>(cover_.covered.size()) + seconds_to_sample(matrix);
  const double length = 2 * setting_up * static_cast<double>(luby(++searches_));
  credit_ -= setting_up + length;
  Dive found = dive(matrix, length, resources_);
  std::vector<std::uint64_t> used(awkwardness_.size());
  for (const std::uint32_t index : found.longest_path) ++used[cover_.placements[index].piece];
  for (std::size_t piece = 0; piece < used.size(); ++piece) {
    constexpr double memory = 0.995;
    awkwardness_[piece] =
        memory * awkwardness_[piece] + (used[piece] < cover_.limits[piece].least ? 1 : 0);
  }
  return std::move(found.tiling);
}

}  // namespace tilecount::backtracking
