// Closed forms for dominoes: a power of two for an Aztec diamond (Elkies, Kuperberg, Larsen and
// Propp), a product for a rectangle, cylinder or torus, and MacMahon's for a hexagon.

#include "methods/method.hpp"

#include <algorithm>
#include <cmath>

#include "arith/remainders.hpp"
#include "methods/formula/hexagon.hpp"
#include "methods/formula/product.hpp"
#include "methods/formula/samples.hpp"
#include "runtime/costs.hpp"

namespace tilecount {
namespace formula {
namespace {

Offer offer_diamond(std::uint64_t order, const Task& task) {
  const Integer exponent = to_integer(order) * (to_integer(order) + 1) / 2;
  const double bits = task.modulus ? 64 : exponent.get_d();
  Offer offer{{.why = "an Aztec diamond of order n has 2^(n(n+1)/2) domino tilings",
               .seconds = bits * cost::power_of_two_bit,
               .bytes = answer_bytes(bits)}};
  offer.answer_bits = bits;
  // A diamond looks the same when turned, so a check takes the exponent one factor at a time.
  offer.run = [=, modulus = task.modulus, turned = task.turned](Context&) {
    return Counts{turned ? power(power(2, order | 1, modulus), (order + 1) / 2, modulus)
                         : power_of_two(exponent, modulus)};
  };
  return offer;
}

Offer offer_exact(const Product& product, const Context& context) {
  const double bits = product.bits();
  const double products = product.terms() * product.degree() * std::log2(2 * product.length() + 1);
  Offer offer{{.why = "a whole board's count is a product over roots of unity, modulo many primes",
               .seconds = bits / 62 * (cost::root_of_unity + products * cost::modular_product) /
                              (context.threads() * context.team().size()) +
                          remainder_seconds(bits, context),
               .bytes = remainder_bytes(bits)}};
  offer.saves_progress = true;
  offer.answer_bits = bits;
  offer.run = [product](Context& running) { return Counts{product.count(running)}; };
  return offer;
}

Offer offer_modular(const Product& product, std::uint64_t modulus, bool turned) {
  const double degree = product.degree() + 1;
  const double product_seconds = cost::polynomial_product * degree * std::log2(degree + 1);
  const double doublings = std::log2(2 * product.length() / degree + 2) + 2;
  double seconds = 6 * product_seconds * doublings;
  for (const PrimePower& factor : prime_powers(modulus)) {
    seconds += factor.prime == factor.value ? 2 * product_seconds * std::log2(degree + 1)
                                            : cost::euclid_step * degree * degree;
  }
  return {{.why = "a whole board's count is a resultant of two polynomials",
           .seconds = product.terms() * seconds,
           .bytes = 600 * degree},
          [=](Context& running) {
            return Counts{product.count_modulo(modulus, turned ? 1 : 0, running)};
          }};
}

Product product_for(const Board& board) {
  return {board.extent().rows, board.extent().columns, board.wrap()};
}

Offer offer_squares(const Task& task, const Context& context) {
  if (const auto order = task.dimer_board()->aztec_order()) return offer_diamond(*order, task);
  const Product product = product_for(*task.dimer_board());
  return task.modulus ? offer_modular(product, *task.modulus, task.turned)
                      : offer_exact(product, context);
}

std::optional<Offer> offer(const Task& task, Context& context) {
  Offer offer = task.instance->hexagon() ? offer_hexagon(task) : offer_squares(task, context);
  offer.has_sound_estimate = true;
  offer.is_final = !is_printable(offer.answer_bits);
  if (offer.is_final) offer.plan.why += "; but the answer is too long to print";
  return offer;
}

std::optional<Offer> offer_any_samples(const Task& task, Context& context) {
  return task.instance->hexagon() ? offer_hexagon_samples(task, context)
                                  : offer_samples(task, context);
}

bool has_bijection(const Task& task) {
  const Board* board = task.domino_board();
  return (board != nullptr && (board->is_full() || board->aztec_order())) ||
         (task.is_plain() && task.instance->hexagon());
}

std::string_view needs_for_samples(const Task& task) {
  const Board* board = task.instance->dimer_board();
  const bool is_diamond = board != nullptr && board->grid() == Grid::square &&
                          board->wrap() == Wrap::none && board->aztec_order();
  return has_bijection(task) || (is_diamond && !task.is_tallied())
             ? ""
             : "dominoes alone, on an Aztec diamond or, without weights, a whole rectangle or "
               "hexagon";
}

std::string_view needs(const Task& task) {
  const Board* board = task.dimer_board();
  if (has_bijection(task)) return {};
  if (!task.is_plain()) return "to go without weights, --by, --most and --fewest";
  if (board == nullptr || board->grid() != Grid::square || !board->is_full() ||
      (board->wrap() != Wrap::cylinder && board->wrap() != Wrap::torus)) {
    return "dominoes alone, on a whole rectangle, cylinder, torus, Aztec diamond or hexagon";
  }
  return product_for(*board).takes(task.modulus.value_or(1))
             ? ""
             : "a modulus that is odd, or at most 2^62";
}

}  // namespace
}  // namespace formula

const Method formula_method{
    .name = "formula",
    .count = {formula::needs, plans_at_once, formula::offer},
    .samples = {formula::needs_for_samples, plans_at_once, formula::offer_any_samples}};

}  // namespace tilecount
