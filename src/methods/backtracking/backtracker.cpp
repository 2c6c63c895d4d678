// Knuth's Algorithm X: branch on the cell with the fewest placements left. In place of his dancing
// links, each placement counts the laid ones that block it, so laying and lifting are the same
// loop.

#include "methods/backtracking/backtracker.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "arith/random.hpp"

namespace tilecount {
namespace {

Lists placements_by_item(const Cover& cover, const Quotas& quotas, std::uint64_t seed,
                         const Choices& hint) {
  std::vector<std::uint32_t> order(cover.placements.size());
  std::iota(order.begin(), order.end(), 0U);
  Dice dice(seed, 0);
  for (std::uint64_t i = 1; i < order.size() && seed != 0; ++i)
    std::swap(order[i], order[dice.below(i + 1)]);
  // Small tiles are best kept for the gaps that large ones leave.
  std::ranges::stable_sort(order, std::greater{}, [&](std::uint32_t i) {
    return std::pair(cover.limits[cover.placements[i].piece].least > 0, cover.placements[i].size);
  });
  std::vector<bool> is_hinted(order.size());
  for (const std::uint32_t index : hint) is_hinted[index] = true;
  if (!hint.empty())
    std::ranges::stable_partition(order, [&](std::uint32_t i) { return is_hinted[i]; });
  return {cover.cells + quotas.all.size(), [&](const auto& add) {
            for (const std::uint32_t index : order) {
              const Placement& placement = cover.placements[index];
              for (const std::uint32_t cell : cover.cells_of(placement)) add(cell, index);
              const std::uint32_t quota = quotas.of_piece[placement.piece];
              if (quota != Quotas::none) add(cover.cells + quota, index);
            }
          }};
}

}  // namespace

Backtracker::Backtracker(const Cover& cover, std::vector<std::uint32_t> order, std::uint64_t seed,
                         const Choices& hint)
    : cover_(cover),
      quotas_(cover, {}),
      order_(std::move(order)),
      by_item_(placements_by_item(cover, quotas_, seed, hint)),
      blockers_(cover.placements.size()),
      handicaps_(cover.cells),
      is_covered_(cover.cells),
      used_(quotas_.all.size()),
      bare_cells_(cover.cells) {
  // An optional cell never runs out of choices, so branching on it brings no dead end nearer.
  for (const std::uint32_t cell : cover.optional_cells) handicaps_[cell] = 1 << 30;
  for (std::size_t item = 0; item < cover.cells + used_.size(); ++item) {
    choices_left_.push_back(static_cast<std::int32_t>(by_item_[item].size()));
  }
}

void Backtracker::block(std::span<const std::uint32_t> placements, int direction) {
  work_ += 3 * placements.size();
  for (const std::uint32_t index : placements) {
    blockers_[index] += direction;
    if (blockers_[index] != (direction > 0 ? 1 : 0)) continue;
    const Placement& placement = cover_.placements[index];
    for (const std::uint32_t cell : cover_.cells_of(placement)) choices_left_[cell] -= direction;
    const std::uint32_t quota = quotas_.of_piece[placement.piece];
    if (quota != Quotas::none) choices_left_[cover_.cells + quota] -= direction;
  }
}

void Backtracker::lay(std::uint32_t index, int direction) {
  const Placement& placement = cover_.placements[index];
  for (const std::uint32_t cell : cover_.cells_of(placement)) {
    is_covered_[cell] = direction > 0;
    block(by_item_[cell], direction);
  }
  bare_cells_ = direction > 0 ? bare_cells_ - placement.size : bare_cells_ + placement.size;
  const std::uint32_t quota = quotas_.of_piece[placement.piece];
  if (quota == Quotas::none) return;
  if ((direction > 0 ? ++used_[quota] : used_[quota]--) == quotas_.all[quota].most) {
    block(by_item_[cover_.cells + quota], direction);
  }
}

// A frame with no candidates is a dead end. Only the cells near the first bare one are compared.
void Backtracker::push_frame() {
  constexpr std::size_t cells_compared = 1000;
  std::size_t first = frames_.empty() ? 0 : frames_.back().first_bare;
  while (first < order_.size() && is_covered_[order_[first]]) ++first;
  frames_.push_back({{}, first});
  // Wires find a dead end at once only if they are taken in order, unless a choice is forced.
  const std::int32_t worst = cover_.wire_cells > 0 ? 2 : std::numeric_limits<std::int32_t>::max();
  const auto score = [&](std::size_t cell) {
    return std::min(choices_left_[cell] + handicaps_[cell], worst);
  };
  std::size_t best = first < order_.size() ? order_[first] : 0;
  for (std::size_t i = first; i < std::min(order_.size(), first + cells_compared); ++i, ++work_) {
    if (!is_covered_[order_[i]] && score(order_[i]) < score(best)) best = order_[i];
  }
  double owed = 0;
  for (std::size_t index = 0; index < used_.size(); ++index) {
    const Quota& quota = quotas_.all[index];
    if (used_[index] >= quota.least) continue;
    const std::size_t item = cover_.cells + index;
    if (choices_left_[item] == 0) return;
    owed += (quota.least - used_[index]) * quota.cells_per_copy;
    // With two copies to come, each tiling would be met twice.
    if (used_[index] + 1 == quota.most && choices_left_[item] < choices_left_[best]) best = item;
  }
  if (owed > static_cast<double>(bare_cells_)) return;
  if (bare_cells_ == 0) {
    frames_.pop_back();
  } else if (choices_left_[best] > 0) {
    frames_.back().candidates = by_item_[best];
    frames_.back().branches = choices_left_[best];
  }
}

Backtracker::Outcome Backtracker::run(std::uint64_t limit) {
  while (work_ < limit) {
    if (has_begun_) {
      if (frames_.empty()) return Outcome::exhausted;
      std::span<const std::uint32_t>& candidates = frames_.back().candidates;
      if (is_laid_) {
        lay(candidates.front(), -1);
        ++frames_.back().branches_done;
        candidates = candidates.subspan(1);
      }
      while (!candidates.empty() && blockers_[candidates.front()] != 0)
        candidates = candidates.subspan(1);
      is_laid_ = true;
      if (candidates.empty()) {
        frames_.pop_back();
        continue;
      }
      lay(candidates.front(), 1);
    }
    has_begun_ = true;
    const std::size_t depth = frames_.size();
    push_frame();
    if (frames_.size() == depth) return Outcome::found;
    is_laid_ = false;
  }
  return Outcome::paused;
}

double Backtracker::progress() const {
  double done = 0;
  double share = 1;
  for (const Frame& frame : frames_) {
    share /= frame.branches;
    done += share * frame.branches_done;
  }
  return done + share;
}

Choices Backtracker::tiling() const {
  Choices choices;
  for (const Frame& frame : frames_) choices.push_back(frame.candidates.front());
  return choices;
}

}  // namespace tilecount
