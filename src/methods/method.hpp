// A method answers questions about an instance. For each question that it knows, it says what it
// needs, and makes an offer: a plan with its cost, and the means to carry it out. plan/chooser.cpp
// has the list of methods, and plan/race.cpp races their offers.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "instance/counts.hpp"
#include "instance/task.hpp"
#include "runtime/context.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// For each placement: the tilings that have it or, if those are absent, just its probability.
struct PlacementOdds {
  Integer total;  ///< 0 just if there is no tiling.
  std::vector<Integer> ways = {};
  std::vector<double> probabilities = {};
};

/// A way to draw tilings and to find their odds. The task and the context must outlive it.
struct Distribution {
  /// Never calls back if there is no tiling.
  std::function<void(Draws, const std::function<void(const Choices&)>&)> draw = {};
  std::function<PlacementOdds(Precision)> odds = {};
};

/// One sweep that gives the terms of a series from `first` on. The context must outlive it.
struct TermSweep {
  using OnTerm = std::function<void(std::uint64_t, const Counts&)>;

  std::uint64_t first = 0;
  /// Takes the first N wanted.
  std::function<void(std::uint64_t, const OnTerm&)> run = {};
};

struct TilingDiagram;

/// What a method would do with a task, and the means to do it.
struct Offer {
  Plan plan;
  /// Returns the counts, reduced if the task has a modulus. Empty where the job is beyond any
  /// machine.
  std::function<Counts(Context&)> run = {};
  /// In its place, for the other questions.
  TermSweep terms = {};
  Distribution distribution = {};
  std::function<std::shared_ptr<const TilingDiagram>()> diagram = {};

  /// Whether no other method need be asked.
  bool is_final = false;
  /// Whether its estimate counts the very operations that it will make.
  bool has_sound_estimate = false;
  /// How many times quicker than a rival it must be, to make up for answers that are rounded.
  double handicap = 1;
  /// The length of an exact count, if that is known.
  double answer_bits = 0;
  /// Set where planning already showed that there is no tiling.
  std::string why_none = {};
  /// How many times too high the estimate of memory may be. Within that, a job gets its chance.
  double overestimate = 1;
  /// Whether a checkpoint keeps its work before the end.
  bool saves_progress = false;
  /// Whether it could keep on disk what is past the memory limit.
  bool can_spill = false;
  /// The prefix of the task's records in a checkpoint. The planner sets it, unless it has the
  /// counts.
  std::string task_name = {};
};

/// How a method answers one question.
struct Skill {
  /// What the method needs and the task lacks, as in "flat boards"; empty if it applies.
  std::string_view (*needs)(const Task&) = nullptr;
  /// Roughly how long `offer` takes. It is not called if a rival needs under ten times as long,
  /// nor, if this is infinite, while there is any rival.
  double (*planning_seconds)(const Task&) = nullptr;
  /// Absent where a closer look shows that it does not apply. May throw past a limit.
  std::optional<Offer> (*offer)(const Task&, Context&) = nullptr;
};

inline std::string_view needs_nothing(const Task&) { return {}; }
inline double plans_at_once(const Task&) { return 0; }

/// The skills that a method lacks are left empty.
struct Method {
  enum class Ways { tilings, lines, both };

  std::string_view name;
  Skill count;
  Skill terms = {};  ///< Of Task::series.
  Skill samples = {};
  Skill odds = {};
  Skill diagram = {};         ///< Of all tilings, from which they can be listed.
  bool takes_orders = false;  ///< Whether it heeds Task::order.
  Ways ways = Ways::tilings;
};

extern const Method formula_method;
extern const Method determinant_method;
extern const Method pfaffian_method;
extern const Method profile_method;
extern const Method ranked_method;
extern const Method strip_method;
extern const Method search_method;
extern const Method frontier_method;
extern const Method backtracking_method;
extern const Method kirchhoff_method;
extern const Method motzkin_method;
extern const Method mates_method;
extern const Method shortest_method;

}  // namespace tilecount
