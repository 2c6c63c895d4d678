// Exact odds and samples. The matchings that have a given edge are those of the graph without its
// ends, so they come from the front of all the other edges. Going down the dissection, the front
// outside one half is the front outside the whole, joined with the one inside the other half.
//
// A sample takes each edge in turn with the chance that it has, given the choices so far, and then
// leaves its ends out. Leaving out vertices changes all Pfaffians by one sign, which a count's
// being positive settles. Nothing is inverted, so a term that is 0 needs no care.

#include "methods/pfaffian/distribution.hpp"

#include <cmath>

#include "arith/random.hpp"
#include "methods/pfaffian/assembler.hpp"
#include "methods/pfaffian/rings.hpp"
#include "runtime/fail.hpp"

namespace tilecount::pfaffian {
namespace {

/// A number from its residues, or those of its negative. The primes' product is over twice as
/// large.
class Magnitudes {
 public:
  explicit Magnitudes(const std::vector<std::uint64_t>& primes) {
    for (const std::uint64_t prime : primes) product_ *= to_integer(prime);
    for (const std::uint64_t prime : primes) {
      const Integer others = product_ / to_integer(prime);
      basis_.emplace_back(others * to_integer(inverse_modulo(residue(others, prime), prime)));
    }
  }

  Integer operator()(std::span<const std::uint64_t> residues, const Integer& most) const {
    Integer sum;
    for (std::size_t i = 0; i < residues.size(); ++i)
      mpz_addmul_ui(sum.get_mpz_t(), basis_[i].get_mpz_t(), residues[i]);
    sum %= product_;
    if (sum > most) sum = product_ - sum;
    if (sum > most) fault("an edge has more matchings than its graph; please report this");
    return sum;
  }

 private:
  Integer product_ = 1;
  std::vector<Integer> basis_;
};

/// Meets each edge that may yet be taken, with the residues of the matchings that have it.
class Descent {
 public:
  /// Returns whether the edge is taken.
  using OnEdge = std::function<bool(std::uint32_t, std::span<const std::uint64_t>)>;

  /// If it `decides`, an edge that is not taken is gone, and it runs on all threads.
  Descent(const Pfaffians& all, std::span<const std::uint64_t> primes, bool decides,
          Resources& resources)
      : all_(all),
        decides_(decides),
        resources_(resources),
        is_taken_(all.vertices),
        residues_(primes.size()) {
    for (const std::uint64_t prime : primes) {
      const RealRing ring({prime, prime}, resources.simd());
      for (const Term& term : all.signs.terms) {
        Matrix<RealRing>& matrix =
            matrices_.emplace_back(term, ring, *all.cover, Evaluation{prime});
        matrix.coefficient =
            ring.multiply(matrix.coefficient, ring.inverse(1U << all.signs.halvings));
      }
    }
    while (assemblers_.size() < (decides ? resources.threads() : 1))
      assemblers_.emplace_back(all.dissection, is_taken_, 0, resources);
  }

  /// The whole is `share` of the stage's progress.
  void run(double share, const OnEdge& on_edge) {
    share_of_edge_ = share / all_.dissection.whole.size();
    descend(all_.dissection.whole, Fronts(matrices_.size(), {1}), on_edge);
  }

 private:
  using Fronts = std::vector<Front<RealRing>>;  // one for each matrix

  [[nodiscard]] bool has_free_edge(const Segment& segment) const {
    return std::ranges::any_of(
        std::span(all_.dissection.ends).subspan(segment.begin, segment.size()),
        [&](const Edge& edge) { return !is_taken_[edge[0]] && !is_taken_[edge[1]]; });
  }

  void descend(const Segment& segment, const Fronts& outside, const OnEdge& on_edge) {
    if (segment.size() == 1) return meet_edge(segment.begin, outside, on_edge);
    const std::uint32_t middle = segment.begin + segment.size() / 2;
    const std::array<Segment, 2> even{{{segment.begin, middle}, {middle, segment.end}}};
    const Segment* halves = segment.halves.empty() ? even.data() : segment.halves.data();
    for (const std::size_t i : {0U, 1U}) {
      const Segment* other = decides_ && i == 1 ? nullptr : &halves[1 - i];
      if (has_free_edge(halves[i]))
        descend(halves[i], outside_of(halves[i], outside, other), on_edge);
    }
    if (!segment.halves.empty() && halves[0].halves.empty())
      resources_.advance(share_of_edge_ * halves[0].size());
    if (!segment.halves.empty() && halves[1].halves.empty())
      resources_.advance(share_of_edge_ * halves[1].size());
  }

