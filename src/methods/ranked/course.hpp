#pragma once

#include "methods/ranked/meeting.hpp"

namespace tilecount::ranked {

/// The passes of a whole sweep, or of half a sweep and its meeting. They go from one table to the
/// other and back.
struct Course {
  std::string order;
  std::size_t width;
  std::vector<const Pass*> passes = {};
  std::optional<Meeting> meeting = {};
  std::array<std::uint64_t, 2> table_lines{1, 1};
  std::uint64_t scratch_bytes = 0;
  Bounds bounds = {};  ///< From the one way at the start to the count.
  double seconds = 0;  ///< On one core.
  /// False if it was cut short, as its tables are far past the memory limit.
  bool is_complete = true;

  [[nodiscard]] double table_bytes() const {
    return line_bytes * static_cast<double>(table_lines[0] + table_lines[1]);
  }
};

/// Both are absent where the states do not suit a dense table. The writer must outlive the course.
std::optional<Course> whole_course(const Cover& cover, const SweepOrder& order, PassWriter& writer,
                                   const Budget& budget);
std::optional<Course> half_course(const HalfCover& half, PassWriter& writer, const Budget& budget);

}  // namespace tilecount::ranked
