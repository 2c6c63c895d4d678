// Methods sum monomials with whole factors. Fractions are scaled up: every tiling has the same
// area, so a factor for each cell of a piece only scales the sum. Several tallies share the one
// variable, as the digits of its exponent (Kronecker's substitution), and the fewest of something
// are the most of its negative. What all tilings have in common is taken out, so that the quickest
// methods, which know no weights, still apply.

#include "model/weighing.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "arith/modular.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr unsigned most_lines_by = 10'000'000;

std::vector<std::string> names_in(const std::string& list, const Pieces& pieces) {
  if (has_piece_named(pieces, list)) return {list};
  std::vector<std::string> names(1);
  for (const char mark : list) {
    if (mark == ',') names.emplace_back();
    if (mark != ',' && (mark != ' ' || !names.back().empty())) names.back() += mark;
  }
  return names;
}

// The callback takes a weight, and a function that gives its name.
template <class Visit>
void for_each_weight(const TilingProblem& problem, const Visit& visit) {
  for (const TileWeight& each : problem.tile_weights)
    visit(each.weight, [&] { return fmt::format("--weight {}", each.name); });
  for (const PlacementWeight& each : problem.placement_weights)
    visit(each.weight, [&] { return each.source; });
  const EdgeList* graph = problem.board.graph();
  for (std::size_t i = 0; graph != nullptr && i < graph->weights.size(); ++i) {
    visit(graph->weights[i], [&] {
      return fmt::format("the edge from '{}' to '{}'", graph->vertices[graph->edges[i][0]],
                         graph->vertices[graph->edges[i][1]]);
    });
  }
}

}  // namespace

Weighing::Weighing(const TilingProblem& problem, const Scope& scope)
    : pieces(pieces_of(problem, scope)),
      seeks_best(problem.most || problem.fewest),
      area_tells_copies_(!has_rules(problem) && !are_walls(pieces) && !problem.lines) {
  if (problem.most && problem.fewest) bad_input("give --most or --fewest, not both");
  if (seeks_best && scope.by)
    bad_input("--by does not go with --most or --fewest; name both in --by, as in --by A,B");
  if (problem.board.exact_cover() != nullptr &&
      (scope.by || seeks_best || problem.gaps || !problem.tile_weights.empty() ||
       !problem.placement_weights.empty())) {
    bad_input("{} is for tiles, and an exact cover has none", scope.by         ? "--by"
                                                              : problem.most   ? "--most"
                                                              : problem.fewest ? "--fewest"
                                                              : problem.gaps   ? "--gaps"
                                                                               : "a weight");
  }
  for (const Piece& piece : pieces) limits_.push_back(piece.copies);
  set_degrees(problem, scope);
  // Leaving pieces out could add symmetries.
  if (seeks_best && !problem.up_to_symmetry && !problem.lines) find_waste(scope.is_without_waste);
  unit_ = std::max<std::uint64_t>(common_divisor_of_areas(pieces), 1);
  if (!scope.ignores_weights) set_factors(problem);
  if (problem.lines && (problem.lines->kind == Lines::Kind::tree ||
                        (problem.lines->kind == Lines::Kind::path && problem.lines->spanning)))
    take_out_certain_edges();
  take_out_what_is_certain();
}

Weighing::Tally Weighing::tally_of(std::string_view name, std::string_view option) const {
  const auto named = pieces_named(pieces, name, fmt::format("{} {}", option, name));
  if (name == "tiles" && !has_piece_named(pieces, name)) return {std::string(name), named};
  const Piece& piece = pieces[named.front()];
  return {piece.name(), named, !piece.is_gap && area_tells_copies_};
}

Integer Weighing::most_copies(const Tally& tally, const Integer& area) const {
  Integer by_area = 0;
  Integer by_limits = 0;
  for (const std::uint32_t piece : tally.pieces) {
    const Integer room = area / pieces[piece].area();
    by_area = std::max(by_area, room);
    const std::optional<std::uint64_t>& most = limits_[piece].most;
    by_limits += most ? to_integer(*most) : room;
  }
  return std::min(by_area, by_limits);
}

