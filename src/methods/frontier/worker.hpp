#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "arith/bits.hpp"
#include "methods/frontier/groups.hpp"

namespace tilecount::frontier {

/// One thread's share of a sweep. It parts a bucket into groups, and adds up the moves of each.
class alignas(128) Worker {
 public:
  explicit Worker(Budget& budget) : booking_(budget), groups_(budget) {}

  void advance(const Step& step, std::span<const Chunk> bucket, MoveTable& table,
               LayerWriter& writer, Written& written);

 private:
  /// Some groups, whose sums lie side by side: a sum's place is its group, then its result.
  struct Round {
    std::uint32_t first_group;
    unsigned result_bits;

    /// Counted from the first.
    [[nodiscard]] std::size_t group_of(std::size_t place) const { return place >> result_bits; }
    [[nodiscard]] std::size_t result_of(std::size_t place) const {
      return place & low_bits(result_bits);
    }
  };

  /// Lists the moves of the first members, and returns the others.
  [[gnu::noinline]] std::span<const Member> list_moves(std::span<const Member> members, Round round,
                                                       const MoveTable& table, bool with_weights);
  [[gnu::noinline, gnu::cold]] void set_aside(std::uint32_t place);
  template <class Counts>
  [[gnu::noinline]] void add_moves(Counts counts, const MoveTable& table);
  void drop_overdrawn(const Step& step, Round round, const MoveTable& table);
  /// Returns their last limbs, joined by bitwise or.
  template <std::size_t Fixed, class Counts>
  [[gnu::noinline]] Word write_sums(Words<Fixed> key, Counts counts, const Step& step, Round round,
                                    const Word* results, LayerWriter& writer);
  template <std::size_t Fixed, class Counts>
  void scatter(Words<Fixed> key, Counts counts, const Step& step, const MoveTable& table,
               LayerWriter& writer, Written& written);

  template <std::size_t Fixed, class Counts>
  void advance_with(Words<Fixed> key, Counts counts, const Step& step,
                    std::span<const Chunk> bucket, MoveTable& table, LayerWriter& writer,
                    Written& written);

  Booking booking_;
  Groups groups_;

  // The moves of some members.
  std::vector<std::uint32_t> places_;
  std::vector<const Word*> terms_;
  std::vector<std::uint32_t> weights_;
  std::size_t listed_ = 0;

  std::vector<Word> sums_;  // all 0 between rounds
  std::vector<std::uint32_t> touched_;
  std::size_t touched_count_ = 0;
  // Sums of one limb that would have overflowed, by their places. They are listed apart.
  std::vector<std::pair<std::uint32_t, Word>> full_sums_;
  std::vector<Word> new_keys_;  // of some states on their way out
};

}  // namespace tilecount::frontier
