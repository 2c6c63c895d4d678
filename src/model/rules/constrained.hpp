#pragma once

#include "instance/sweep_order.hpp"
#include "model/rules/rule.hpp"
#include "model/tile_instance.hpp"

namespace tilecount::rules {

/// A cover whose cells are variables, and constraints on the letters that its placements give them.
/// The placements that give links their own letters come last, and are of one more piece.
struct Constrained {
  Cover cover;
  std::vector<std::uint32_t> letters;  ///< For each entry of Cover::covered.
  /// The two cells of each link. Links are the last variables.
  std::vector<std::array<std::uint32_t, 2>> link_ends;
  Constraints constraints;
  /// Variables that are remembered to the end, each with the code for each of its letters.
  std::vector<Term> outputs = {};

  [[nodiscard]] std::size_t cells() const { return cover.cells - link_ends.size(); }
  /// The numbers of the scores in its terms and outputs.
  [[nodiscard]] Lists scores_by_variable() const;
};

/// `plain` is the cover of the instance's whole board. Adds the links to `variables`.
Constrained constrained_by(const RuleList& rules, const TileInstance& instance, const Cover& plain,
                           Variables& variables);

/// What a symmetry does to the variables, and to the first placements of a cover that is or was
/// made from a Constrained one: those of the pieces and of the links.
Permutation variable_images(const Variables& variables, const Symmetry& symmetry);
Permutation own_placement_images(const Cover& cover, const Variables& variables,
                                 const Symmetry& symmetry, const Pieces& pieces);

/// That whose ways are those that the symmetry fixes; see `quotient_of`.
Constrained fixed_part(Constrained whole, const Variables& variables, const Symmetry& symmetry,
                       const Pieces& pieces);

/// From an order of the cells. Each step is one of them, just after its links to the earlier ones.
SweepOrder with_links(const SweepOrder& of_cells, const Constrained& problem);

/// An order of the cells that follows the placements and the constraints; see `outwards`.
SweepOrder outwards_under_rules(const Constrained& problem);

/// The most variables that a sweep in this order has to keep in mind at once.
std::size_t widest_cut(const Constrained& problem, const SweepOrder& order);

}  // namespace tilecount::rules