void Weighing::set_degrees(const TilingProblem& problem, const Scope& scope) {
  if (problem.most) tallies = {tally_of(*problem.most, "--most")};
  if (problem.fewest) tallies.emplace_back(tally_of(*problem.fewest, "--fewest")).degree = -1;
  for (const std::string& name :
       scope.by ? names_in(*scope.by, pieces) : std::vector<std::string>()) {
    const Tally tally = tally_of(name, "--by");
    if (std::ranges::count(tallies, tally.name, &Tally::name) > 0)
      bad_input("--by names {} twice", tally.name);
    tallies.push_back(tally);
  }
  Integer lines = 1;
  for (auto tally = tallies.rbegin(); scope.by && tally != tallies.rend(); ++tally) {
    tally->degree = lines.get_si();
    lines *= most_copies(*tally, scope.area.value_or(problem.board.area())) + 1;
    if (lines <= most_lines_by + 1) continue;
    past_limit(
        "--by would give {}{} lines, past the limit of {}; a limit on copies, like {}:0-9, would "
        "help",
        tallies.size() > 1 ? "up to " : "", lines.get_str(), most_lines_by,
        tally->is_one_tile ? tally->name : pieces.front().name());
  }
  for (const Tally& tally : tallies) {
    for (const std::uint32_t piece : tally.pieces) pieces[piece].weight.degree += tally.degree;
  }
}

void Weighing::find_waste(bool drops_it) {
  const auto worth = [](const Piece& piece) {
    return piece.is_usable()
               ? static_cast<double>(piece.weight.degree) / static_cast<double>(piece.size())
               : -2;
  };
  if (pieces.empty()) return;
  const double best = worth(std::ranges::max(pieces, {}, worth));
  const auto wastes = [&](const Piece& piece) { return piece.is_usable() && worth(piece) < best; };
  has_waste =
      std::ranges::any_of(pieces, wastes) && std::ranges::none_of(pieces, [&](const Piece& piece) {
        return wastes(piece) && piece.copies.limited();
      });
  for (Piece& piece : pieces) {
    if (drops_it && has_waste && wastes(piece)) piece.copies = {0, 0};
  }
}

void Weighing::set_factors(const TilingProblem& problem) {
  placements = PlacementWeights::of(problem, pieces);
  is_weighted = placements || !problem.tile_weights.empty();
  std::vector<Fraction> factors(pieces.size(), 1);
  std::set<std::string> named;
  for (const auto& [name, weight] : problem.tile_weights) {
    const Tally tally = tally_of(name, "--weight");
    if (!named.insert(tally.name).second) bad_input("--weight names {} twice", tally.name);
    for (const std::uint32_t piece : tally.pieces) factors[piece] *= weight;
  }
  Integer denominator = 1;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (factors[i] == 0 && !seeks_best && !problem.up_to_symmetry && !pieces[i].copies.limited())
      pieces[i].copies = {0, 0};
    if (pieces[i].is_usable()) denominator = lcm(denominator, factors[i].get_den());
  }
  if (placements) {
    denominator *= placements->denominator();
    scale_ = placements->scale();
  }
  unit_ = std::max<std::uint64_t>(common_divisor_of_areas(pieces), 1);
  base_ = Fraction(1, denominator);
  for (std::size_t i = 0; i < pieces.size() && is_weighted; ++i) {
    const Fraction whole = factors[i] * power(denominator, pieces[i].area() / unit_, {});
    if (pieces[i].is_usable()) pieces[i].weight.factor = whole.get_num();
  }
}

// A tree has one edge less than it has cells.
void Weighing::take_out_certain_edges() {
  certain_degree_ = std::exchange(pieces.front().weight.degree, 0);
  certain_gaps_ = 1;
}

void Weighing::take_out_what_is_certain() {
  std::vector<Piece*> usable;
  for (Piece& piece : pieces) {
    if (piece.is_usable()) usable.push_back(&piece);
  }
  if (usable.empty()) return;
  const Weight first = usable.front()->weight;
  const auto all = [&](const auto& is_like_first) {
    return std::ranges::all_of(usable, [&](const Piece* piece) {
      return piece->area() == unit_ && is_like_first(piece->weight);
    });
  };
  if (all([&](const Weight& weight) { return weight.degree == first.degree; })) {
    certain_degree_ += first.degree;
    for (Piece* piece : usable) piece->weight.degree = 0;
  }
  if (!placements && all([&](const Weight& weight) { return weight.factor == first.factor; })) {
    base_ *= first.factor;
    for (Piece* piece : usable) piece->weight.factor = 1;
  }
  keeps_best = seeks_best && std::ranges::any_of(usable, [](const Piece* piece) {
                 return piece->weight.degree != 0;
               });
}

