// The sum of a graph's Pfaffians, modulo many primes or the prime powers of a modulus.

#include "methods/pfaffian/count.hpp"

#include <bit>
#include <cmath>

#include "arith/remainders.hpp"
#include "checkpoint/residues.hpp"
#include "methods/pfaffian/assembler.hpp"
#include "methods/pfaffian/rings.hpp"
#include "runtime/costs.hpp"

namespace tilecount::pfaffian {
namespace {

// Hadamard: a Pfaffian's square is at most the product of the lengths of the rows.
double bits_of_a_pfaffian(const Graph& graph, const Cover& cover) {
  const Lists darts = graph.darts();
  std::vector<double> edges_to(graph.vertices);
  double bits = 1;
  for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
    double squares = 0;
    for (const std::uint32_t dart : darts[vertex])
      squares += 2 * edges_to[graph.far_end(dart)]++ + 1;
    for (const std::uint32_t dart : darts[vertex]) edges_to[graph.far_end(dart)] = 0;
    double heaviest = 0;
    for (const std::uint32_t dart : darts[vertex]) {
      if (dart / 2 < cover.weight_indexes.size())
        heaviest = std::max(heaviest, cover.weight_of(dart / 2).bits());
    }
    bits += std::log2(squares) / 4 + heaviest / 2;
  }
  return bits * (1 + 1e-9);
}

// The terms differ only on the edges along a few cuts. This lists the largest segments with none of
// those, unless the whole is such a one.
bool list_common(const Segment& segment, const Pfaffians& all,
                 std::vector<const Segment*>& common) {
  const auto is_alike = [&](std::uint32_t edge) {
    return std::ranges::all_of(all.signs.terms, [&](const Term& term) {
      return term.powers[edge] == all.signs.terms.front().powers[edge];
    });
  };
  if (segment.halves.empty())
    return std::ranges::all_of(std::span(all.dissection.row).subspan(segment.begin, segment.size()),
                               is_alike);
  const std::array are_common{list_common(segment.halves[0], all, common),
                              list_common(segment.halves[1], all, common)};
  if (are_common[0] != are_common[1]) common.push_back(&segment.halves[are_common[0] ? 0 : 1]);
  return are_common[0] && are_common[1];
}

// What the terms have in common is eliminated once. Their real parts add up to the whole.
template <class Ring>
std::uint64_t terms_modulo(const Pfaffians& all, PrimePower modulus, std::uint64_t point,
                           double share, unsigned workers, Resources& resources) {
  std::vector<Matrix<Ring>> matrices;
  matrices.reserve(all.signs.terms.size());
  for (const Term& term : all.signs.terms)
    matrices.emplace_back(term, Ring(modulus, resources.simd()), *all.cover,
                          Evaluation{modulus.value, point});
  const std::vector<bool> none(all.vertices);
  const auto run = [&](std::size_t jobs, double part, const auto& job) {
    std::vector<Assembler<Ring>> assemblers(
        std::max(workers, 1U), {all.dissection, none, part / all.dissection.work, resources});
    if (workers > 1) {
      resources.parallel_for(jobs, workers,
                             [&](std::size_t i, unsigned worker) { job(i, assemblers[worker]); });
    }
    for (std::size_t i = 0; i < jobs && workers <= 1; ++i) job(i, assemblers[0]);
  };

  std::vector<const Segment*> common;
  if (matrices.size() > 1) list_common(all.dissection.whole, all, common);
  std::ranges::sort(common, std::greater(), &Segment::size);
  typename Assembler<Ring>::Known known;
  for (const Segment* segment : common) known.try_emplace(segment);
  run(common.size(), share, [&](std::size_t i, Assembler<Ring>& assembler) {
    known.at(common[i]) = assembler.inside(*common[i], matrices.front()).trimmed();
  });

  std::vector<std::uint64_t> terms(matrices.size());
  run(terms.size(), share / static_cast<double>(terms.size()),
      [&](std::size_t i, Assembler<Ring>& assembler) {
        const Matrix<Ring>& matrix = matrices[i];
        terms[i] = Ring::real_part(matrix.ring.multiply(
            matrix.coefficient, assembler.inside(all.dissection.whole, matrix, known).scale));
      });
  std::uint64_t sum = 0;
  for (const std::uint64_t term : terms) sum = add_modulo(sum, term, modulus.value);
  return sum;
}

// A power of two was raised beforehand, so that it can be halved.
std::uint64_t halved(std::uint64_t residue, std::uint64_t modulus, unsigned times) {
  for (; times > 0; --times) residue = residue % 2 == 0 ? residue / 2 : (residue + modulus) / 2;
  return residue;
}

// With several workers, the terms run side by side.
std::uint64_t sum_modulo(const Pfaffians& all, PrimePower modulus, std::uint64_t point,
                         double share, unsigned workers, Resources& resources) {
  const Signs& signs = all.signs;
  const auto sum_of = signs.are_complex && modulus.prime % 4 == 3 ? terms_modulo<GaussianRing>
                                                                  : terms_modulo<RealRing>;
  return halved(sum_of(all, modulus, point, share, workers, resources), modulus.value,
                signs.halvings);
}

}  // namespace

