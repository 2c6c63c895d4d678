#include "arith/primes.hpp"

#include <cmath>

#include "arith/integers.hpp"
#include "runtime/fail.hpp"

#include "arith/flint.hpp"

namespace tilecount {
namespace {

using ProductTree = std::vector<std::vector<Integer>>;

ProductTree product_tree(std::span<const std::uint64_t> moduli) {
  ProductTree tree(1);
  for (const std::uint64_t modulus : moduli) tree[0].push_back(to_integer(modulus));
  while (tree.back().size() > 1) {
    const std::vector<Integer>& below = tree.back();
    std::vector<Integer> level;
    for (std::size_t i = 0; i < below.size(); i += 2) {
      level.push_back(i + 1 < below.size() ? Integer(below[i] * below[i + 1]) : below[i]);
    }
    tree.push_back(std::move(level));
  }
  return tree;
}

// Returns the sum, over the moduli m under this node, of r / (all / m) mod m, times node / m.
// `cofactor` is all / node, modulo node.
Integer interpolate(const ProductTree& tree, std::size_t level, std::size_t node,
                    const Integer& cofactor, std::span<const std::uint64_t> residues) {
  if (level == 0) {
    const Integer& modulus = tree[0][node];
    Integer inverse;
    if (mpz_invert(inverse.get_mpz_t(), cofactor.get_mpz_t(), modulus.get_mpz_t()) == 0) {
      fault("the moduli of a Chinese remainder share a factor");
    }
    return inverse * to_integer(residues[node]) % modulus;
  }
  const std::vector<Integer>& below = tree[level - 1];
  if (2 * node + 1 == below.size()) {
    return interpolate(tree, level - 1, 2 * node, cofactor, residues);
  }
  const Integer& left = below[2 * node];
  const Integer& right = below[2 * node + 1];
  return interpolate(tree, level - 1, 2 * node, cofactor % left * right % left, residues) * right +
         interpolate(tree, level - 1, 2 * node + 1, cofactor % right * left % right, residues) *
             left;
}

}  // namespace

bool is_prime(std::uint64_t number) { return n_is_prime(number) != 0; }

std::uint64_t prime_below(std::uint64_t limit) {
  std::uint64_t candidate = limit - 1;
  while (!is_prime(candidate)) --candidate;
  return candidate;
}

std::vector<std::uint64_t> primes_for(double bits, int prime_bits) {
  std::vector<std::uint64_t> primes;
  std::uint64_t prime = std::uint64_t{1} << prime_bits;
  // Each logarithm is rounded down by far more than its error, and that of the sum.
  for (double covered = 0; covered <= bits || primes.empty();) {
    prime = prime_below(prime);
    primes.push_back(prime);
    covered += std::log2(static_cast<double>(prime)) - 1e-6;
  }
  return primes;
}

Integer chinese_remainder(std::span<const std::uint64_t> residues,
                          std::span<const std::uint64_t> moduli) {
  if (moduli.size() == 1) return to_integer(residues.front());
  const ProductTree tree = product_tree(moduli);
  return interpolate(tree, tree.size() - 1, 0, 1, residues) % tree.back().front();
}

}  // namespace tilecount
