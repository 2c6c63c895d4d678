// What an instance may know of itself beyond its placements. A fast method asks for the structure
// that it needs, and stands aside where there is none.

#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>

#include "instance/sweep_order.hpp"
#include "runtime/budget.hpp"

namespace tilecount {

class Instance;
struct Task;

/// A map of a cover to itself. The longer lists are made only when they are asked for.
struct Automorphism {
  Permutation pieces;
  std::function<Permutation()> cells;
  std::function<Permutation()> placements;
};

/// A graph drawn on a surface with no crossing. Its edges are placements of two cells.
struct Embedding {
  /// For each end of each edge: clockwise around a cell, its edges come in rising order of this.
  std::vector<std::array<std::uint64_t, 2>> places;
  std::vector<bool> is_twisted;  ///< Whether clockwise at one end is anticlockwise at the other.
};

/// The first half of a cover that a half turn maps to itself. Its last cells are in no step of the
/// order, and stay open. Say that f(s) ways cover just the set s of those. The whole count is then
/// the sum of f(s) f(t), where t has the partners of the cells in s.
struct HalfCover {
  /// Where the cells of `centre` spell `code` in s, they spell `image` in t, and the term has this
  /// weight. The sum goes over all of these.
  struct Middle {
    std::uint64_t code = 0;
    std::uint64_t image = 0;
    Weight weight = {};
  };

  Cover cover;
  SweepOrder order;
  std::map<std::uint32_t, std::uint32_t> partners;
  std::vector<std::uint32_t> centre;  ///< From the lowest bit.
  std::vector<Middle> middles;
};

/// A long, narrow instance cut across, so that its placements are never all in memory.
class Stretches {
 public:
  struct Stretch {
    Cover cover;  ///< With the cells beyond it that its placements reach.
    SweepOrder order;
    std::size_t own_cells;
    /// A sorted label for each cell. In the next stretch, a cell's label is less by `advance`.
    std::vector<Cell> labels;
    Cell advance;
  };

  virtual ~Stretches() = default;

  [[nodiscard]] virtual std::uint64_t count() const = 0;
  [[nodiscard]] virtual Stretch at(std::uint64_t index) const = 0;
  /// A stretch with no holes, which no other exceeds in width.
  [[nodiscard]] virtual Stretch widest() const = 0;
  /// An upper bound on the bytes of one's cover.
  [[nodiscard]] virtual double cover_bytes() const = 0;
};

/// The lengths first, first + step, first + 2 step, ...
struct Lengths {
  std::uint64_t first = 0;
  std::uint64_t step = 1;
};

/// A short strip that stands for all those whose length differs from its own by whole steps.
struct ShortStrip {
  std::shared_ptr<const Instance> model;
  std::shared_ptr<const Cover> cover;
  SweepOrder order;
  std::vector<Permutation> mirrors;  ///< Of the cells; each keeps every slice in its place.
  /// The part of the order that a longer strip has once more for each step.
  std::size_t cycle_begin = 0;
  std::size_t cycle_end = 0;
};

/// An instance that is one slice over and over, but for a few at either end.
class Slices {
 public:
  virtual ~Slices() = default;

  [[nodiscard]] virtual std::uint64_t length() const = 0;
  /// The longest side of a slice.
  [[nodiscard]] virtual std::uint64_t breadth() const = 0;
  /// How many slices at either end may differ from the rest.
  [[nodiscard]] virtual std::uint64_t margin() const = 0;

  /// Whether a slice is small enough, and the limits on copies too, for a short strip to be made.
  [[nodiscard]] virtual bool has_short_strip() const = 0;
  /// False where the area shows that this length has no tiling.
  [[nodiscard]] virtual bool may_be_tiled(std::uint64_t length) const = 0;
  /// The lengths that one short strip can stand for, among them `length` unless it is too short.
  [[nodiscard]] virtual Lengths lengths_like(std::uint64_t length) const = 0;
  /// The task must be on the instance that these are the slices of.
  [[nodiscard]] virtual ShortStrip short_strip(Lengths lengths, const Task& task,
                                               Budget& budget) const = 0;

  /// Stretches of so many slices. Null unless each shorter strip is just the start of this one.
  [[nodiscard]] virtual std::shared_ptr<const Stretches> prefixes(std::uint64_t /*slices*/) const {
    return nullptr;
  }

  [[nodiscard]] bool is_very_long() const { return length() / 64 > margin() + breadth(); }
};

}  // namespace tilecount
