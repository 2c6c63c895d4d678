// A cover's indexes, and a proved bound on the number of its tilings, which tells how many primes
// an exact count needs. The bound is Kraft's inequality: give every tiling a probability, and there
// can be no more of them than one over the least.

#include "instance/cover.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilecount {
namespace {

// The least x >= 0 with the sum of 2^(-x * size) at most 1, rounded up.
double kraft_exponent(const std::vector<std::uint32_t>& sizes) {
  double low = 0;
  double high = std::log2(static_cast<double>(sizes.size())) + 1;
  for (int step = 0; step < 24; ++step) {
    const double middle = (low + high) / 2;
    double sum = 0;
    for (const std::uint32_t size : sizes) sum += std::exp2(-middle * size);
    (sum <= 1 - 1e-9 ? high : low) = middle;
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

// Kraft's inequality. Fill the first empty cell again and again, taking each placement that starts
// there with probability 2^(-x * size). If those sum to at most 1 at every cell, each tiling comes
// out with probability 2^(-x * cells), so there are at most 2^(x * cells) of them. A cell whose
// sum is s > 1 has its probabilities divided by s, which costs log2(s) more bits; that lets x suit
// the common cells rather than those at a seam.
double slice_bits_bound(const Cover& cover, std::span<const std::uint32_t> positions,
                        std::size_t taken) {
  const auto position = [&](std::uint32_t cell) {
    return positions.empty() ? cell : positions[cell];
  };
  const Lists starting(cover.cells, [&](const auto& add) {
    for (const Placement& placement : cover.placements) {
      add(std::ranges::min(cover.cells_of(placement), {}, position), placement.size);
    }
  });
  std::map<std::vector<std::uint32_t>, double> cells_with_sizes;
  std::vector<std::uint32_t> sizes;
  for (std::size_t cell = 0; cell < cover.cells; ++cell) {
    if (position(static_cast<std::uint32_t>(cell)) >= taken) continue;
    sizes.assign(starting[cell].begin(), starting[cell].end());
    std::sort(sizes.begin(), sizes.end());
    if (!sizes.empty()) ++cells_with_sizes[sizes];
  }
  const auto bound_at = [&](double exponent) {
    double bits = exponent * static_cast<double>(taken);
    for (const auto& [kind, cells] : cells_with_sizes) {
      double sum = 0;
      for (const std::uint32_t size : kind) sum += std::exp2(-exponent * size);
      bits += cells * std::log2(std::max(sum, 1.0));
    }
    return bits;
  };
  double best = bound_at(0);
  if (!cells_with_sizes.empty()) {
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
