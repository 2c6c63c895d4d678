#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "methods/profile/table.hpp"

namespace tilecount::profile {

/// A dense sweep with stops, at which its table can be looked at. A time counts operations done.
struct Timeline {
  Timeline(const Cover& cover, const SweepOrder& order);

  /// They must rise, from above 0 to below the end; those two are added.
  void set_stops(const std::vector<std::size_t>& times);

  std::vector<Operation> program;
  std::vector<Weight> weights;
  Annotations notes;
  unsigned width;
  std::vector<std::size_t> stops;
  std::vector<Subcube> subcubes;  ///< At each stop.
};

/// The low index bits that make one block, for work that goes block by block.
inline constexpr std::uint64_t block_mask = 4095;

/// Runs a timeline modulo one prime or, in doubles, up to a power of two at each stop.
template <class Entry>
class Playback {
 public:
  /// Doubles are scaled down as they go only if they `may_overflow`.
  Playback(const Timeline& timeline, bool may_overflow, Resources& resources);

  static double bytes(const Timeline& timeline, const Resources& resources);

  /// Gives the forward table at each stop, the last first. It keeps a few and makes the rest again.
  void for_each_backwards(std::uint64_t modulus,
                          const std::function<void(std::size_t stop, const Entry*)>& visit);

  /// Takes a table of the ways to finish from the stop after this one back to this one; at the last
  /// stop, starts it.
  void step_back(Table<Entry>& table, std::size_t stop, std::uint64_t modulus) const;

 private:
  void visit_range(std::size_t begin, std::size_t end, const Entry* at_begin, std::size_t level,
                   const std::function<void(std::size_t, const Entry*)>& visit);
  void copy(const Entry* from, Entry* to, std::size_t stop) const;
  void rescale(Entry* table, std::size_t stop) const;

  const Timeline& timeline_;
  bool may_overflow_;
  Resources& resources_;
  std::size_t fan_;  // the parts into which a range of stops is cut
  Table<Entry> table_;
  std::vector<Schedule> forwards_;
  std::deque<Buffer<Entry>> kept_;
};

}  // namespace tilecount::profile
