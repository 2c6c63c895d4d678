// Cuts a sweep at the middle and at the end of each slice. A leg then touches one half of the
// frontier, and the next leg the other half.

#include "methods/ranked/legs.hpp"

#include <algorithm>
#include <numeric>

namespace tilecount::ranked {
namespace {

using Cells = std::vector<std::uint32_t>;

class LegWriter {
 public:
  LegWriter(const Cover& cover, const SweepOrder& order)
      : cover_(cover),
        order_(order),
        positions_(order.positions()),
        starting_(placements_by_first_cell(cover, positions_)),
        bits_(cover.cells, no_bit),
        touched_at_(cover.cells),
        step_ends_(order.step_ends) {
    if (step_ends_.empty()) {
      step_ends_.resize(order.cells.size());
      std::iota(step_ends_.begin(), step_ends_.end(), 1U);
    }
  }

  std::optional<Legs> write(const std::map<std::uint32_t, std::uint32_t>& partners,
                            Numbered<Leg>& known) {
    const std::vector<std::size_t> cuts = choose_cuts();
    Legs legs;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      Leg leg;
      for (std::size_t step = cuts[i - 1]; step < cuts[i]; ++step)
        leg.steps.push_back(write_step(step));
      if (cells_.size() > 8 * sizeof(Mask)) return std::nullopt;
      if (i + 1 < cuts.size()) {
        mark_touched(cuts[i], cuts[i + 1]);
      } else {
        for (const auto& [cell, partner] : partners) {
          if (std::ranges::count(cells_, partner) > 0) touched_at_[cell] = cuts[i];
        }
      }
      hand_over(leg, cuts[i]);
      legs.numbers.push_back(known.number_of(leg));
      legs.width = std::max(legs.width, cells_.size() + columns_.size());
    }
    legs.row_cells = cells_;
    legs.column_cells = columns_;
    return legs;
  }

 private:
  static constexpr std::uint32_t no_bit = ~0U;
  static constexpr std::uint32_t no_cell = ~0U;

  [[nodiscard]] std::span<const std::uint32_t> cells_in(std::size_t first_step,
                                                        std::size_t end) const {
    const std::size_t begin = first_step == 0 ? 0 : step_ends_[first_step - 1];
    return std::span(order_.cells).subspan(begin, step_ends_[end - 1] - begin);
  }

  // In steps. A slice that is no more than half as long as the longest stays whole.
  [[nodiscard]] std::vector<std::size_t> choose_cuts() const {
    std::vector<std::size_t> ends{0};
    std::size_t longest = 0;
    for (const std::uint32_t end : order_.slice_ends) {
      ends.push_back(
          static_cast<std::size_t>(std::ranges::upper_bound(step_ends_, end) - step_ends_.begin()));
      longest = std::max(longest, ends.back() - ends[ends.size() - 2]);
    }
    std::vector<std::size_t> cuts{0};
    for (const std::size_t end : std::span(ends).subspan(1)) {
      if (end - cuts.back() > longest / 2 + 1) cuts.push_back(std::midpoint(cuts.back(), end));
      cuts.push_back(end);
    }
    return cuts;
  }

  Mask bit_of(std::uint32_t cell) {
    if (bits_[cell] == no_bit) {
      const auto free = std::ranges::find(cells_, no_cell);
      bits_[cell] = static_cast<std::uint32_t>(free - cells_.begin());
      free == cells_.end() ? cells_.push_back(cell) : void(*free = cell);
    }
    return Mask{1} << bits_[cell] % (8 * sizeof(Mask));
  }

  Leg::Step write_step(std::size_t step) {
    Leg::Step targets;
    for (const std::uint32_t cell : cells_in(step, step + 1)) {
      if (cells_.size() > 8 * sizeof(Mask)) break;
      Leg::Target& target = targets.emplace_back(Leg::Target{bit_of(cell), {}});
      for (const std::uint32_t index : starting_[cell]) {
        Mask cells = 0;
        for (const std::uint32_t each : cover_.cells_of(cover_.placements[index]))
          cells |= bit_of(each);
        target.options.push_back({cells, cover_.weight_index(index)});
      }
      cells_[bits_[cell]] = no_cell;
    }
    return targets;
  }

  void mark_touched(std::size_t first_step, std::size_t end) {
    for (const std::uint32_t cell : cells_in(first_step, end)) {
      touched_at_[cell] = first_step;
      for (const std::uint32_t index : starting_[cell]) {
        for (const std::uint32_t each : cover_.cells_of(cover_.placements[index]))
          touched_at_[each] = first_step;
      }
    }
  }

  // The latest cells get the lowest bits, so that the masks which the last steps make together lie
  // together once they are sorted.
  void hand_over(Leg& leg, std::size_t next_step) {
    std::erase(cells_, no_cell);
    std::ranges::sort(cells_, std::greater{}, [&](std::uint32_t cell) { return positions_[cell]; });
    Cells rows;
    Cells columns;
    for (const std::uint32_t cell : cells_) {
      const bool is_touched = touched_at_[cell] == next_step;
      (is_touched ? rows : columns).push_back(cell);
      (is_touched ? leg.touched_next : leg.left_alone)
          .push_back(static_cast<std::uint8_t>(bits_[cell]));
    }
    rows.insert(rows.end(), columns_.begin(), columns_.end());
    cells_ = std::move(rows);
    columns_ = std::move(columns);
    for (std::uint32_t bit = 0; bit < cells_.size(); ++bit) bits_[cells_[bit]] = bit;
  }

  const Cover& cover_;
  const SweepOrder& order_;
  Cells positions_;
  Lists starting_;
  Cells bits_;                           // for each cell
  std::vector<std::size_t> touched_at_;  // the first step of the last leg that touched it
  Cells step_ends_;
  Cells cells_;  // for each bit of a row
  Cells columns_;
};

}  // namespace

std::optional<Legs> cut_into_legs(const Cover& cover, const SweepOrder& order,
                                  const std::map<std::uint32_t, std::uint32_t>& partners,
                                  Numbered<Leg>& known) {
  std::optional<Legs> legs = LegWriter(cover, order).write(partners, known);
  return legs && legs->row_cells.size() <= 8 * sizeof(Mask) ? legs : std::nullopt;
}

}  // namespace tilecount::ranked