void Weighing::scale(Totals& totals, const Integer& area, Modulus modulus) const {
  const Integer units = area / to_integer(unit_);
  if (modulus) {
    const Integer factor = to_integer(residue_of_fraction(base_, *modulus));
    Integer raised;
    mpz_powm(raised.get_mpz_t(), factor.get_mpz_t(), units.get_mpz_t(),
             to_integer(*modulus).get_mpz_t());
    raised *= to_integer(residue_of_fraction(Fraction(1, scale_), *modulus));
    for (Integer& value : totals.values) value = reduced(Integer(value * raised), modulus);
    return;
  }
  require_printable(units.get_d() *
                    std::max(Weight{base_.get_num()}.bits(), Weight{base_.get_den()}.bits()));
  // Only 0, 1 and -1 have powers past this, and those depend on the parity alone.
  const std::uint64_t exponent = units.fits_uint_p() ? units.get_ui() : 2 + residue(units, 2);
  const Integer raised = power(base_.get_num(), exponent, {});
  Integer common = totals.denominator = power(base_.get_den(), exponent, {}) * scale_;
  for (Integer& value : totals.values) common = gcd(common, value *= raised);
  for (Integer& value : totals.values) value /= common;
  totals.denominator /= common;
}

Integer Weighing::lowest_degree(const Counts& counts, const Integer& area) const {
  return (area / to_integer(unit_) - static_cast<long>(certain_gaps_)) *
             static_cast<long>(certain_degree_) +
         static_cast<long>(counts.lowest);
}

Totals Weighing::totals_of(Counts counts, const Integer& area, Modulus modulus) const {
  Totals totals;
  const bool is_zero = counts.is_zero();
  const Integer lowest = lowest_degree(counts, area);
  if (seeks_best) totals.best = counts.values.empty() ? Integer() : Integer(abs(lowest));
  if (tallies.size() > 1) {
    for (std::size_t i = 0; i < counts.values.size(); ++i) {
      if (counts.values[i] == 0) continue;
      totals.values.push_back(counts.values[i]);
      std::uint64_t degree = lowest.get_ui() + i;
      totals.copies.emplace_back();
      for (const Tally& tally : tallies) {
        totals.copies.back().push_back(degree / static_cast<std::uint64_t>(tally.degree));
        degree %= static_cast<std::uint64_t>(tally.degree);
      }
    }
  } else {
    totals.values = std::move(counts.values);
    if (is_zero) totals.values = {0};
    if (!is_zero && !seeks_best)
      totals.values.insert(totals.values.begin(), lowest.get_ui(), Integer());
  }
  if (is_scaled() && !is_zero) scale(totals, area, modulus);
  return totals;
}

bool has_a_weight_of_zero(const TilingProblem& problem) {
  bool found = false;
  for_each_weight(problem, [&](const Fraction& weight, const auto&) { found |= weight == 0; });
  return found;
}

void require_inverses(const TilingProblem& problem, Modulus modulus) {
  if (!modulus) return;
  for_each_weight(problem, [&](const Fraction& weight, const auto& name) {
    if (gcd(weight.get_den(), to_integer(*modulus)) == 1) return;
    bad_input(
        "{}: {} has no value modulo {}, as {} has no inverse; leave out --mod, or choose another",
        name(), weight.get_str(), *modulus, weight.get_den().get_str());
  });
}

void require_no_negative_weight(const TilingProblem& problem, std::string_view command) {
  for_each_weight(problem, [&](const Fraction& weight, const auto& name) {
    if (weight < 0)
      bad_input("{}: {} is negative, and {} takes no such weight", name(), weight.get_str(),
                command);
  });
}

}  // namespace tilecount
