// A link is one more cell of the cover. A tile that joins its two ends covers it too, and otherwise
// a placement of its own does. So every variable gets its letter from the placement that covers it.

#include "model/rules/constrained.hpp"

#include <algorithm>
#include <numeric>

#include "lattice/seams.hpp"
#include "model/placements.hpp"

namespace tilecount::rules {
namespace {

// A constraint with more runs along a whole line, and a sweep needs only a bit for it.
constexpr std::size_t most_local_terms = 32;

// Appends the links whose ends both lie in the tile, as it is before any seam folds it.
void add_joined_links(const Shape& tile, const Variables& variables, const Lists& links_from,
                      std::vector<std::uint32_t>& under) {
  for (std::size_t i = 0; i < tile.size(); ++i) {
    for (const std::uint32_t link : links_from[under[i]]) {
      Cell step = variables.links[link].step;
      if (fold(tile[i], variables.board).flipped) step.row = -step.row;
      if (std::ranges::count(tile, tile[i] + step) > 0) under.push_back(variables.cells() + link);
    }
  }
}

}  // namespace

Lists Constrained::scores_by_variable() const {
  return {cover.cells, [&](const auto& add) {
            for (const Constraint& constraint : constraints.all) {
              for (const Term& term : constraint.terms) add(term.variable, term.scores);
            }
            for (const Term& output : outputs) add(output.variable, output.scores);
          }};
}

Constrained constrained_by(const RuleList& rules, const TileInstance& instance, const Cover& plain,
                           Variables& variables) {
  Constrained problem;
  std::uint32_t link_letters = 1;
  for (const SharedRule& rule : rules) {
    rule->constrain(variables, problem.constraints);
    link_letters = std::max(link_letters, rule->link_letters());
  }
  problem.constraints.drop_repeats();
  for (const Variables::Link& link : variables.links)
    problem.link_ends.push_back({link.from, link.to});
  const Lists links_from(variables.cells(), [&](const auto& add) {
    for (std::size_t i = 0; i < variables.links.size(); ++i) add(variables.links[i].from, i);
  });

  Cover& cover = problem.cover = {.cells = variables.cells() + variables.links.size(),
                                  .placements = {},
                                  .covered = {},
                                  .limits = plain.limits,
                                  .weights = plain.weights,
                                  .weight_indexes = plain.weight_indexes};
  std::vector<std::uint32_t> under;
  for (const Placement& placement : plain.placements) {
    under.assign(plain.cells_of(placement).begin(), plain.cells_of(placement).end());
    if (placement.size > 1 && !variables.links.empty()) {
      const Shape tile =
          instance.board.graph() != nullptr
              ? Shape{variables.positions[under[0]], variables.positions[under[1]]}
              : unwrapped_cells(plain, placement, variables.positions, instance.pieces);
      add_joined_links(tile, variables, links_from, under);
    }
    cover.add(placement, under);
    problem.letters.resize(problem.letters.size() + placement.size, placement.piece);
    problem.letters.resize(cover.covered.size(), Variables::joined);
  }
  const auto bookkeeping = static_cast<std::uint32_t>(cover.limits.size());
  cover.limits.emplace_back();
  for (std::uint32_t link = variables.cells(); link < cover.cells; ++link) {
    for (std::uint32_t letter = 0; letter < link_letters; ++letter) {
      cover.add({.piece = bookkeeping, .orientation = static_cast<std::uint16_t>(letter)},
                {&link, 1});
      problem.letters.push_back(letter);
    }
  }
  if (!cover.weight_indexes.empty()) cover.weight_indexes.resize(cover.placements.size());
  return problem;
}

Permutation variable_images(const Variables& variables, const Symmetry& symmetry) {
  Permutation images = cell_images(variables.positions, symmetry);
  for (const Variables::Link& link : variables.links) {
    const Cell& from = variables.positions[link.from];
    images.push_back(variables.find_link(symmetry(from), symmetry(from + link.step)).value());
  }
  return images;
}

Permutation own_placement_images(const Cover& cover, const Variables& variables,
                                 const Symmetry& symmetry, const Pieces& pieces) {
  Cover of_pieces = cover;
  std::erase_if(of_pieces.placements,
                [&](const Placement& placement) { return placement.piece == pieces.size(); });
  Permutation images = placement_images(of_pieces, symmetry, variables.board, pieces);
  const auto first = static_cast<std::uint32_t>(images.size());
  const auto letters = static_cast<std::uint32_t>(std::ranges::count_if(
      std::span(cover.placements).subspan(first), [&](const Placement& placement) {
        return cover.cells_of(placement)[0] == variables.cells();
      }));
  const Permutation moved = variable_images(variables, symmetry);
  for (const std::uint32_t link : std::span(moved).subspan(variables.cells())) {
    for (std::uint32_t letter = 0; letter < letters; ++letter)
      images.push_back(first + (link - variables.cells()) * letters + letter);
  }
  return images;
}

// An orbit has the letter of its first variable. The others have that letter's images.
Constrained fixed_part(Constrained whole, const Variables& variables, const Symmetry& symmetry,
                       const Pieces& pieces) {
  const Permutation images = variable_images(variables, symmetry);
  const Permutation placements = own_placement_images(whole.cover, variables, symmetry, pieces);
  Permutation piece_images = symmetry.pieces;
  piece_images.push_back(static_cast<std::uint32_t>(pieces.size()));
  Quotient quotient = quotient_of(whole.cover, images, placements, piece_images);
  const Permutation& orbit_of = quotient.orbit_of;

  std::vector<std::uint32_t> turns_from_first(images.size());
  Constrained fixed{std::move(quotient.cover), {}, {}, std::move(whole.constraints)};
  for (std::uint32_t first = 0; first < images.size(); ++first) {
    if (turns_from_first[first] > 0) continue;
    for (std::uint32_t member = first; images[member] != first; member = images[member])
      turns_from_first[images[member]] = turns_from_first[member] + 1;
    if (first < variables.cells()) continue;
    const auto [one, other] = whole.link_ends[first - variables.cells()];
    fixed.link_ends.push_back({orbit_of[one], orbit_of[other]});
  }

  std::vector<std::uint32_t> letter_of_orbit(fixed.cover.cells);
  for (std::size_t index = 0; index < fixed.cover.placements.size(); ++index) {
    for (const std::uint32_t member : cycle_from(quotient.firsts[index], placements)) {
      const Placement& placement = whole.cover.placements[member];
      for (std::size_t entry = placement.begin; entry < placement.begin + placement.size; ++entry) {
        const std::uint32_t variable = whole.cover.covered[entry];
        if (turns_from_first[variable] == 0)
          letter_of_orbit[orbit_of[variable]] = whole.letters[entry];
      }
    }
    for (const std::uint32_t orbit : fixed.cover.cells_of(fixed.cover.placements[index]))
      fixed.letters.push_back(letter_of_orbit[orbit]);
  }

  Numbered<Scores>& scores = fixed.constraints.scores;
  for (Constraint& constraint : fixed.constraints.all) {
    for (Term& term : constraint.terms) {
      const std::uint32_t turns =
          term.variable < variables.cells() ? turns_from_first[term.variable] : 0;
      for (std::uint32_t i = 0; i < turns; ++i)
        term.scores = scores.number_of(scores_of_images(scores[term.scores], symmetry.pieces));
      term.variable = orbit_of[term.variable];
    }
  }
  fixed.constraints.drop_repeats();
  return fixed;
}

SweepOrder with_links(const SweepOrder& of_cells, const Constrained& problem) {
  const std::vector<std::uint32_t> positions = of_cells.positions();
  const Lists links_before(positions.size(), [&](const auto& add) {
    for (std::size_t i = 0; i < problem.link_ends.size(); ++i) {
      const auto [one, other] = problem.link_ends[i];
      add(std::max(positions[one], positions[other]), problem.cells() + i);
    }
  });
  SweepOrder order{of_cells.name, {}};
  for (std::size_t position = 0; position < positions.size(); ++position) {
    std::ranges::copy(links_before[position], std::back_inserter(order.cells));
    order.cells.push_back(of_cells.cells[position]);
    order.step_ends.push_back(static_cast<std::uint32_t>(order.cells.size()));
  }
  for (const std::uint32_t end : of_cells.slice_ends)
    order.slice_ends.push_back(order.step_ends[end - 1]);
  return order;
}

SweepOrder outwards_under_rules(const Constrained& problem) {
  Cover ties = problem.cover;
  std::vector<std::uint32_t> tied;
  for (const auto& [terms, allowed] : problem.constraints.all) {
    tied.clear();
    for (const Term& term : terms) tied.push_back(term.variable);
    if (terms.size() <= most_local_terms) ties.add({}, tied);
  }
  for (std::uint32_t link = 0; link < problem.link_ends.size(); ++link) {
    const auto [one, other] = problem.link_ends[link];
    ties.add({}, std::array{one, other, static_cast<std::uint32_t>(problem.cells() + link)});
  }
  SweepOrder order = outwards(ties);
  std::erase_if(order.cells, [&](std::uint32_t variable) { return variable >= problem.cells(); });
  order.slice_ends = {static_cast<std::uint32_t>(order.cells.size())};
  return order;
}

std::size_t widest_cut(const Constrained& problem, const SweepOrder& order) {
  const std::vector<std::uint32_t> positions = order.positions();
  const auto position = [&](std::uint32_t variable) { return positions[variable]; };
  std::vector<std::uint32_t> first = positions;
  std::vector<std::uint32_t> last = positions;
  for (const Placement& placement : problem.cover.placements) {
    const std::span<const std::uint32_t> cells = problem.cover.cells_of(placement);
    const std::uint32_t start = position(std::ranges::min(cells, {}, position));
    for (const std::uint32_t cell : cells) first[cell] = std::min(first[cell], start);
  }
  for (const auto& [terms, allowed] : problem.constraints.all) {
    if (terms.size() > most_local_terms) continue;
    std::uint32_t end = 0;
    for (const Term& term : terms) end = std::max(end, position(term.variable));
    for (const Term& term : terms) last[term.variable] = std::max(last[term.variable], end);
  }
  std::vector<std::int64_t> kept(positions.size() + 1);
  for (std::size_t variable = 0; variable < positions.size(); ++variable) {
    ++kept[first[variable]];
    --kept[last[variable]];
  }
  std::partial_sum(kept.begin(), kept.end(), kept.begin());
  return static_cast<std::size_t>(std::ranges::max(kept));
}

}  // namespace tilecount::rules