  Fronts outside_of(const Segment& half, const Fronts& outside, const Segment* other) {
    Fronts fronts(matrices_.size());
    const auto is_complete = [&](Vertex vertex) {
      return !all_.dissection.has_an_edge_in(vertex, half);
    };
    const auto work_out = [&](std::size_t i, unsigned worker) {
      Assembler<RealRing>& assembler = assemblers_[worker];
      if (other == nullptr || other->halves.empty()) {
        fronts[i] = assembler.join({&outside[i]}, other != nullptr ? *other : Segment(),
                                   matrices_[i], is_complete);
        return;
      }
      const Front<RealRing> inside = assembler.inside(*other, matrices_[i]);
      fronts[i] = assembler.join({&outside[i], &inside}, {}, matrices_[i], is_complete);
    };
    constexpr std::size_t worth_sharing = 400;
    if (decides_ && half.size() * fronts.size() > worth_sharing) {
      resources_.parallel_for(fronts.size(), work_out);
    } else {
      for (std::size_t i = 0; i < fronts.size(); ++i) work_out(i, 0);
    }
    return fronts;
  }

  void meet_edge(std::uint32_t place, const Fronts& outside, const OnEdge& on_edge) {
    const auto [one, other] = all_.dissection.ends[place];
    const std::uint32_t edge = all_.dissection.row[place];
    const auto with_edge = [&](const Matrix<RealRing>& matrix) {
      return matrix.ring.multiply(matrix.coefficient, matrix.entry_of(edge));
    };
    is_taken_[one] = is_taken_[other] = true;
    std::ranges::fill(residues_, 0);
    for (std::size_t i = 0; i < matrices_.size(); ++i) {
      const RealRing& ring = matrices_[i].ring;
      const std::uint64_t rest =
          assemblers_[0].join({&outside[i]}, {}, matrices_[i], [](Vertex) { return true; }).scale;
      std::uint64_t& sum = residues_[i / all_.signs.terms.size()];
      sum = ring.add(sum, ring.multiply(rest, with_edge(matrices_[i])));
    }
    is_taken_[one] = is_taken_[other] = on_edge(edge, residues_);
    if (!is_taken_[one]) return;
    for (Matrix<RealRing>& matrix : matrices_) matrix.coefficient = with_edge(matrix);
  }

  const Pfaffians& all_;
  bool decides_;
  Resources& resources_;
  std::vector<bool> is_taken_;
  std::vector<std::uint64_t> residues_;
  std::vector<Matrix<RealRing>> matrices_;  // all terms for the first prime, and so on
  std::vector<Assembler<RealRing>> assemblers_;
  double share_of_edge_ = 0;
};

/// The count, and just the primes that the count of a part of the matchings needs.
struct Total {
  Total(const Pfaffians& all, Context& context) : count(all.count({}, context.threads(), context)) {
    primes = all.primes(static_cast<double>(mpz_sizeinbase(count.get_mpz_t(), 2)) + 1, context);
    context.restart_stage();
  }

  Integer count;
  std::vector<std::uint64_t> primes;
};

PlacementOdds odds_of(const Pfaffians& all, std::size_t placements, Context& context) {
  const Total total(all, context);
  PlacementOdds odds{total.count};
  if (total.count == 0) return odds;
  const std::size_t primes = total.primes.size();
  std::vector<std::uint64_t> residues(all.dissection.row.size() * primes);
  context.parallel_for(primes, [&](std::size_t i, unsigned) {
    Descent(all, {&total.primes[i], 1}, false, context)
        .run(1 / static_cast<double>(primes),
             [&](std::uint32_t edge, std::span<const std::uint64_t> found) {
               residues[edge * primes + i] = found[0];
               return false;
             });
  });
  const Magnitudes magnitude(total.primes);
  odds.ways.resize(placements);
  context.parallel_for(placements, [&](std::size_t edge, unsigned) {
    odds.ways[edge] = magnitude({&residues[edge * primes], primes}, total.count);
  });
  return odds;
}

void draw_all(const Pfaffians& all, std::size_t placements, Draws draws,
              const std::function<void(const Choices&)>& on_draw, Context& context) {
  const Total total(all, context);
  const Magnitudes magnitude(total.primes);
  for (std::uint64_t draw = 0; draw < draws.count && total.count > 0; ++draw) {
    Dice dice(draws.seed, draw);
    Integer left = total.count;
    Integer number = dice.below(left);  // of the matching, among those that are left
    Choices choices;
    const auto decide = [&](std::uint32_t edge, std::span<const std::uint64_t> residues) {
      const Integer with_it = magnitude(residues, left);
      const bool is_taken = number < with_it;
      if (!is_taken) number -= with_it;
      left = is_taken ? with_it : Integer(left - with_it);
      if (is_taken && edge < placements) choices.push_back(edge);
      return is_taken;
    };
    Descent(all, total.primes, true, context).run(1 / static_cast<double>(draws.count), decide);
    if (left != all.cover->weight_of(choices).factor)
      fault("a sample did not come down to one matching; please report this");
    on_draw(choices);
  }
}

}  // namespace

Distribution distribution_of(const std::shared_ptr<const Pfaffians>& all, std::size_t placements,
                             Context& context) {
  return {[=, &context](Draws draws, const auto& on_draw) {
            draw_all(*all, placements, draws, on_draw, context);
          },
          [=, &context](Precision) { return odds_of(*all, placements, context); }};
}

}  // namespace tilecount::pfaffian
