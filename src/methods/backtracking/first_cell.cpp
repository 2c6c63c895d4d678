// The plainest backtracking there is: fill the first empty cell, with the largest piece that fits.
// It sees few dead ends coming, but a step takes only some nanoseconds. That wins where pieces are
// large and simple, as in packings of squares.

#include "methods/backtracking/first_cell.hpp"

#include <algorithm>
#include <bit>

#include "runtime/costs.hpp"

namespace tilecount {

FirstCellSearch::FirstCellSearch(const Cover& cover, const SweepOrder& order)
    : cover_(cover), first_deadline_(cover.cells - 1), covered_(cover.cells / 64 + 2) {
  const Quotas quotas(cover, {});
  for (const Quota& quota : quotas.all)
    stocks_.push_back({quota.most, std::int64_t{quota.most} - quota.least});
  constexpr std::int64_t endless = std::int64_t{1} << 40;
  stocks_.push_back({endless, endless});
  const std::vector<std::uint32_t> positions = order.positions();
  const Lists starting = placements_by_first_cell(cover, positions);
  for (const std::uint32_t cell : order.cells) {
    Choices here(starting[cell].begin(), starting[cell].end());
    std::ranges::stable_sort(here, std::greater{},
                             [&](std::uint32_t i) { return cover.placements[i].size; });
    for (const std::uint32_t index : here) {
      const auto others = static_cast<std::uint32_t>(quotas.all.size());
      add_move(index, positions, std::min(quotas.of_piece[cover.placements[index].piece], others));
    }
    move_starts_.push_back(static_cast<std::uint32_t>(moves_.size()));
  }
  for (const Stock& stock : stocks_) {
    if (stock.left > stock.spare) first_deadline_ = std::min(first_deadline_, stock.last_chance);
  }
}

void FirstCellSearch::add_move(std::uint32_t placement, const std::vector<std::uint32_t>& positions,
                               std::uint32_t stock) {
  std::vector<std::uint32_t> own;
  for (const std::uint32_t cell : cover_.cells_of(cover_.placements[placement]))
    own.push_back(positions[cell]);
  std::ranges::sort(own);
  Move move{0, stock, placement, static_cast<std::uint32_t>(masks_.size()), 0};
  for (const std::uint32_t position : own) {
    if (position - own.front() < 64) move.nearest |= std::uint64_t{1} << (position - own.front());
    if (masks_.size() == move.first_mask || masks_.back().word != position / 64)
      masks_.push_back({position / 64, 0});
    masks_.back().bits |= std::uint64_t{1} << position % 64;
  }
  move.end_mask = static_cast<std::uint32_t>(masks_.size());
  moves_.push_back(move);
  stocks_[stock].last_chance = own.front();
}

// From `move` on; the end of the position's moves if none fits.
std::uint32_t FirstCellSearch::first_fit(std::uint32_t position, std::uint32_t move) const {
  const std::uint64_t nearest = covered_[position / 64] >> position % 64 |
                                covered_[position / 64 + 1] << 1 << (63 - position % 64);
  for (; move < move_starts_[position + 1]; ++move) {
    const Move& tried = moves_[move];
    if ((tried.nearest & nearest) != 0 || stocks_[tried.stock].left == 0) continue;
    std::uint64_t clash = 0;
    for (std::uint32_t i = tried.first_mask; i < tried.end_mask; ++i)
      clash |= covered_[masks_[i].word] & masks_[i].bits;
    if (clash == 0) break;
  }
  return move;
}

std::uint32_t FirstCellSearch::first_empty(std::uint32_t position) const {
  std::uint32_t word = position / 64;
  while (~covered_[word] == 0) ++word;
  return 64 * word + static_cast<std::uint32_t>(std::countr_one(covered_[word]));
}

bool FirstCellSearch::is_too_late(std::size_t position) const {
  return position > first_deadline_ && std::ranges::any_of(stocks_, [&](const Stock& stock) {
           return stock.left > stock.spare && position > stock.last_chance;
         });
}

void FirstCellSearch::toggle(const Move& move, int direction) {
  for (std::uint32_t i = move.first_mask; i < move.end_mask; ++i)
    covered_[masks_[i].word] ^= masks_[i].bits;
  stocks_[move.stock].left -= direction;
}

std::optional<Choices> FirstCellSearch::run(double seconds) {
  const double moves_at_a_cell =
      static_cast<double>(moves_.size()) / static_cast<double>(cover_.cells);
  auto steps =
      static_cast<std::uint64_t>(seconds / (cost::first_cell_move * (8 + moves_at_a_cell)));
  for (; steps > 0; --steps) {
    const std::uint32_t move = first_fit(next_.position, next_.move);
    if (move < move_starts_[next_.position + 1]) {
      frames_.push_back({next_.position, move});
      toggle(moves_[move], 1);
      const std::uint32_t position = first_empty(next_.position);
      if (!is_too_late(position)) {
        if (position == cover_.cells) break;
        next_ = {position, move_starts_[position]};
        continue;
      }
    }
    if (frames_.empty()) return std::nullopt;
    toggle(moves_[frames_.back().move], -1);
    next_ = {frames_.back().position, frames_.back().move + 1};
    frames_.pop_back();
  }
  if (steps == 0) return std::nullopt;
  Choices tiling;
  for (const Frame& frame : frames_) tiling.push_back(moves_[frame.move].placement);
  return tiling;
}

}  // namespace tilecount
