// Edmonds's matching, for any graph. From a single cell, a search follows paths whose edges are
// alternately out of the matching and in it, until it meets another single cell; swapping the edges
// of that path pairs off both. An odd cycle, or blossom, can be passed either way round, so it is
// taken as one cell.

#include "methods/pfaffian/matching.hpp"

#include <algorithm>
#include <utility>

namespace tilecount::pfaffian {
namespace {

class Blossoms {
 public:
  explicit Blossoms(const Cover& cover)
      : cover_(cover),
        edges_(placements_by_cell(cover)),
        partner_(cover.cells, none),
        marks_(cover.cells) {}

  std::optional<Choices> run(Monitor& monitor) {
    for (std::uint32_t cell = 0; cell < cover_.cells; ++cell) {
      for (const std::uint32_t edge : edges_[cell]) {
        const std::uint32_t other = across(edge, cell);
        if (partner_[cell] == none && partner_[other] == none)
          partner_[partner_[cell] = other] = cell;
      }
    }
    Choices choices;
    for (std::uint32_t cell = 0; cell < cover_.cells; ++cell) {
      if (partner_[cell] != none) continue;
      monitor.poll();
      if (!augment(cell)) return std::nullopt;
    }
    for (std::uint32_t cell = 0; cell < cover_.cells; ++cell) {
      const auto leads_to_partner = [&](std::uint32_t edge) {
        return across(edge, cell) == partner_[cell];
      };
      if (cell < partner_[cell])
        choices.push_back(*std::ranges::find_if(edges_[cell], leads_to_partner));
    }
    return choices;
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Mark {
    std::uint32_t from = none;     ///< Where a path goes on towards the root, out of the matching.
    std::uint32_t blossom = none;  ///< A cell nearer to the base of its blossom.
    bool is_outer = false;         ///< Whether a path of even length reaches it.
    std::uint64_t visit = 0;
  };

  [[nodiscard]] std::uint32_t across(std::uint32_t edge, std::uint32_t cell) const {
    const auto ends = cover_.cells_of(cover_.placements[edge]);
    return ends[0] ^ ends[1] ^ cell;
  }

  std::uint32_t base_of(std::uint32_t cell) {
    std::uint32_t base = cell;
    while (marks_[base].blossom != none) base = marks_[base].blossom;
    while (cell != base) cell = std::exchange(marks_[cell].blossom, base);
    return base;
  }

  void add_outer(std::uint32_t cell) {
    if (!std::exchange(marks_[cell].is_outer, true)) outer_.push_back(cell);
  }

  bool augment(std::uint32_t root) {
    for (const std::uint32_t cell : inner_) marks_[cell] = {};
    for (const std::uint32_t cell : outer_) marks_[cell] = {};
    inner_.clear();
    outer_.clear();
    add_outer(root);
    for (std::size_t next = 0; next < outer_.size();) {
      const std::uint32_t cell = outer_[next++];
      for (const std::uint32_t edge : edges_[cell]) {
        const std::uint32_t other = across(edge, cell);
        if (marks_[other].is_outer) shrink(cell, other);
        if (marks_[other].is_outer || marks_[other].from != none) continue;
        marks_[other].from = cell;
        inner_.push_back(other);
        if (partner_[other] == none) return swap_path(other), true;
        add_outer(partner_[other]);
      }
    }
    return false;
  }

  void swap_path(std::uint32_t cell) {
    while (cell != none) {
      partner_[cell] = marks_[cell].from;
      cell = std::exchange(partner_[marks_[cell].from], cell);
    }
  }

  // Both walk towards the root in turn, until one comes where the other has been.
  std::uint32_t common_base(std::uint32_t one, std::uint32_t other) {
    for (++visits_;; std::swap(one, other)) {
      if (one == none) continue;
      one = base_of(one);
      if (std::exchange(marks_[one].visit, visits_) == visits_) return one;
      one = partner_[one] == none ? none : marks_[partner_[one]].from;
    }
  }

  void shrink(std::uint32_t one, std::uint32_t other) {
    if (base_of(one) == base_of(other)) return;
    const std::uint32_t base = common_base(one, other);
    std::vector<std::uint32_t> cycle;
    for (auto [cell, next] : {std::pair(one, other), std::pair(other, one)}) {
      for (; base_of(cell) != base; cell = marks_[next].from) {
        marks_[cell].from = std::exchange(next, partner_[cell]);
        add_outer(next);
        cycle.insert(cycle.end(), {cell, next});
      }
    }
    for (const std::uint32_t cell : cycle) {
      if (base_of(cell) != base) marks_[base_of(cell)].blossom = base;
    }
  }

  const Cover& cover_;
  Lists edges_;
  std::vector<std::uint32_t> partner_;
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> inner_;
  std::vector<std::uint32_t> outer_;
  std::uint64_t visits_ = 0;
};

}  // namespace

std::optional<Choices> perfect_matching(const Cover& cover, Monitor& monitor) {
  return Blossoms(cover).run(monitor);
}

}  // namespace tilecount::pfaffian
