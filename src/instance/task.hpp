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
  /// The piece by whose copies the count is broken down.
  std::optional<std::uint32_t> by = {};
  /// Count orbits of tilings. The planner turns this into tasks on quotients.
  bool up_to_symmetry = false;
  /// For `--check`: come at the board from the other side.
  bool turned = false;
  /// The only order that a sweep may take; any if empty.
  std::string order = {};
  /// Where terms are asked for. The instance then has slices, and they a short strip.
  Series series = {};
  /// The best estimate of another method, which tells how much planning is worth. The chooser
  /// sets it.
  mutable double time_to_beat = std::numeric_limits<double>::infinity();

  /// Null unless the task is a plain count of dominoes; see Instance.
  [[nodiscard]] const Board* domino_board() const {
    return by ? nullptr : instance->domino_board();
  }
  [[nodiscard]] bool limits_copies() const;
  [[nodiscard]] bool counts_copies() const { return by || limits_copies(); }
  /// Whether each piece has a most number of copies.
  [[nodiscard]] bool has_only_scarce_pieces() const;
  /// Tells it from the other tasks that one problem gives rise to.
  [[nodiscard]] std::string digest() const;

  /// The placements, made on first use and booked against the context, which must outlive them.
  /// Throws where there would be too many.
  std::shared_ptr<const Cover> cover(Context& context) const;
  /// The orders in which a sweep may take that cover.
  void for_each_order(const Cover& swept, const std::function<void(SweepOrder)>& visit) const;
  /// What those automorphisms do to the cells under which each counted piece maps to itself.
  [[nodiscard]] std::vector<Permutation> mirrors(const Cover& swept, const Quotas& quotas) const;

  /// Throws unless the memory limit leaves so much for a method's own picture of the board.
  void require_room_to_plan(double bytes, const Context& context) const;

  /// The task on an excerpt of a large instance, by which a hopeless job can be refused without
  /// listing its placements.
  [[nodiscard]] std::optional<Task> excerpt() const;

  /// The same question about another instance.
  [[nodiscard]] Task on(SharedInstance other) const;

  mutable std::shared_ptr<const Cover> cached_cover = {};
};

/// Why there is no tiling, where the placements show it. Large instances are not looked at.
std::optional<std::string> find_cover_obstacle(const Task& task, Context& context);

}  // namespace tilecount
