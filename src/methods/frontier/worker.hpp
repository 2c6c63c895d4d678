#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arith/bits.hpp"
#include "methods/frontier/mirrors.hpp"
#include "methods/frontier/move_table.hpp"
#include "sweep/layer.hpp"

namespace tilecount::frontier {

/// What all threads need to take one layer to the next.
struct Step {
  const Route& route;
  const Stage& stage;
  const Mirrors& mirrors;
  const Word* next_outside;  ///< The next stage's `outside`, by which new states find a bucket.
  std::size_t cells_left;
  std::size_t key_words;
  std::size_t old_limbs;
  std::size_t limbs;  ///< Enough for any new count.
  /// 0 for exact counts. Residues go from 1 to the modulus, so that no count is ever 0.
  Word modulus;
  std::size_t most_sums;         ///< That memory allows for several groups at once.
  std::size_t most_table_bytes;  ///< A bucket with more moves is done in parts.
};

/// One thread's share of a sweep. States that differ outside the stage's window never meet, so it
/// parts a bucket into groups that agree there, and adds up each group's moves in a small array.
class alignas(128) Worker {
 public:
  explicit Worker(Budget& budget) : booking_(budget) {}

  void advance(const Step& step, std::span<const Chunk> bucket, MoveTable& table,
               LayerWriter& writer, Written& written);

 private:
  /// A state of the bucket.
  struct Member {
    const Word* count;
    std::uint32_t window;  ///< Its number in the table.
    std::uint32_t group;
  };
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

  /// False if the table is full, and only the first `member_count_` states are gathered.
  template <std::size_t Fixed>
  bool gather(Words<Fixed> key, const Step& step, std::span<const Chunk> bucket, MoveTable& table);
  void book(std::size_t members, const Step& step);
  /// False if the groups are too many for their hash table. Lowers `member_count_` where it stops.
  template <std::size_t Fixed>
  [[gnu::noinline]] bool find_members(Words<Fixed> key, const Step& step,
                                      std::span<const Chunk> bucket, MoveTable& table);
  template <std::size_t Fixed>
  [[gnu::noinline]] std::uint32_t group_of(Words<Fixed> key, const Word* entry, const Step& step);
  void widen_counts(const Step& step);
  [[gnu::noinline]] void sort_by_round(unsigned group_bits);
  /// Lists the moves of the first members, and returns the others.
  [[gnu::noinline]] std::span<const Member> list_moves(std::span<const Member> members, Round round,
                                                       const MoveTable& table, bool with_weights);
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
  std::vector<Member> members_;
  std::size_t member_count_ = 0;
  std::vector<Member> sorted_;
  std::vector<std::uint32_t> round_ends_;
  std::vector<Word> wide_counts_;  // in a step that makes the counts longer
  std::vector<Word> masked_;       // one key

  // A hash table of groups: a number from 1, and the bits that they share.
  std::vector<Word> slots_;
  unsigned slot_bits_ = 0;
  std::vector<Word> groups_;      // each its bits in the new key
  std::vector<Word> cells_left_;  // by each group, for its results
  std::uint32_t group_count_ = 0;

  // The moves of some members.
  std::vector<std::uint32_t> places_;
  std::vector<const Word*> terms_;
  std::vector<std::uint32_t> weights_;
  std::size_t listed_ = 0;

  std::vector<Word> sums_;  // all 0 between rounds
  std::vector<std::uint32_t> touched_;
  std::size_t touched_count_ = 0;
  std::vector<Word> new_keys_;  // of some states on their way out
};

}  // namespace tilecount::frontier
