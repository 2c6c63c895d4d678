#pragma once

#include <cstdint>
#include <vector>

#include "instance/cover.hpp"
#include "instance/structure.hpp"
#include "instance/sweep_order.hpp"
#include "methods/profile/halves.hpp"
#include "runtime/packet.hpp"

namespace tilecount::profile {

/// A change to the table f, which has a count for each mask. Each cell on the frontier has a slot,
/// that is a bit of the mask. A slot with no cell is pinned: only entries with that value matter.
struct Operation {
  enum class Kind : std::uint8_t {
    add,    ///< f[m ^ mask] += weight * f[m] wherever m & mask == from.
    open,   ///< The slot `mask`, pinned at `from`, comes to life; its other half becomes 0.
    close,  ///< The slot `mask` is pinned at `from`.
    scale,  ///< f[m] *= weight wherever m & mask == from.
  };
  Kind kind;
  std::uint64_t mask;
  std::uint64_t from;
  std::uint32_t weight = 0;  ///< An index into Cover::weights.

  friend bool operator==(const Operation&, const Operation&) = default;
};

struct SweepCost {
  unsigned width = 0;    ///< The most slots alive at once.
  double additions = 0;  ///< Of table entries. A product counts as several.
  double operations = 0;
};

/// About what it takes to order a cover, and to write and schedule its operations.
inline double program_bytes(const Cover& cover) {
  return 120 * static_cast<double>(cover.cells) + 80 * static_cast<double>(cover.placements.size());
}

SweepCost measure_sweep(const Cover& cover, const SweepOrder& order);
/// With the meeting of the halves.
SweepCost measure_half(const Cover& cover, const SweepOrder& order, const Halves& halves);

/// The operations of the first half, and then one that closes each middle cell in turn. Those are
/// not to be run; they tell the cells' slots.
std::vector<Operation> write_half(const Cover& cover, const SweepOrder& order,
                                  const Halves& halves);

/// What the operations of a program mean. A time counts the operations done.
struct Annotations {
  std::vector<std::uint32_t> placement_at;  ///< For each addition, by the time before it.
  std::vector<std::size_t> born;            ///< For each cell, the first time that it has a slot,
  std::vector<std::size_t> dies;            ///< and the last.
  /// In turn, each cell that hands its slot over, and the domino that this stands for.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> heirs;
};

/// Turns placements into operations. A long board may come in stretches.
class ProgramWriter {
 public:
  /// The operations for a whole cover. The width must be below 64.
  std::vector<Operation> write(const Cover& cover, const SweepOrder& order,
                               Annotations* notes = nullptr);
  /// Those for a stretch's own cells, from the frontier that the stretch before it left.
  std::vector<Operation> write(const Stretches::Stretch& stretch);

  /// The index of the entry in which no cell of the frontier is covered.
  [[nodiscard]] std::uint64_t empty_frontier() const { return empty_; }

  void save(Packet& packet) const;
  void load(PacketReader& reader);

 private:
  struct Waiting {
    Cell label;
    std::uint64_t slot;
  };

  std::vector<Waiting> frontier_;
  std::uint64_t live_ = 0;
  std::uint64_t empty_ = 0;  // for each slot, the value that means "not covered", or else its pin
};

/// Renumbers the slots so that those alive while the table is largest come lowest. The lowest
/// slots lie within a vector, where a dead one wastes lanes. After `write_half`, the slots of
/// middle cells that are each other's images become neighbours.
void favour_busy_slots(std::vector<Operation>& program, std::size_t middle_cells = 0);

}  // namespace tilecount::profile
