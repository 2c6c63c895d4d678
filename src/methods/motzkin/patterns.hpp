#pragma once

#include <string>
#include <unordered_map>

#include "instance/line_instance.hpp"
#include "runtime/monitor.hpp"

namespace tilecount::motzkin {

/// The ranks of a pattern before and after some change.
struct Move {
  std::uint32_t source;
  std::uint32_t target;
};

/// A change to the lines at one place of the cut, by the number of other lines, and then by how
/// many of those lie to its left.
using Moves = std::vector<std::vector<std::vector<Move>>>;

/// What a cell does as an end of the path: it sends out a line, or takes one in.
struct EndMoves {
  Moves starts;
  Moves stops;
};

/// The ways in which the lines across a cut can be joined above it, each with a rank among those of
/// as many lines. Each fixed end that a sweep passes begins a new set of them.
class Patterns {
 public:
  /// The most lines on either side of a fixed end.
  struct Sides {
    std::size_t left;
    std::size_t right;
  };

  /// Those that follow from the empty cut.
  Patterns(Lines::Kind kind, std::size_t most_lines, std::size_t fixed_ends_to_come,
           Monitor& monitor);
  /// Those that follow from others past a fixed end.
  Patterns(const Patterns& before, Sides sides, std::size_t most_lines, Monitor& monitor);

  [[nodiscard]] std::size_t count(std::size_t lines) const {
    return lines < all_.size() ? all_[lines].size() : 0;
  }
  /// Among those of no lines: that of a whole way, if there is one. The empty cut has the rank 0.
  [[nodiscard]] std::optional<std::uint32_t> finished() const;
  [[nodiscard]] double bytes() const;

  Moves arcs;   ///< Two new lines, joined to each other.
  Moves joins;  ///< Two neighbouring lines meet, and are gone.
  EndMoves free_end;
  EndMoves fixed_end;  ///< From the ranks of the set before.

 private:
  /// For each line its mate, or `anchored`; and last, the stage.
  using Pattern = std::string;
  using Change = std::optional<Pattern> (Patterns::*)(Pattern, std::size_t) const;

  [[nodiscard]] std::optional<Pattern> with_arc(Pattern pattern, std::size_t place) const;
  [[nodiscard]] std::optional<Pattern> joined(Pattern pattern, std::size_t place) const;
  [[nodiscard]] std::optional<Pattern> started(Pattern pattern, std::size_t place) const;
  [[nodiscard]] std::optional<Pattern> stopped(Pattern pattern, std::size_t place) const;

  /// Adds what the change makes of the patterns of `from` that have none of its moves yet. It takes
  /// so many lines from the cut.
  void explore(const Patterns& from, Change change, std::size_t taken, Sides sides,
               std::vector<std::size_t>& done, Moves& moves);
  void complete(Monitor& monitor);
  void sort();
  std::uint32_t rank_of(const Pattern& pattern);

  Lines::Kind kind_;
  std::size_t fixed_ends_to_come_;
  std::vector<std::vector<Pattern>> all_;  // by the number of lines
  std::unordered_map<Pattern, std::uint32_t> ranks_;
};

}  // namespace tilecount::motzkin
