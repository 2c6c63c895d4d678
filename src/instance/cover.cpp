// A cover's indexes, and a proved bound on the number of its tilings, which tells how many primes
// an exact count needs. The bound is Kraft's inequality: give every tiling a probability, and there
// can be no more of them than one over the least.

#include "instance/cover.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilecount {
namespace {

/// For each placement that starts at one cell: its size, and the bits of its weight.
using Starts = std::vector<std::pair<std::uint32_t, double>>;

// The logarithm of the sum of 2^(bits - x * size).
double kraft_bits(const Starts& starts, double x) {
  double most = 0;
  for (const auto& [size, bits] : starts) most = std::max(most, bits - x * size);
  double sum = 0;
  for (const auto& [size, bits] : starts) sum += std::exp2(bits - x * size - most);
  return most + std::log2(sum);
}

// The least x >= 0 with that sum at most 1, rounded up.
double kraft_exponent(const Starts& starts) {
  double low = 0;
  double high = std::log2(static_cast<double>(starts.size())) + 1 +
                std::ranges::max(starts, {}, &Starts::value_type::second).second;
  for (int step = 0; step < 24; ++step) {
    const double middle = (low + high) / 2;
    (kraft_bits(starts, middle) <= std::log2(1 - 1e-9) ? high : low) = middle;
  }
  return high;
}

}  // namespace

void Cover::add(Placement placement, std::span<const std::uint32_t> under) {
  placement.begin = static_cast<std::uint32_t>(covered.size());
  placement.size = static_cast<std::uint32_t>(under.size());
  placements.push_back(placement);
  covered.insert(covered.end(), under.begin(), under.end());
}

Weight Cover::weight_of(std::span<const std::uint32_t> several) const {
  Weight product;
  for (const std::uint32_t placement : several) {
    if (weight_index(placement) != 0) product = product * weight_of(placement);
  }
  return product;
}

bool Cover::has_negative_weight() const {
  return std::ranges::any_of(weights, [](const Weight& weight) { return weight.factor < 0; });
}

void Cover::weigh(const std::function<Weight(std::uint32_t)>& weight, WeightTable table) {
  std::vector<std::uint32_t> indexes(placements.size());
  for (std::uint32_t i = 0; i < indexes.size(); ++i) indexes[i] = table.index_of(weight(i));
  weights = table.weights();
  if (weights.size() == 1) indexes.clear();
  weight_indexes = std::move(indexes);
}

void Cover::drop_placements_of_weight_zero() {
  if (std::ranges::count(weights, 0, &Weight::factor) == 0) return;
  drop_placements([&](std::size_t index) { return weight_of(index).factor == 0; });
}

void Cover::drop_placements(const std::function<bool(std::size_t)>& is_dropped) {
  Cover rest{.cells = cells, .placements = {}, .covered = {}, .limits = limits, .weights = weights};
  rest.wire_cells = wire_cells;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    if (is_dropped(i)) continue;
    rest.add(placements[i], cells_of(placements[i]));
    if (!weight_indexes.empty()) rest.weight_indexes.push_back(weight_indexes[i]);
  }
  *this = std::move(rest);
}

// Kraft's inequality. Fill the first empty cell again and again, taking each placement that starts
// there with probability 2^(-x * size). If those sum to at most 1 at every cell, each tiling comes
// out with probability 2^(-x * cells), so there are at most 2^(x * cells) of them. A cell whose
// sum is s > 1 has its probabilities divided by s, which costs log2(s) more bits; that lets x suit
// the common cells rather than those at a seam. A weight counts as so many placements.
double slice_bits_bound(const Cover& cover, std::span<const std::uint32_t> positions,
                        std::size_t taken) {
  const auto position = [&](std::uint32_t cell) {
    return positions.empty() ? cell : positions[cell];
  };
  const Lists starting(cover.cells, [&](const auto& add) {
    for (std::size_t index = 0; index < cover.placements.size(); ++index)
      add(std::ranges::min(cover.cells_of(cover.placements[index]), {}, position), index);
  });
  std::vector<double> weight_bits;
  std::ranges::transform(cover.weights, std::back_inserter(weight_bits), &Weight::bits);
  std::map<Starts, double> cells_with_sizes;
  Starts starts;
  for (std::size_t cell = 0; cell < cover.cells - cover.wire_cells; ++cell) {
    if (position(static_cast<std::uint32_t>(cell)) >= taken) continue;
    starts.clear();
    for (const std::uint32_t index : starting[cell])
      starts.emplace_back(cover.placements[index].size, weight_bits[cover.weight_index(index)]);
    std::sort(starts.begin(), starts.end());
    if (!starts.empty()) ++cells_with_sizes[starts];
  }
  const auto bound_at = [&](double exponent) {
    double bits = exponent * static_cast<double>(taken);
    for (const auto& [kind, cells] : cells_with_sizes)
      bits += cells * std::max(kraft_bits(kind, exponent), 0.0);
    return bits;
  };
  double best = bound_at(0);
  if (!cells_with_sizes.empty() && cover.wire_cells == 0) {
    const auto commonest = std::ranges::max_element(cells_with_sizes, {},
                                                    [](const auto& entry) { return entry.second; });
    best = std::min(best, bound_at(kraft_exponent(commonest->first)));
  }
  return best * (1 + 1e-9);
}

double count_bits_bound(const Cover& cover, std::span<const std::uint32_t> positions) {
  return slice_bits_bound(cover, positions, cover.cells) + 1;
}

Choices dominoes_of(const Cover& cover, const std::vector<std::uint32_t>& partners) {
  Choices choices;
  for (std::uint32_t index = 0; index < cover.placements.size(); ++index) {
    const auto cells = cover.cells_of(cover.placements[index]);
    if (partners[cells[0]] == cells[1]) choices.push_back(index);
  }
  return choices;
}

Lists placements_by_cell(const Cover& cover) {
  return {cover.cells, [&](const auto& add) {
            for (std::size_t index = 0; index < cover.placements.size(); ++index) {
              for (const std::uint32_t cell : cover.cells_of(cover.placements[index])) {
                add(cell, index);
              }
            }
          }};
}

}  // namespace tilecount
