// Lays out a cover for one order of the sweep: where each placement begins, how wide the keys get,
// and which symmetries keep the part already swept. It also gives a first guess at the number of
// states, from the entropy of each cell on the frontier.

#include "methods/frontier/route.hpp"

#include <algorithm>
#include <cmath>

namespace tilecount::frontier {
namespace {

// Renyi's entropy of order 1/2, which is nearer than Shannon's to the count of possible values.
double bit_disorder(double set, double clear) { return std::log2(1 + 2 * std::sqrt(set * clear)); }

}  // namespace

Route::Route(std::shared_ptr<const Cover> swept, const Quotas& counted, SweepOrder sequence,
             const std::vector<Permutation>& symmetries, bool best_only)
    : cover(std::move(swept)),
      quotas(counted),
      keeps_best(best_only),
      weighs_moves(keeps_best || std::ranges::any_of(cover->weights,
                                                     [&](const Weight& weight) {
                                                       return weight.factor != 1 ||
                                                              (weight.degree != 0 &&
                                                               quotas.tallied == Quotas::none);
                                                     })),
      order(std::move(sequence)),
      positions(order.positions()),
      starting(placements_by_first_cell(*cover, positions)),
      first_position(cover->placements.size()),
      first_reached(cover->cells) {
  for (const Quota& quota : quotas.all) {
    counters.push_back({Field::append(counter_bits, quota.most | 1U), quota});
  }
  survey();
  for (const Permutation& images : symmetries) add_mirror(images);
}

// A cell's chance of being covered is taken as the share of its placements that have begun. A cell
// at an edge has fewer placements than the others, and less freedom.
void Route::survey() {
  std::vector<std::uint32_t> total(cells());
  std::vector<std::uint32_t> begun(cells());
  for (const std::uint32_t cell : cover->covered) ++total[cell];
  const double most = std::max(std::ranges::max(total), 1U);
  std::vector<double> share(cells());
  std::vector<std::uint32_t> changed_at(cells());
  std::vector<std::uint32_t> changed;
  std::size_t live = 0;
  double sum = 0;
  disorder.push_back(0);
  for (std::uint32_t position = 0; position < cells(); ++position) {
    const std::uint32_t taken = order.cells[position];
    changed.clear();
    for (const std::uint32_t placement : starting[taken]) {
      first_position[placement] = position;
      for (const std::uint32_t cell : cover->cells_of(cover->placements[placement])) {
        if (begun[cell]++ == 0) {
          ++live;
          first_reached[cell] = position;
        }
        if (std::exchange(changed_at[cell], position + 1) != position + 1) changed.push_back(cell);
      }
    }
    for (const std::uint32_t cell : changed) {
      sum -= share[cell];
      sum += share[cell] = bit_disorder(begun[cell] / most, (total[cell] - begun[cell]) / most);
    }
    if (begun[taken] > 0) --live;
    width = std::max(width, live);

    const double done = (position + 1.0) / static_cast<double>(cells());
    double counted = 0;
    for (const Quota& quota : quotas.all) {
      const double ahead = static_cast<double>(cells() - position - 1) / quota.cells_per_copy;
      const double spread = std::min({quota.most * 2 * std::sqrt(done),
                                      ahead + quota.most - std::min(quota.least, quota.most),
                                      (position + 1) / quota.cells_per_copy, 1.0 * quota.most});
      counted += std::log2(1 + spread);
    }
    disorder.push_back(static_cast<float>(std::max(sum, 0.0) + counted));
  }
}

void Route::add_mirror(const Permutation& cell_images) {
  Mirror mirror{{}, {true}};
  std::size_t reach = 0;
  std::size_t useful = 0;
  bool moves_a_cell = false;
  for (std::size_t position = 0; position < cells(); ++position) {
    mirror.positions.push_back(positions[cell_images[order.cells[position]]]);
    moves_a_cell = moves_a_cell || mirror.positions.back() != position;
    reach = std::max<std::size_t>(reach, mirror.positions.back());
    mirror.keeps_first.push_back(reach == position);
    useful += reach == position ? 1 : 0;
  }
  if (moves_a_cell && useful > 1) mirrors.push_back(std::move(mirror));
}

}  // namespace tilecount::frontier
