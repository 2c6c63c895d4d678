#pragma once

#include "methods/ranked/program.hpp"
#include "runtime/resources.hpp"

namespace tilecount::ranked {

/// Each of these rows occurs with each of these columns. The columns go in strips, as many as a
/// line has lanes. A strip has a line for each row, in pages of as many lines.
struct Block {
  std::vector<Mask> rows;
  std::vector<Mask> columns;
  std::vector<std::uint32_t> row_numbers;  ///< Their lines in a strip; some pages are not full.
  std::uint64_t strips = 0;
  std::uint64_t strip_pages = 0;

  friend auto operator<=>(const Block&, const Block&) = default;
};

/// The states between two passes. The table has the blocks one after the other.
using Layout = std::vector<Block>;

/// How the entries of a table may come to compare with those of the one before.
struct Bounds {
  double bits = 0;
  std::int64_t lowest_degree = 0;
  std::int64_t highest_degree = 0;

  Bounds& operator+=(const Bounds& other);
  /// What holds for both.
  [[nodiscard]] Bounds or_else(const Bounds& other) const;
};

struct Pass {
  const Layout* before;
  const Layout* after;
  std::uint64_t pages = 0;  ///< Of the table after it.
  /// At any time, as the pages that it has read take its results; but for those of the strips in
  /// hand.
  std::uint64_t most_pages = 0;
  std::vector<Program> programs;  ///< For each block before it.
  Bounds bounds;
  double seconds = 0;           ///< On one core.
  std::uint64_t signature = 0;  ///< A hash of the layout after it.
};

/// Compiles legs into passes. Those that repeat are compiled once.
class PassWriter {
 public:
  /// The legs have indexes into `weights`. The resources must outlive the writer.
  PassWriter(std::size_t lanes, std::vector<Weight> weights, bool needs_bounds,
             Resources& resources);

  Numbered<Leg> legs;
  /// Those that the programs name.
  WeightTable products;

  [[nodiscard]] std::size_t lanes() const { return lanes_; }
  /// Of the table at the start, with its one entry.
  [[nodiscard]] const Layout& first_layout() const { return layouts_[0]; }
  /// Null if the states do not fall into a few blocks of moderate sides. It lives as long as the
  /// writer does.
  const Pass* pass_for(const Layout& before, std::uint32_t leg);

 private:
  std::optional<Pass> write(const Layout& before, const Leg& leg);
  [[nodiscard]] Bounds bounds_of(const std::vector<Circuit>& circuits) const;

  std::size_t lanes_;
  std::vector<Weight> weights_;
  bool needs_bounds_;
  Resources& resources_;
  Booking booking_;
  std::size_t bytes_ = 0;
  Numbered<Layout> layouts_;
  std::map<std::pair<const Layout*, std::uint32_t>, std::optional<Pass>> passes_;
};

}  // namespace tilecount::ranked
