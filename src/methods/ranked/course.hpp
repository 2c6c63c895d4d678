#pragma once

#include "methods/ranked/meeting.hpp"

namespace tilecount::ranked {

/// The passes of a whole sweep, or of half a sweep and its meeting.
struct Course {
  std::string order;
  std::size_t width;
  std::size_t lanes;
  std::vector<const Pass*> passes = {};
  std::optional<Meeting> meeting = {};
  std::uint64_t pages = 1;        ///< The most at once, but for those of the strips in hand.
  std::uint64_t strip_pages = 0;  ///< The most that one of those writes.
  std::uint64_t scratch_bytes = 0;
  Bounds bounds = {};  ///< From the one way at the start to the count.
  double seconds = 0;  ///< On one core.
  /// False if it was cut short, as its table is far past the memory limit.
  bool is_complete = true;

  /// Of a table for so many workers, with its three lists of pages.
  [[nodiscard]] double bytes(unsigned workers) const {
    const auto page_bytes = static_cast<double>(lanes * line_bytes + 3 * sizeof(std::uint32_t));
    return page_bytes * static_cast<double>(pages + workers * strip_pages) +
           static_cast<double>(workers * scratch_bytes);
  }
};

/// Both are absent where the states do not suit a dense table. The writer must outlive the course.
std::optional<Course> whole_course(const Cover& cover, const SweepOrder& order, PassWriter& writer,
                                   const Budget& budget);
std::optional<Course> half_course(const HalfCover& half, PassWriter& writer, const Budget& budget);

}  // namespace tilecount::ranked
