#pragma once

#include <span>
#include <vector>

#include "methods/profile/paged_table.hpp"

namespace tilecount::profile {

/// The end of half a sweep. A tiling is two halves, one of them turned, that together cover each
/// middle cell once, so the count is a product of the table with its own image.
class Meeting {
 public:
  /// `closings` are those that end `write_half`'s program. `pins` are those of the other slots.
  Meeting(std::span<const Operation> closings, const Halves& halves, std::uint64_t pins);

  template <class Entry>
  std::uint64_t count(PagedTable<Entry>& table, std::uint64_t label, const Arithmetic& arithmetic,
                      Resources& resources) const;

 private:
  [[nodiscard]] std::uint64_t image_of(std::uint64_t bits) const;
  template <class Entry, class Sums>
  std::uint64_t count_leaving(std::uint64_t left, PagedTable<Entry>& table, const Sums& sums,
                              Resources& resources) const;

  std::vector<std::uint64_t> slots_;  // the i-th from the front is the image of that from the back
  std::uint64_t live_ = 0;
  std::uint64_t empty_ = 0;  // for each slot, the value that means "not covered"
  std::uint64_t centre_ = 0;
  std::uint32_t centre_weight_;
  std::uint64_t pins_;
};

}  // namespace tilecount::profile
