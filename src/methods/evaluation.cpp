// A method that works in residues breaks a count down by evaluating it at many points, and
// interpolating. Sizes and degrees are tied: with monomers and dimers, only every second number of
// monomers occurs. So the points are as few as the degrees that a tiling can have.

#include "methods/evaluation.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "arith/modular.hpp"
#include "arith/polynomial.hpp"
#include "arith/remainders.hpp"
#include "runtime/fail.hpp"

namespace tilecount {

std::uint64_t Evaluation::residue_of(const Weight& weight) const {
  const std::uint64_t factor = residue(weight.factor, modulus);
  if (point == 1 || weight.degree == 0) return factor;
  const std::uint64_t base = weight.degree > 0 ? point : inverse_modulo(point, modulus);
  const auto exponent = static_cast<std::uint64_t>(std::abs(weight.degree));
  return multiply_modulo(factor, power_modulo(base, exponent, modulus), modulus);
}

Interpolation::Interpolation(const Cover& tallied) {
  std::set<std::pair<std::int64_t, std::int64_t>> kinds;  // of size and degree
  for (std::size_t i = 0; i < tallied.placements.size(); ++i)
    kinds.emplace(tallied.placements[i].size, tallied.weight_of(i).degree);
  const auto cells = static_cast<std::int64_t>(tallied.cells);
  // Euclid's algorithm gives the lattice of all sums the basis (sizes, degrees), (0, step_).
  std::int64_t sizes = 0;
  std::int64_t degrees = 0;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::int64_t most = -least;
  for (auto [size, degree] : kinds) {
    least = std::min(least, cells * degree / size);
    most = std::max(most, cells * degree / size);
    for (; size != 0; std::swap(sizes, size), std::swap(degrees, degree)) {
      degrees -= sizes / size * degree;
      sizes %= size;
    }
    step_ = std::gcd(step_, degree);
  }
  first_ = kinds.empty() ? 0 : cells / sizes * degrees;
  if (step_ != 0) {
    first_ = least + ((first_ - least) % step_ + step_) % step_;
    points_ += static_cast<std::size_t>(std::max<std::int64_t>(most - first_, 0) / step_);
  }
  step_ = std::max<std::int64_t>(step_, 1);

  // Taking a multiple of its size from each degree changes that of every tiling alike.
  const auto domino = std::ranges::find(kinds, 2, &std::pair<std::int64_t, std::int64_t>::first);
  const std::int64_t per_cell = domino == kinds.end() ? 0 : domino->second;
  shift_ = per_cell * cells;
  auto cover = std::make_shared<Cover>(tallied);
  cover->weigh([&](std::uint32_t i) -> Weight {
    const auto& [factor, degree] = tallied.weight_of(i);
    return {factor, 2 * degree - per_cell * tallied.placements[i].size};
  });
  cover_ = std::move(cover);
}

// At most 2 * step_ points have the same node.
bool Interpolation::takes(Modulus modulus) const {
  return modulus && *modulus >> 31 == 0 && is_prime(*modulus) &&
         (*modulus - 1) / 2 / static_cast<std::uint64_t>(step_) >= points_;
}

std::uint64_t Interpolation::node_of(Evaluation at) const {
  return at.residue_of({1, scale_ * step_});
}

std::vector<std::uint64_t> Interpolation::labels(std::span<const std::uint64_t> primes) const {
  std::vector<std::uint64_t> all;
  for (const std::uint64_t prime : primes) {
    std::set<std::uint64_t> nodes;
    for (Evaluation at{prime}; nodes.size() < points_; ++at.point) {
      if (at.point == prime) past_limit("--by has too many numbers of copies to tell apart");
      if (nodes.insert(node_of(at)).second) all.push_back(at.label());
    }
  }
  return all;
}

Counts Interpolation::counts(std::span<const std::uint64_t> labels,
                             std::span<const std::uint64_t> values, Resources& resources) const {
  std::vector<std::uint64_t> primes;
  std::vector<std::vector<std::uint64_t>> residues(points_);
  for (std::size_t begin = 0; begin < labels.size(); begin += points_) {
    resources.poll();
    const std::uint64_t prime = primes.emplace_back(Evaluation::of_label(labels[begin]).modulus);
    std::vector<std::uint64_t> nodes;
    std::vector<std::uint64_t> heights;
    for (std::size_t i = begin; i < begin + points_; ++i) {
      const Evaluation at = Evaluation::of_label(labels[i]);
      nodes.push_back(node_of(at));
      heights.push_back(at.residue_of({to_integer(values[i]), shift_ - scale_ * first_}));
    }
    Polynomial found = interpolated(nodes, heights, prime);
    found.resize(points_);
    for (std::size_t j = 0; j < points_; ++j) residues[j].push_back(found[j]);
  }
  Counts all;
  for (std::size_t j = 0; j < points_; ++j) {
    const Counts one(primes.size() == 1 ? to_integer(residues[j][0])
                                        : signed_remainder(residues[j], primes, resources));
    all.add(one, {1, first_ + static_cast<std::int64_t>(j) * step_}, false);
  }
  return all;
}

}  // namespace tilecount
