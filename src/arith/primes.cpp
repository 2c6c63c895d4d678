// Primes for Chinese remaindering. They are taken downwards from a power of two until their product
// passes a proved bound on the answer. Candidates are tested in rounds, on all threads.

#include "arith/primes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/fail.hpp"

#include "arith/flint.hpp"

namespace tilecount {

bool is_prime(std::uint64_t number) { return n_is_prime(number) != 0; }

std::uint64_t prime_below(std::uint64_t limit) {
  std::uint64_t candidate = limit - 1;
  while (!is_prime(candidate)) --candidate;
  return candidate;
}

std::vector<std::uint64_t> primes_for(double bits, int prime_bits, Resources& resources,
                                      std::uint64_t period) {
  const std::uint64_t step = std::lcm(period, std::uint64_t{2});
  const std::uint64_t limit = std::uint64_t{1} << prime_bits;
  std::uint64_t candidate = (limit - 2) / step * step + 1;
  std::vector<std::uint64_t> primes;
  double covered = 0;
  while (covered <= bits) {
    // Few candidates are prime, so a round of this size seldom finds more than are needed.
    constexpr std::uint64_t batch = 2048;
    const auto wanted = static_cast<std::uint64_t>(8 * ((bits - covered) / prime_bits + 1));
    if (wanted > (candidate - limit / 2) / step) past_limit("the count needs too many primes");
    std::vector<std::vector<std::uint64_t>> found((wanted - 1) / batch + 1);
    resources.parallel_for(found.size(), [&](std::size_t index, unsigned) {
      for (std::uint64_t i = index * batch; i < std::min(wanted, (index + 1) * batch); ++i) {
        if (is_prime(candidate - i * step)) found[index].push_back(candidate - i * step);
      }
    });
    candidate -= wanted * step;
    for (const std::vector<std::uint64_t>& some : found) {
      for (std::size_t i = 0; i < some.size() && covered <= bits; ++i) {
        primes.push_back(some[i]);
        // Each logarithm is rounded down by far more than its error, and that of the sum.
        covered += std::log2(static_cast<double>(some[i])) - 1e-6;
      }
    }
  }
  return primes;
}

std::vector<PrimePower> prime_powers(std::uint64_t number) {
  // FLINT keeps a table of primes for each thread, which a caller's thread would leave behind.
  struct Cleanup {
    ~Cleanup() { flint_cleanup(); }
  };
  thread_local const Cleanup cleanup;
  n_factor_t factors;
  n_factor_init(&factors);
  if (number > 1) n_factor(&factors, number, 1);
  std::vector<PrimePower> powers;
  powers.reserve(static_cast<std::size_t>(factors.num));
  for (int i = 0; i < factors.num; ++i) {
    powers.push_back({factors.p[i], n_pow(factors.p[i], static_cast<ulong>(factors.exp[i]))});
  }
  return powers;
}

std::vector<std::uint64_t> values_of(const std::vector<PrimePower>& powers) {
  std::vector<std::uint64_t> values(powers.size());
  std::ranges::transform(powers, values.begin(), &PrimePower::value);
  return values;
}

}  // namespace tilecount
