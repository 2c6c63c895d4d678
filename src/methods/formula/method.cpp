// Closed forms for dominoes: a power of two for an Aztec diamond (Elkies, Kuperberg, Larsen and
// Propp), and a product for a rectangle.

#include "methods/method.hpp"

#include <algorithm>
#include <cmath>

#include "arith/remainders.hpp"
#include "methods/formula/rectangle.hpp"
#include "methods/formula/samples.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace formula {
namespace {

Offer offer_diamond(std::uint64_t order, const Task& task) {
  const Integer exponent = to_integer(order) * (to_integer(order) + 1) / 2;
  const double bits = task.modulus ? 64 : exponent.get_d();
  require_printable(bits);
  Offer offer{{.why = "an Aztec diamond of order n has 2^(n(n+1)/2) domino tilings",
               .seconds = bits * cost::power_of_two_bit,
               .bytes = answer_bytes(bits)}};
  // A diamond looks the same when turned, so a check takes the exponent one factor at a time.
  offer.run = [=, modulus = task.modulus, turned = task.turned](Context&) {
    return Counts{turned ? power(power(2, order | 1, modulus), (order + 1) / 2, modulus)
                         : power_of_two(exponent, modulus)};
  };
  return offer;
}

Offer offer_exact(const Rectangle& rectangle, const Context& context) {
  const double bits = rectangle.bits();
  require_printable(bits);
  const double products = static_cast<double>(rectangle.width) / 2 *
                          std::log2(static_cast<double>(rectangle.length) + 1);
  Offer offer{{.why = "a rectangle's count is a product over roots of unity, modulo many primes",
               .seconds = bits / 62 * (cost::root_of_unity + products * cost::modular_product) /
                              (context.threads() * context.team().size()) +
                          remainder_seconds(bits, context),
               .bytes = remainder_bytes(bits)}};
  offer.saves_progress = true;
  offer.run = [rectangle](Context& running) { return Counts{rectangle.count(running)}; };
  return offer;
}

Offer offer_modular(const Rectangle& rectangle, std::uint64_t modulus, bool turned) {
  const double degree = static_cast<double>(rectangle.width) / 2 + 1;
  const double product_seconds = cost::polynomial_product * degree * std::log2(degree + 1);
  const double doublings = std::log2(static_cast<double>(rectangle.length) / degree + 2) + 2;
  double seconds = 6 * product_seconds * doublings;
  for (const PrimePower& factor : prime_powers(modulus)) {
    seconds += factor.prime == factor.value ? 2 * product_seconds * std::log2(degree + 1)
                                            : cost::euclid_step * degree * degree;
  }
  return {{.why = "a rectangle's count is a resultant of two polynomials",
           .seconds = seconds,
           .bytes = 600 * degree},
          [=](Context& running) {
            return Counts{rectangle.count_modulo(modulus, turned ? 1 : 0, running)};
          }};
}

std::optional<Offer> offer(const Task& task, Context& context) {
  const Board& board = *task.domino_board();
  if (const auto order = board.aztec_order()) return offer_diamond(*order, task);
  const auto [width, length] = std::minmax(board.extent().rows, board.extent().columns);
  return task.modulus ? offer_modular({width, length}, *task.modulus, task.turned)
                      : offer_exact({width, length}, context);
}

std::string_view needs(const Task& task) {
  const Board* board = task.domino_board();
  return board != nullptr && (board->is_full() || board->aztec_order())
             ? ""
             : "dominoes alone, on a whole rectangle or Aztec diamond that does not wrap";
}

}  // namespace
}  // namespace formula

const Method formula_method{.name = "formula",
                            .count = {formula::needs, plans_at_once, formula::offer},
                            .samples = {formula::needs, plans_at_once, formula::offer_samples}};

}  // namespace tilecount
