#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "arith/integers.hpp"
#include "instance/instance.hpp"
#include "instance/quotas.hpp"
#include "instance/series.hpp"

namespace tilecount {

/// An instance, and what is asked about it.
struct Task {
  SharedInstance instance;
  Modulus modulus;
  /// Only the tilings of the highest degree count; see Counts.
  bool keeps_best = false;
  /// Count orbits of tilings. The planner turns this into tasks on quotients.
  bool up_to_symmetry = false;
  /// For `--check`: come at the board from the other side.
  bool turned = false;
  /// For odds: whether they must be exact.
  bool wants_fractions = false;
  /// The only order that a sweep may take; any if empty.
  std::string order = {};
  /// Where terms are asked for. The instance then has slices, and they a short strip.
  Series series = {};
  /// The best estimate of another method, which tells how much planning is worth. The chooser
  /// sets it.
  mutable double time_to_beat = std::numeric_limits<double>::infinity();

  /// Whether some placement has a factor other than 1; a degree other than 0; neither.
  [[nodiscard]] bool is_weighted() const;
  [[nodiscard]] bool is_tallied() const;
  [[nodiscard]] bool is_plain() const { return !is_weighted() && !is_tallied(); }
  /// The piece, if all degrees are wanted and they are just the copies of one.
  [[nodiscard]] std::optional<std::uint32_t> by() const;

  /// Null unless the task is a plain count of dominoes; see Instance.
  [[nodiscard]] const Board* dimer_board() const {
    return is_plain() ? instance->dimer_board() : nullptr;
  }
  /// The same, but also null unless its cells are squares, and it has no seam.
  [[nodiscard]] const Board* domino_board() const {
    const Board* board = dimer_board();
    return board != nullptr && board->grid() == Grid::square && board->wrap() == Wrap::none
               ? board
               : nullptr;
  }
  [[nodiscard]] bool limits_copies() const;
  /// Whether each piece has a most number of copies.
  [[nodiscard]] bool has_only_scarce_pieces() const;
  /// Tells it from the other tasks that one problem gives rise to.
  [[nodiscard]] std::string digest() const;

  /// The placements, made on first use and booked against the budget, which must outlive them.
  /// Those of weight 0 are left out, unless they may settle what is best. Throws where there would
  /// be too many.
  std::shared_ptr<const Cover> cover(Budget& budget) const;
  /// The orders in which a sweep may take that cover.
  void for_each_order(const Cover& swept, const std::function<void(SweepOrder)>& visit) const;
  /// Tiles on a grid have one more, which is searched for. It is among those only if `order` names
  /// it.
  [[nodiscard]] bool can_search_for_order() const {
    return instance->is_on_a_grid() && !instance->has_wires() && instance->lines() == nullptr;
  }
  [[nodiscard]] SweepOrder narrowest_order(const Cover& swept) const;
  /// What those automorphisms do to the cells under which each counted piece maps to itself.
  [[nodiscard]] std::vector<Permutation> mirrors(const Cover& swept, const Quotas& quotas) const;

  /// Throws unless the memory limit leaves so much for a method's own picture of the board.
  void require_room_to_plan(double bytes, const Budget& budget) const;

  /// The task on an excerpt of a large instance, by which a hopeless job can be refused without
  /// listing its placements.
  [[nodiscard]] std::optional<Task> excerpt() const;

  /// The same question about another instance.
  [[nodiscard]] Task on(SharedInstance other) const;

  mutable std::shared_ptr<const Cover> cached_cover = {};
};

/// Why there is no tiling, where the placements show it. Large instances are not looked at.
std::optional<std::string> find_cover_obstacle(const Task& task, Budget& budget);

}  // namespace tilecount
