#include "methods/pfaffian/prices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "arith/remainders.hpp"
#include "methods/pfaffian/kernel.hpp"
#include "runtime/costs.hpp"

namespace tilecount::pfaffian {

void price_count(Offer& offer, const std::shared_ptr<const Pfaffians>& all, Modulus modulus,
                 const Context& context) {
  const std::optional<std::vector<PrimePower>> factors = all->factors_for(modulus);
  const int prime_bits = all->prime_bits();
  double moduli = std::floor(all->bits / prime_bits) + 2;
  double seconds = moduli * all->seconds(prime_bits);
  if (factors) {
    moduli = static_cast<double>(factors->size());
    seconds = 0;
    for (const auto& [prime, value] : *factors) {
      const bool is_gaussian = all->signs.are_complex && prime % 4 == 3;
      seconds +=
          is_gaussian ? 2 * all->seconds(64) : all->seconds(is_narrow(value) ? narrow_bits : 64);
    }
  } else {
    offer.plan.why += fmt::format(", here modulo {} primes", moduli);
    offer.answer_bits = modulus ? 0 : all->bits;
  }
  const double jobs = moduli > 1 ? std::ceil(moduli / context.team().size())
                                 : static_cast<double>(all->signs.terms.size());
  const double room = (static_cast<double>(context.memory()) - offer.plan.bytes) / all->bytes();
  const auto workers =
      static_cast<unsigned>(std::clamp(std::min(jobs, room), 1.0, 1.0 * context.threads()));
  offer.plan.seconds = seconds / workers / (moduli > 1 ? moduli / jobs : 1) +
                       remainder_seconds(offer.answer_bits, context);
  offer.plan.bytes += workers * all->bytes();
  offer.saves_progress = moduli > 1;
  offer.run = [=](Context& running) { return Counts{all->count(modulus, workers, running)}; };
}

// A seed must draw the same everywhere, so a sample's price depends on no machine.
void price_ways(Offer& offer, const Pfaffians& all, Purpose purpose, const Context& context) {
  const double primes = all.bits / all.prime_bits() + 2;
  const auto matrices = static_cast<double>(all.signs.terms.size());
  const double edges = all.dissection.whole.size();
  offer.plan.seconds =
      primes * (8 * all.seconds(all.prime_bits()) +
                edges * (matrices * cost::descent_edge + primes * cost::remainder_limb / 4));
  if (purpose == Purpose::odds) offer.plan.seconds /= context.threads();
  offer.plan.bytes += purpose == Purpose::odds
                          ? 16 * edges * primes + 2 * matrices * context.threads() * all.bytes()
                          : primes * matrices * all.bytes();
  offer.overestimate = 2;
}

}  // namespace tilecount::pfaffian
