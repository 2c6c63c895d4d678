// Takes each edge in turn that closes no loop. That gives a largest forest among the edges that are
// not banned, and so a way if there is any. The next one keeps all before the last edge taken, and
// bans that.

#include "arith/union_find.hpp"
#include "methods/backtracking/line_search.hpp"

namespace tilecount {
namespace {

class ForestSearch final : public Enumerator {
 public:
  ForestSearch(const LineInstance& lines, const Cover& graph)
      : graph_(graph), is_tree_(lines.kind == Lines::Kind::tree), is_spanning_(lines.is_spanning) {}

  Outcome run(std::uint64_t limit) override {
    while (work_ < limit) {
      std::uint32_t next = 0;
      if (std::exchange(has_begun_, true)) {
        if (taken_.empty()) return Outcome::exhausted;
        next = taken_.back() + 1;
        taken_.pop_back();
      }
      if (complete_from(next)) return Outcome::found;
    }
    return Outcome::paused;
  }

  [[nodiscard]] Choices tiling() const override { return taken_; }

 private:
  // Takes nothing if that makes no way.
  bool complete_from(std::uint32_t first) {
    work_ += 5 * (graph_.cells + graph_.placements.size());
    UnionFind parts(graph_.cells);
    std::vector<bool> is_met(graph_.cells);
    const auto take = [&](std::uint32_t edge) {
      const auto [one, other] = ends_of(graph_, edge);
      is_met[one] = is_met[other] = true;
      return parts.join(one, other);
    };
    const std::size_t kept = taken_.size();
    std::ranges::for_each(taken_, take);
    for (std::uint32_t edge = first; edge < graph_.placements.size(); ++edge) {
      if (take(edge)) taken_.push_back(edge);
    }
    const bool is_a_way =
        is_tree_ ? taken_.size() + 1 == graph_.cells
                 : !is_spanning_ || std::count(is_met.begin(), is_met.end(), false) == 0;
    if (!is_a_way) taken_.resize(kept);
    return is_a_way;
  }

  const Cover& graph_;
  bool is_tree_;
  bool is_spanning_;
  bool has_begun_ = false;
  Choices taken_;  // rising
};

}  // namespace

std::unique_ptr<Enumerator> forest_search(const LineInstance& lines, const Cover& graph) {
  return std::make_unique<ForestSearch>(lines, graph);
}

}  // namespace tilecount
