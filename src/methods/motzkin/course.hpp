#pragma once

#include <deque>

#include "instance/task.hpp"
#include "methods/motzkin/patterns.hpp"

namespace tilecount::motzkin {

/// In place of a weight's index: there is no such move.
inline constexpr std::uint32_t barred = ~0U;

/// A cell, as the sweep meets it.
struct Site {
  std::uint32_t row;
  std::uint32_t column;
  /// The weights of its edges to later cells, and of both together.
  std::uint32_t right = barred;
  std::uint32_t down = barred;
  std::uint32_t both = barred;
  bool is_end = false;  ///< Whether it is a fixed one.
  Patterns::Sides sides = {};
};

/// Some sites, side by side, that the table goes through while it is in the cache.
struct Pass {
  std::span<const Site> sites;
  const Patterns* patterns;
  double entries;  ///< That its sites may touch, in all.
};

/// The sweep of a board, row by row, once it is turned in the best way.
class Course {
 public:
  /// Absent if the cut is too long for any table.
  static std::optional<Course> of(const Task& task, Budget& budget);

  /// A rough count of the table's entries, for a course that is not yet complete.
  [[nodiscard]] double least_entries() const;
  /// Finds the patterns and the passes. The course must not move after that.
  void complete(const LineInstance& lines, Monitor& monitor);

  std::string order;
  std::uint32_t width = 0;
  std::vector<Site> sites;
  WeightTable weights;
  std::uint32_t skipping = barred;  ///< The weight of a cell that no line visits.
  std::uint32_t first = 0;          ///< The weight that each way starts with.
  bool has_free_end = false;

  std::deque<Patterns> patterns;  ///< The first, and one more set for each fixed end.
  std::vector<Pass> passes;
  double entries_held = 0;  ///< At most, at one time.
  double entries_touched = 0;

 private:
  void place_sites(const std::vector<Cell>& squares, const LineInstance& lines, const Cover& graph);
  void count_lines();
  [[nodiscard]] double guessed_work() const;

  bool tells_mates_ = true;
};

}  // namespace tilecount::motzkin
