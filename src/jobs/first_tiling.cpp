// Each way of looking for a tiling is a thousand times quicker than the others on some boards, and
// nothing tells on which. So they all take turns.

#include "jobs/first_tiling.hpp"

#include "methods/backtracking/backtracker.hpp"
#include "methods/backtracking/first_cell.hpp"
#include "methods/backtracking/restarts.hpp"
#include "model/blocks.hpp"
#include "runtime/costs.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

/// Each round over the small boxes searches each four times as long.
class BlockSearch {
 public:
  BlockSearch(const BoardInstance& instance, const Cover& cover, Resources& resources)
      : blocks_(instance.board, instance.pieces, cover), resources_(resources) {}

  std::optional<Choices> run(double seconds) {
    const auto solve = [&](const Instance& box, const Cover& cover) -> std::optional<Choices> {
      Backtracker search(cover, box.lengthwise(cover).cells, 0);
      const std::uint64_t work = effort_ * cover.covered.size();
      const bool is_found = search.run(work + 1) == Backtracker::Outcome::found;
      credit_ -=
          cost::backtracker_work * static_cast<double>(search.work() + 50 * cover.covered.size());
      return is_found ? std::optional(search.tiling()) : std::nullopt;
    };
    constexpr double seconds_per_box = 1e-5;
    constexpr std::uint64_t most_effort = 1 << 18;
    for (credit_ += seconds; credit_ > 0 && effort_ <= most_effort; credit_ -= seconds_per_box) {
      resources_.poll();
      if (std::optional<Choices> tiling = blocks_.try_next(solve)) return tiling;
      if (blocks_.is_at_first_box()) effort_ *= 4;
    }
    return std::nullopt;
  }

 private:
  Blocks blocks_;
  Resources& resources_;
  std::uint64_t effort_ = 256;  // for each cell under a placement
  double credit_ = 0;
};

}  // namespace

FirstTiling::FirstTiling(const Task& task, Resources& resources)
    : resources_(resources), booking_(resources) {
  const Cover& cover = *task.cover(resources);
  const auto add = [&](auto way, std::size_t bytes) {
    if (2 * bytes > resources.unreserved()) return;
    booking_.set(booked_ += bytes);
    ways_.emplace_back([shared = std::make_shared<decltype(way())>(way())](double seconds) {
      return shared->run(seconds);
    });
  };
  const auto* instance = dynamic_cast<const BoardInstance*>(task.instance.get());
  const bool lacks_placements = std::ranges::count(cover.weights, 0, &Weight::factor) > 0;
  if (instance != nullptr && !lacks_placements && Blocks::suit(instance->board, instance->pieces))
    add([&] { return BlockSearch(*instance, cover, resources); }, cover.bytes());
  if (backtracking::Matrix::takes(task))
    add([&] { return backtracking::Restarts(cover, resources); },
        (cover.cells + 200) * cover.placements.size() / 8);
  add([&] { return FirstCellSearch(cover, task.instance->lengthwise(cover)); }, 4 * cover.bytes());
}

std::optional<Choices> FirstTiling::run(double seconds) {
  std::vector<std::optional<Choices>> found(ways_.size());
  resources_.parallel_for(ways_.size(), [&](std::size_t way, unsigned) {
    try {
      if (ways_[way]) found[way] = ways_[way](seconds);
    } catch (const OutOfMemory&) {
      ways_[way] = nullptr;
    }
  });
  for (std::optional<Choices>& tiling : found) {
    if (tiling) return std::move(tiling);
  }
  return std::nullopt;
}

}  // namespace tilecount
