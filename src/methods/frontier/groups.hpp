#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "methods/frontier/move_table.hpp"
#include "methods/frontier/step.hpp"
#include "sweep/layer.hpp"

namespace tilecount::frontier {

/// A state of a bucket.
struct Member {
  const Word* count;     ///< With the limbs of the new counts.
  std::uint32_t window;  ///< Its number in the table.
  std::uint32_t group;
};

/// The states of one bucket, parted into groups that agree outside the stage's window.
class Groups {
 public:
  explicit Groups(Budget& budget) : booking_(budget) {}

  /// Replaces the members. False if the table is full, and only the bucket's first states are
  /// taken.
  template <std::size_t Fixed>
  bool gather(Words<Fixed> key, const Step& step, std::span<const Chunk> bucket, MoveTable& table);
  /// A round is 2^group_bits groups. Returns where the members of each end.
  std::span<const std::uint32_t> sort_by_round(unsigned group_bits);

  [[nodiscard]] std::uint32_t size() const { return group_count_; }
  [[nodiscard]] std::span<const Member> members() const { return {members_.data(), member_count_}; }
  /// For each group, its bits of the new key.
  [[nodiscard]] const Word* new_bits() const { return new_bits_.data(); }
  /// For each group, the cells that it leaves to its results.
  [[nodiscard]] const Word* cells_left() const { return cells_left_.data(); }

 private:
  void book(std::size_t members, const Step& step);
  /// Returns how many it took, or `too_many_groups` for their hash table.
  template <std::size_t Fixed>
  [[gnu::noinline]] std::size_t find_members(Words<Fixed> key, const Step& step,
                                             std::span<const Chunk> bucket, MoveTable& table);
  template <std::size_t Fixed>
  [[gnu::noinline]] std::uint32_t group_of(Words<Fixed> key, const Word* entry, const Step& step);
  void widen_counts(const Step& step);

  static constexpr std::size_t too_many_groups = SIZE_MAX;

  Booking booking_;
  std::vector<Member> members_;
  std::size_t member_count_ = 0;
  std::vector<Member> sorted_;
  std::vector<std::uint32_t> round_ends_;
  std::vector<Word> wide_counts_;  // in a step that makes the counts longer
  std::vector<Word> masked_;       // one key

  // A hash table of groups: a number from 1, and the bits that they share.
  std::vector<Word> slots_;
  unsigned slot_bits_ = 0;
  std::uint32_t group_count_ = 0;
  std::vector<Word> new_bits_;
  std::vector<Word> cells_left_;
};

}  // namespace tilecount::frontier
