#pragma once

#include "instance/structure.hpp"
#include "methods/dense/arithmetic.hpp"
#include "methods/ranked/passes.hpp"

namespace tilecount::ranked {

/// The entries of a table by their offsets, as if its pages lay in order.
template <class Entry>
struct Entries {
  const Entry* memory;
  const std::uint32_t* pages;

  const Entry& operator[](std::uint64_t offset) const {
    constexpr std::uint64_t in_a_page = line_bytes / sizeof(Entry) * (line_bytes / sizeof(Entry));
    return memory[pages[offset / in_a_page] * in_a_page + offset % in_a_page];
  }
};

/// The sum that makes a whole count from the table of half a sweep; see HalfCover.
class Meeting {
 public:
  /// Absent if the rows are not for the most part the partners of the columns.
  static std::optional<Meeting> of(const HalfCover& half, const Legs& legs, const Layout& layout,
                                   std::size_t lanes);

  /// The products that it adds up.
  [[nodiscard]] double terms() const;
  /// As an entry.
  template <class Entry>
  [[nodiscard]] std::uint64_t sum(Entries<Entry> table, const Arithmetic& arithmetic,
                                  std::uint64_t label, unsigned workers,
                                  Resources& resources) const;

  /// An entry's offset in the table is a row's plus a column's.
  struct Offsets {
    std::uint64_t own;
    std::uint64_t partner;
  };
  /// Entries in some rows and columns, whose partners are so too.
  struct Patch {
    std::vector<Offsets> rows;
    std::vector<Offsets> columns;
    Weight weight;
  };

 private:
  std::vector<Patch> patches_;
};

}  // namespace tilecount::ranked
