// Every tiling has just one placement on a given cell, and one of a piece that is used once. So if
// some symmetries keep that cell or piece, the pivot, one placement of each orbit is enough, and
// counts as often as its orbit is long. Samples of the trees tell which pivot is best.

#include "methods/backtracking/pivots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "methods/backtracking/matrix_tree.hpp"

namespace tilecount::backtracking {
namespace {

struct Pivot {
  std::string name;  ///< Empty if no symmetry is broken.
  std::vector<std::size_t> stabiliser = {};
  std::vector<Opening> openings = {};
  double seconds = 0;
};

class Symmetries {
 public:
  // A check does without them, so that it does not rest on the same symmetry.
  Symmetries(const Task& task, const Cover& cover, Monitor& monitor)
      : instance_(*task.instance), cover_(cover) {
    if (!task.turned) group_ = instance_.automorphisms(cover);
    for (const Automorphism& map : group_) {
      monitor.poll();
      cells_.push_back(map.cells());
      placements_.push_back(map.placements());
    }
  }

  /// Those that break the most symmetries first. There is always one.
  [[nodiscard]] std::vector<Pivot> pivots(const Quotas& quotas) const {
    std::vector<Pivot> all;
    const Lists by_cell = placements_by_cell(cover_);
    for (std::uint32_t cell = 0; cell < cover_.cells; ++cell) {
      if (std::ranges::any_of(cells_, [&](const Permutation& image) { return image[cell] < cell; }))
        continue;
      Pivot pivot = at(by_cell[cell], [&](std::size_t map) { return cells_[map][cell] == cell; });
      if (pivot.stabiliser.size() > 1)
        all.emplace_back(std::move(pivot)).name = instance_.name_of(cell);
    }
    const Lists by_piece(cover_.limits.size(), [&](const auto& add) {
      for (std::size_t i = 0; i < cover_.placements.size(); ++i) add(cover_.placements[i].piece, i);
    });
    for (const auto& [piece, least, most, cells] : quotas.all) {
      if (least != 1 || most != 1) continue;
      Pivot pivot = at(by_piece[piece], [&, own = piece](std::size_t map) {
        return group_[map].pieces[own] == own;
      });
      if (pivot.stabiliser.size() > 1)
        all.emplace_back(std::move(pivot)).name = instance_.stocks[piece].name;
    }
    std::ranges::stable_sort(all, std::greater{}, [](const Pivot& each) {
      return std::pair(each.stabiliser.size(), -std::ssize(each.openings));
    });
    constexpr std::size_t most_tried = 16;
    all.resize(std::clamp<std::size_t>(all.size(), 1, most_tried));
    return all;
  }

  [[nodiscard]] std::vector<Permutation> broken_by(const Pivot& pivot) const {
    std::vector<Permutation> images;
    images.reserve(pivot.stabiliser.size());
    for (const std::size_t map : pivot.stabiliser) images.push_back(placements_[map]);
    return images;
  }

 private:
  [[nodiscard]] Pivot at(std::span<const std::uint32_t> placements,
                         const std::function<bool(std::size_t)>& is_kept_by) const {
    Pivot pivot;
    for (std::size_t map = 0; map < group_.size(); ++map) {
      if (is_kept_by(map)) pivot.stabiliser.push_back(map);
    }
    for (const std::uint32_t placement : placements) {
      std::set orbit{placement};
      for (const std::size_t map : pivot.stabiliser) orbit.insert(placements_[map][placement]);
      if (*orbit.begin() == placement)
        pivot.openings.push_back({placement, static_cast<std::uint32_t>(orbit.size())});
    }
    return pivot;
  }

  const Instance& instance_;
  const Cover& cover_;
  std::vector<Automorphism> group_;
  std::vector<Permutation> cells_;
  std::vector<Permutation> placements_;
};

}  // namespace

TreeSearch plan_search(const Task& task, bool lists_tilings, Resources& resources) {
  constexpr double bytes_per_placement = 300;  // under each symmetry
  constexpr double longest_sample = 0.2;
  constexpr double share_for_samples = 0.05;
  const std::shared_ptr<const Cover> cover = task.cover(resources);
  const auto placements = static_cast<double>(cover->placements.size());
  task.require_room_to_plan(
      placements * (bytes_per_placement + static_cast<double>(cover->cells) / 4), resources);
  const Quotas quotas(*cover, task.by());
  const Symmetries symmetries(task, *cover, resources);
  std::vector<Pivot> pivots = symmetries.pivots(quotas);
  double seconds_per_path = 0;
  const auto sample = [&](Pivot& pivot, std::size_t size) {
    const Matrix matrix(*cover, quotas, pivot.openings, lists_tilings);
    seconds_per_path = seconds_to_sample(matrix);
    const auto most = static_cast<std::size_t>(longest_sample / seconds_per_path) + 2;
    pivot.seconds = estimate_work(matrix, std::min(size, most), hopeless_seconds(task), resources);
  };
  // Each round keeps the better half, and takes larger samples.
  std::size_t size = 100;
  for (sample(pivots.front(), size); pivots.size() > 1; size *= 2) {
    const double stake = std::min(pivots.front().seconds, 10 * task.time_to_beat);
    const double cost = seconds_per_path * static_cast<double>(size * pivots.size());
    if (cost > share_for_samples * stake || pivots.front().seconds > std::min(1e9, 3 * stake))
      break;
    for (Pivot& pivot : pivots) sample(pivot, size);
    std::ranges::stable_sort(pivots, {}, &Pivot::seconds);
    pivots.resize((pivots.size() + 1) / 2);
  }

  const Pivot& best = pivots.front();
  const auto matrix = std::make_shared<const Matrix>(*cover, quotas, best.openings, lists_tilings);
  Plan plan{.why = "the tilings are few enough to find one by one, where the choices are fewest",
            .seconds = best.seconds,
            .bytes = 8.0 * static_cast<double>(sizeof(Word) * matrix->bits.size())};
  if (!best.name.empty()) plan.why += fmt::format(", and {} breaks the symmetry", best.name);
  // The matrix points into the cover.
  return {plan,
          [matrix, cover](Context& running, const OnLeaf& on_leaf) {
            return count_leaves(*matrix, running, on_leaf);
          },
          symmetries.broken_by(best)};
}

}  // namespace tilecount::backtracking