Pfaffians::Pfaffians(const Graph& graph, const Task& task, Resources& resources)
    : vertices(graph.vertices), cover(task.cover(resources)) {
  if (task.is_tallied()) cover = degrees.emplace(*cover).cover();
  constexpr std::size_t worth_a_thread = 2000;
  resources.parallel_for(
      2, vertices > worth_a_thread ? resources.threads() : 1, [&](std::size_t job, unsigned) {
        if (job == 0) {
          dissection = Dissection(graph, edges_in_a_row(graph, task.turned), resources);
        } else {
          signs = signs_of(graph);
          bits = bits_of_a_pfaffian(graph, *cover) + signs.halvings;
        }
      });
  if (!task.modulus) bits = std::min(bits, count_bits_bound(*cover));
  mind_order_of_rows();
}

Pfaffians::Pfaffians(std::shared_ptr<const Cover> weights, Signs own_signs,
                     Dissection own_dissection, double most_bits)
    : vertices(own_dissection.completed.size()),
      cover(std::move(weights)),
      signs(std::move(own_signs)),
      dissection(std::move(own_dissection)),
      bits(most_bits) {
  mind_order_of_rows();
}

void Pfaffians::mind_order_of_rows() {
  if (vertices % 2 != 0 || !is_odd(dissection.completed)) return;
  for (Term& term : signs.terms) {
    term.real = -term.real;
    term.imaginary = -term.imaginary;
  }
}

double Pfaffians::seconds(int modulus_bits) const {
  const double entry =
      modulus_bits <= narrow_bits ? cost::front_entry_in_vectors : cost::front_entry_in_words;
  return static_cast<double>(signs.terms.size()) *
         (entry * dissection.work + cost::front_edge * dissection.whole.size());
}

int Pfaffians::prime_bits() const {
  constexpr int word_bits = 62;
  return seconds(narrow_bits) / narrow_bits < seconds(word_bits) / word_bits ? narrow_bits
                                                                             : word_bits;
}

// The fronts on the way down from the whole shrink geometrically, but keep their first size.
double Pfaffians::bytes() const {
  const double common_fronts = signs.terms.size() > 1 ? 160 : 0;
  return 32 * std::pow(dissection.widest, 2) + (4 + common_fronts) * static_cast<double>(vertices);
}

std::optional<std::vector<PrimePower>> Pfaffians::factors_for(Modulus modulus) const {
  if (!modulus) return std::nullopt;
  std::vector<PrimePower> factors = prime_powers(*modulus);
  for (PrimePower& factor : factors) {
    if (factor.prime != 2) continue;
    if (signs.are_complex || std::countl_zero(factor.value) < static_cast<int>(signs.halvings))
      return std::nullopt;
    factor.value <<= signs.halvings;
  }
  return factors;
}

std::vector<std::uint64_t> Pfaffians::primes(double number_bits, Resources& resources) const {
  return primes_and_spare(number_bits, prime_bits(), resources, signs.are_complex ? 4 : 1);
}

Integer Pfaffians::count(Modulus modulus, unsigned workers, Context& context) const {
  const std::optional<std::vector<PrimePower>> factors = factors_for(modulus);
  const std::vector<std::uint64_t> moduli = factors ? values_of(*factors) : primes(bits, context);
  Booking booking(context);
  booking.set(static_cast<std::uint64_t>(workers * bytes()));
  // A single modulus has its terms side by side, and reports its own progress.
  const bool is_single = moduli.size() == 1;
  const auto residue_of = [&](std::uint64_t value) {
    const PrimePower factor = factors ? *std::ranges::find(*factors, value, &PrimePower::value)
                                      : PrimePower{value, value};
    return sum_modulo(*this, factor, 1, is_single ? 1 : 0, is_single ? workers : 1, context);
  };
  const std::vector<std::uint64_t> residues =
      is_single ? std::vector{residue_of(moduli[0])}
                : residues_by(moduli, context, residue_of, workers);
  const auto exact = cover->has_negative_weight() ? signed_remainder : verified_remainder;
  return reduced((factors ? chinese_remainder : exact)(residues, moduli, context), modulus);
}

bool Pfaffians::interpolates_modulo(Modulus modulus) const {
  return degrees.value().takes(modulus) && modulus != 2;
}

Counts Pfaffians::count_by_degree(Modulus modulus, unsigned workers, Context& context) const {
  const std::vector<std::uint64_t> labels = degrees.value().labels(
      interpolates_modulo(modulus)
          ? std::vector{modulus.value()}
          : primes_and_spare(bits, narrow_bits, context, signs.are_complex ? 4 : 1));
  Booking booking(context);
  booking.set(static_cast<std::uint64_t>(workers * bytes()));
  const auto value_at = [&](std::uint64_t label) {
    const auto [prime, point] = Evaluation::of_label(label);
    return sum_modulo(*this, {prime, prime}, point, 0, 1, context);
  };
  return degrees.value().counts(labels, residues_by(labels, context, value_at, workers), context);
}

}  // namespace tilecount::pfaffian
