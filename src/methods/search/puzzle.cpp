#include "methods/search/puzzle.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace tilecount::search {

Weights break_symmetry(const Cover& cover, const SweepOrder& order, std::uint32_t pivot,
                       const std::vector<Permutation>& images) {
  const std::vector<std::uint32_t> ranks = order.ranks();
  const auto lateness = [&](std::uint32_t index) {
    std::size_t sum = 0;
    for (const std::uint32_t cell : cover.cells_of(cover.placements[index])) sum += ranks[cell];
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

  const std::vector<std::uint32_t> ranks = order.ranks();
  const Lists starting = placements_by_first_cell(cover, ranks);
  std::vector<std::vector<Move>> by_rank_and_stock(cells * stocks.size());
  for (std::size_t rank = 0; rank < cells; ++rank) {
    for (const std::uint32_t index : starting[order.cells[rank]]) {
      if (weights[index] == 0) continue;
      const Placement& placement = cover.placements[index];
      const auto stock = std::min<std::size_t>(quotas.of_piece[placement.piece], quotas.all.size());
      Move move{{}, static_cast<std::uint16_t>(stock), placement.copies, weights[index], index};
      for (const std::uint32_t cell : cover.cells_of(placement)) move.ranks.push_back(ranks[cell]);
      reach = std::max(reach, std::ranges::max(move.ranks) - rank);
      stocks[stock].last_chance = rank;
      by_rank_and_stock[rank * stocks.size() + stock].push_back(std::move(move));
    }
  }
  for (std::size_t stock = 0; stock < stocks.size(); ++stock) {
    stocks[stock].first_slot = slots;
    for (std::size_t list = stock; list < by_rank_and_stock.size(); list += stocks.size()) {
      slots = std::max(slots, stocks[stock].first_slot + by_rank_and_stock[list].size());
    }
    stocks[stock].end_slot = slots;
  }
  moves.resize(cells * slots);
  for (std::size_t list = 0; list < by_rank_and_stock.size(); ++list) {
    std::size_t at = list / stocks.size() * slots + stocks[list % stocks.size()].first_slot;
    for (Move& move : by_rank_and_stock[list]) moves[at++] = std::move(move);
  }
  find_links(neighbours, ranks);
}

// A link may join more pairs than it must, which only lets some hopeless positions through.
void Puzzle::find_links(const Neighbours& neighbours, const std::vector<std::uint32_t>& ranks) {
  std::map<std::size_t, std::vector<std::uint32_t>> by_distance;
  for (const auto& [one, other] : neighbours) {
    const auto [low, high] = std::minmax(ranks[one], ranks[other]);
    by_distance[high - low].push_back(low);
  }
  for (auto& [distance, lower_ranks] : by_distance) {
    links.push_back({distance, std::move(lower_ranks)});
  }
  std::ranges::stable_sort(links, std::greater{},
                           [](const Link& link) { return link.lower_ranks.size(); });
  constexpr std::size_t most_links = 6;
  links.resize(std::min(links.size(), most_links));

  std::vector<bool> linked(cells * cells);
  for (const auto& [distance, lower_ranks] : links) {
    for (const std::size_t low : lower_ranks) {
      linked[low * cells + low + distance] = linked[(low + distance) * cells + low] = true;
    }
  }
  for (const Move& move : moves) {
    for (const std::uint32_t rank : move.ranks) {
      const auto is_linked = [&](std::uint32_t other) { return linked[rank * cells + other]; };
      if (std::ranges::none_of(move.ranks, is_linked)) exempt.push_back(rank);
    }
  }
}

}  // namespace tilecount::search
