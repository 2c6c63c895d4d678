// Lays out a cover for the bitboard search, which always fills the first empty cell and so need
// only try the placements that begin there. A piece that is used once is kept to one place in each
// orbit, which divides the work by the number of symmetries.

#include "methods/search/puzzle.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace tilecount::search {

Weights break_symmetry(const Cover& cover, const SweepOrder& order, std::uint32_t pivot,
                       const std::vector<Permutation>& images) {
  const std::vector<std::uint32_t> positions = order.positions();
  const auto lateness = [&](std::uint32_t index) {
    std::size_t sum = 0;
    for (const std::uint32_t cell : cover.cells_of(cover.placements[index])) sum += positions[cell];
    return std::pair(sum, index);
  };
  Weights weights(cover.placements.size(), 1);
  for (std::uint32_t index = 0; index < weights.size(); ++index) {
    if (cover.placements[index].piece != pivot) continue;
    std::set orbit{index};
    for (const Permutation& image : images) orbit.insert(image[index]);
    const bool is_first = std::ranges::min(orbit, {}, lateness) == index;
    weights[index] = static_cast<std::uint8_t>(is_first ? orbit.size() : 0);
  }
  return weights;
}

Puzzle::Puzzle(const Cover& cover, const Quotas& quotas, const SweepOrder& order,
               const Weights& weights, const Neighbours& neighbours)
    : cells(cover.cells), tallied(quotas.tallied) {
  for (const Quota& quota : quotas.all) {
    stocks.push_back({static_cast<int>(quota.most), static_cast<int>(quota.most - quota.least),
                      static_cast<int>(std::lround(quota.cells_per_copy * area_unit))});
  }
  constexpr int endless = 1 << 14;
  stocks.push_back({endless, endless});

  const std::vector<std::uint32_t> positions = order.positions();
  const Lists starting = placements_by_first_cell(cover, positions);
  std::vector<std::vector<Move>> by_position_and_stock(cells * stocks.size());
  for (std::size_t position = 0; position < cells; ++position) {
    for (const std::uint32_t index : starting[order.cells[position]]) {
      if (weights[index] == 0) continue;
      const Placement& placement = cover.placements[index];
      const auto stock = std::min<std::size_t>(quotas.of_piece[placement.piece], quotas.all.size());
      Move move{{}, static_cast<std::uint16_t>(stock), placement.copies, weights[index], index};
      for (const std::uint32_t cell : cover.cells_of(placement))
        move.positions.push_back(positions[cell]);
      reach = std::max(reach, std::ranges::max(move.positions) - position);
      stocks[stock].last_chance = position;
      by_position_and_stock[position * stocks.size() + stock].push_back(std::move(move));
    }
  }
  for (std::size_t stock = 0; stock < stocks.size(); ++stock) {
    stocks[stock].first_slot = slots;
    for (std::size_t list = stock; list < by_position_and_stock.size(); list += stocks.size()) {
      slots = std::max(slots, stocks[stock].first_slot + by_position_and_stock[list].size());
    }
    stocks[stock].end_slot = slots;
  }
  moves.resize(cells * slots);
  for (std::size_t list = 0; list < by_position_and_stock.size(); ++list) {
    std::size_t at = list / stocks.size() * slots + stocks[list % stocks.size()].first_slot;
    for (Move& move : by_position_and_stock[list]) moves[at++] = std::move(move);
  }
  find_links(neighbours, positions);
}

// A link may join more pairs than it must, which only lets some dead ends through.
void Puzzle::find_links(const Neighbours& neighbours, const std::vector<std::uint32_t>& positions) {
  std::map<std::size_t, std::vector<std::uint32_t>> by_distance;
  for (const auto& [one, other] : neighbours) {
    const auto [low, high] = std::minmax(positions[one], positions[other]);
    by_distance[high - low].push_back(low);
  }
  for (auto& [distance, lower_positions] : by_distance) {
    links.push_back({distance, std::move(lower_positions)});
  }
  std::ranges::stable_sort(links, std::greater{},
                           [](const Link& link) { return link.lower_positions.size(); });
  constexpr std::size_t most_links = 6;
  links.resize(std::min(links.size(), most_links));

  std::vector<bool> linked(cells * cells);
  for (const auto& [distance, lower_positions] : links) {
    for (const std::size_t low : lower_positions) {
      linked[low * cells + low + distance] = linked[(low + distance) * cells + low] = true;
    }
  }
  for (const Move& move : moves) {
    for (const std::uint32_t position : move.positions) {
      const auto is_linked = [&](std::uint32_t other) { return linked[position * cells + other]; };
      if (std::ranges::none_of(move.positions, is_linked)) exempt.push_back(position);
    }
  }
}

}  // namespace tilecount::search
