#pragma once

#include <cstdint>
#include <span>
#include <vector>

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
};

/// One thread's share of a sweep. States that differ outside the stage's window never meet, so it
/// sorts a bucket into groups that agree there, and adds up each group's moves in a small array.
class alignas(128) Worker {
 public:
  explicit Worker(Budget& budget) : booking_(budget) {}

  void advance(const Step& step, std::span<const Chunk> bucket, MoveTable& table,
               LayerWriter& writer);

  /// All the last limbs written since the last call, joined by bitwise or.
  Word take_top_limbs() { return std::exchange(top_limbs_, 0); }
  std::uint64_t take_moves_made() { return std::exchange(moves_made_, 0); }

 private:
  struct Member {
    MoveTable::Moves moves;
    std::uint32_t next;  ///< In its group, counted from 1; 0 ends it.
  };

  template <std::size_t Fixed, class Counts>
  void gather(Words<Fixed> key, Counts counts, const Step& step, std::span<const Chunk> bucket,
              MoveTable& table);
  template <std::size_t Fixed, class Counts>
  void scatter(Words<Fixed> key, Counts counts, const Step& step, const MoveTable& table,
               LayerWriter& writer);

  Booking booking_;
  std::vector<Member> members_;
  std::vector<Word> counts_;          // of the members
  std::vector<std::uint32_t> slots_;  // a hash table of groups, counted from 1
  std::vector<Word> groups_;          // each its first member, then the bits that all share
  std::size_t group_count_ = 0;
  std::vector<Word> sums_;  // for each result; all 0 between groups
  std::vector<std::uint32_t> touched_;
  std::vector<Word> scratch_;
  Word top_limbs_ = 0;
  std::uint64_t moves_made_ = 0;
};

}  // namespace tilecount::frontier
