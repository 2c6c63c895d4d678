#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "arith/integers.hpp"
#include "instance/cover.hpp"
#include "instance/quotas.hpp"
#include "instance/sweep_order.hpp"
#include "model/pieces.hpp"
#include "model/symmetry.hpp"
#include "runtime/context.hpp"

namespace tilecount {

/// One count that a method may be asked for: a board, or one part of it.
struct Task {
  Board board;
  std::shared_ptr<const Pieces> pieces;
  Modulus modulus;
  /// The piece by whose copies the count is broken down.
  std::optional<std::uint32_t> by = {};
  /// Count orbits of tilings. The planner turns this into tasks with `fixed_by`.
  bool up_to_symmetry = false;
  /// Count only the tilings that this maps to themselves.
  std::optional<Symmetry> fixed_by = {};
  /// For `--check`: come at the board from the other side.
  bool turned = false;
  /// The only order that a sweep may take; any if empty.
  std::string order = {};
  /// The best estimate of another method, which tells how much planning is worth.
  double time_to_beat = std::numeric_limits<double>::infinity();

  /// Whether this is plain dominoes on a flat board that does not wrap.
  [[nodiscard]] bool is_flat_dominoes() const;
  [[nodiscard]] bool counts_copies() const { return by || any_limited(*pieces); }

  /// The placements, made on first use and booked against the context, which must outlive them.
  /// Throws where there would be too many.
  std::shared_ptr<const Cover> cover(Context& context) const;
  [[nodiscard]] double cover_entries() const { return tilecount::cover_entries(board, *pieces); }
  /// The orders in which a sweep may take that cover.
  void for_each_order(const Cover& swept, const std::function<void(SweepOrder)>& visit) const {
    tilecount::for_each_order(swept, turned, visit, order);
  }
  /// Symmetries of the cover that a method may use to save work.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;
  /// Those under which each counted piece maps to itself.
  [[nodiscard]] std::vector<Symmetry> symmetries_keeping(const Quotas& quotas) const;

  /// Throws unless the memory limit leaves so much for a method's own picture of the board.
  void require_room_to_plan(double bytes, const Context& context) const;

  /// A piece from the middle of a large board. What is too wide there is too wide on the whole,
  /// so a hopeless job can be refused without listing its placements.
  [[nodiscard]] std::optional<Task> sample() const;

  /// The same question about another board.
  [[nodiscard]] Task on(Board other) const;

  mutable std::shared_ptr<const Cover> cached_cover = {};
};

/// Throws where the tiles break the rules in docs/tiles.md.
Task task_of(const TilingProblem& problem, Modulus modulus);

}  // namespace tilecount
