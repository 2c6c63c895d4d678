// Read the table as a polynomial with a variable x for each frontier cell, where x^2 = 0. Offering
// a placement multiplies by 1 + the product of its variables, which can be done in place. A cell
// leaves the frontier by keeping the terms in which it is covered. If its last placement is a
// domino that reaches a new cell, then the new cell is covered just where the old one was not: it
// takes over the slot with 0 and 1 swapped, at no cost but that of the domino's weight.

#include "methods/profile/program.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <optional>

#include "runtime/costs.hpp"

namespace tilecount::profile {
namespace {

// The new cell, latest in the order, that only a domino among these placements reaches.
template <class Sink>
std::optional<std::pair<std::uint32_t, std::uint32_t>> find_heir(
    const Cover& cover, std::span<const std::uint32_t> placements, std::uint32_t cell,
    const std::vector<std::uint32_t>& positions, const Sink& sink) {
  std::optional<std::pair<std::uint32_t, std::uint32_t>> heir;
  for (const std::uint32_t placement : placements) {
    const auto cells = cover.cells_of(cover.placements[placement]);
    if (cells.size() != 2) continue;
    const std::uint32_t other = cells[0] == cell ? cells[1] : cells[0];
    if (sink.is_live(other) || (heir && positions[other] < positions[heir->second])) continue;
    const auto reaching = std::ranges::count_if(placements, [&](std::uint32_t rival) {
      return std::ranges::count(cover.cells_of(cover.placements[rival]), other) > 0;
    });
    if (reaching == 1) heir = {placement, other};
  }
  return heir;
}

template <class Sink>
void walk(const Cover& cover, const SweepOrder& order, std::size_t count, Sink& sink) {
  const std::vector<std::uint32_t> positions = order.positions();
  const Lists starting = placements_by_first_cell(cover, positions);
  for (const std::uint32_t cell : std::span(order.cells).first(count)) {
    if (!sink.is_live(cell)) sink.open(cell);
    const auto heir = find_heir(cover, starting[cell], cell, positions, sink);
    for (const std::uint32_t placement : starting[cell]) {
      if (heir && placement == heir->first) continue;
      const auto cells = cover.cells_of(cover.placements[placement]);
      for (const std::uint32_t other : cells) {
        if (!sink.is_live(other)) sink.open(other);
      }
      sink.add(placement, cells);
    }
    if (heir) {
      sink.hand_over(cell, heir->second, heir->first);
    } else {
      sink.close(cell);
    }
  }
}

template <class Sink>
void walk_half(const Cover& cover, const SweepOrder& order, const Halves& halves, Sink& sink) {
  walk(cover, order, halves.outer_cells, sink);
  const auto middle = std::span(order.cells).subspan(halves.outer_cells, halves.middle_cells);
  for (const std::uint32_t cell : middle) {
    if (!sink.is_live(cell)) sink.open(cell);
  }
  for (const std::uint32_t placement : halves.inner) {
    sink.add(placement, cover.cells_of(cover.placements[placement]));
  }
  for (const std::uint32_t cell : middle) sink.close(cell);
}

struct CostSink {
  const Cover& cover;
  std::vector<bool> reached;
  int width = 0;
  SweepCost cost = {};

  [[nodiscard]] bool is_live(std::uint32_t cell) const { return reached[cell]; }
  void open(std::uint32_t cell) {
    reached[cell] = true;
    charge(width++);
    cost.width = std::max(cost.width, static_cast<unsigned>(width));
  }
  // A large tile touches fewer entries, but wastes lanes and forces more passes.
  void add(std::uint32_t placement, std::span<const std::uint32_t> cells) {
    charge(width - std::min(static_cast<int>(cells.size()), 2), cover.weight_index(placement));
  }
  void hand_over(std::uint32_t, std::uint32_t heir, std::uint32_t placement) {
    reached[heir] = true;
    if (cover.weight_index(placement) != 0) charge(width - 1, cover.weight_index(placement));
  }
  void close(std::uint32_t) { --width; }
  void charge(int bits, std::uint32_t weight = 0) {
    cost.additions +=
        std::ldexp(cover.weights[weight].is_plain() ? 1 : cost::dense_product, std::min(bits, 900));
    ++cost.operations;
  }
};

struct OperationSink {
  const Cover& cover;
  std::vector<std::uint64_t> slot;
  std::uint64_t& live;
  std::uint64_t& empty;
  Annotations* notes;
  std::vector<Operation> program = {};

  [[nodiscard]] bool is_live(std::uint32_t cell) const { return slot[cell] != 0; }
  void open(std::uint32_t cell) {
    slot[cell] = std::uint64_t{1} << std::countr_one(live);
    live |= slot[cell];
    program.push_back({Operation::Kind::open, slot[cell], empty & slot[cell]});
    if (notes != nullptr) notes->born[cell] = program.size();
  }
  void add(std::uint32_t placement, std::span<const std::uint32_t> cells) {
    std::uint64_t mask = 0;
    for (const std::uint32_t cell : cells) mask |= slot[cell];
    program.push_back({Operation::Kind::add, mask, empty & mask, cover.weight_index(placement)});
    if (notes != nullptr) notes->placement_at.resize(program.size(), placement);
  }
  void hand_over(std::uint32_t cell, std::uint32_t heir, std::uint32_t placement) {
    if (notes != nullptr) notes->dies[cell] = program.size();
    if (const std::uint32_t weight = cover.weight_index(placement))
      program.push_back({Operation::Kind::scale, slot[cell], empty & slot[cell], weight});
    empty ^= slot[heir] = std::exchange(slot[cell], 0);
    if (notes == nullptr) return;
    notes->born[heir] = program.size();
    notes->heirs.emplace_back(cell, placement);
  }
  void close(std::uint32_t cell) {
    const std::uint64_t bit = std::exchange(slot[cell], 0);
    if (notes != nullptr) notes->dies[cell] = program.size();
    live ^= bit;
    empty ^= bit;
    program.push_back({Operation::Kind::close, bit, empty & bit});
  }
};

}  // namespace

SweepCost measure_sweep(const Cover& cover, const SweepOrder& order) {
  CostSink sink{cover, std::vector<bool>(cover.cells)};
  walk(cover, order, order.cells.size(), sink);
  return sink.cost;
}

SweepCost measure_half(const Cover& cover, const SweepOrder& order, const Halves& halves) {
  CostSink sink{cover, std::vector<bool>(cover.cells)};
  walk_half(cover, order, halves, sink);
  // Half of the entries take a product, which is as dear as a vector of additions.
  constexpr int bits_of_a_product = 3;
  sink.charge(static_cast<int>(halves.middle_cells) + bits_of_a_product);
  return sink.cost;
}

std::vector<Operation> write_half(const Cover& cover, const SweepOrder& order,
                                  const Halves& halves) {
  std::uint64_t live = 0;
  std::uint64_t empty = 0;
  OperationSink sink{cover, std::vector<std::uint64_t>(cover.cells), live, empty, nullptr};
  walk_half(cover, order, halves, sink);
  return std::move(sink.program);
}

std::vector<Operation> ProgramWriter::write(const Cover& cover, const SweepOrder& order,
                                            Annotations* notes) {
  if (notes != nullptr) notes->born = notes->dies = std::vector<std::size_t>(cover.cells);
  OperationSink sink{cover, std::vector<std::uint64_t>(cover.cells), live_, empty_, notes};
  walk(cover, order, cover.cells, sink);
  return std::move(sink.program);
}

std::vector<Operation> ProgramWriter::write(const Stretches::Stretch& stretch) {
  const std::vector<Cell>& labels = stretch.labels;
  OperationSink sink{stretch.cover, std::vector<std::uint64_t>(labels.size()), live_, empty_,
                     nullptr};
  for (const auto& [label, slot] : std::exchange(frontier_, {})) {
    const auto found = std::ranges::lower_bound(labels, label);
    sink.slot[static_cast<std::size_t>(found - labels.begin())] = slot;
  }
  walk(stretch.cover, stretch.order, stretch.own_cells, sink);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (sink.slot[i] != 0) frontier_.push_back({labels[i] - stretch.advance, sink.slot[i]});
  }
  return std::move(sink.program);
}

void ProgramWriter::save(Packet& packet) const {
  packet.add(live_).add(empty_).add(frontier_.size());
  for (const auto& [cell, slot] : frontier_) {
    packet.add_signed(cell.row).add_signed(cell.column).add_signed(cell.layer).add(slot);
  }
}

void ProgramWriter::load(PacketReader& reader) {
  live_ = reader.word();
  empty_ = reader.word();
  frontier_.clear();
  for (std::uint64_t left = reader.word(); left > 0; --left) {
    const Cell cell{reader.signed_word(), reader.signed_word(), reader.signed_word()};
    frontier_.push_back({cell, reader.word()});
  }
}

void favour_busy_slots(std::vector<Operation>& program, std::size_t middle_cells) {
  std::array<double, 64> work_while_alive{};
  std::array<double, 64> work_at_opening{};
  double work = 0;
  int width = 0;
  for (const Operation& operation : program) {
    const auto slot = static_cast<std::size_t>(std::countr_zero(operation.mask));
    work += std::ldexp(1.0, width);
    if (operation.kind == Operation::Kind::open) {
      ++width;
      work_at_opening[slot] = work;
    } else if (operation.kind == Operation::Kind::close) {
      --width;
      work_while_alive[slot] += work - work_at_opening[slot] + 1;
    }
  }
  std::array<int, 64> slots{};
  std::iota(slots.begin(), slots.end(), 0);
  std::array<int, 64> partner = slots;
  const std::span closings = std::span(program).last(middle_cells);
  for (std::size_t i = 0; i < middle_cells; ++i) {
    partner[static_cast<std::size_t>(std::countr_zero(closings[i].mask))] =
        std::countr_zero(closings[middle_cells - 1 - i].mask);
  }
  std::ranges::stable_sort(slots, {}, [&](int slot) {
    const int other = partner[static_cast<std::size_t>(slot)];
    return std::pair(-std::min(work_while_alive[static_cast<std::size_t>(slot)],
                               work_while_alive[static_cast<std::size_t>(other)]),
                     std::min(slot, other));
  });
  std::array<std::uint64_t, 64> new_bit{};
  for (std::size_t i = 0; i < slots.size(); ++i) {
    new_bit[static_cast<std::size_t>(slots[i])] = std::uint64_t{1} << i;
  }
  const auto renumbered = [&](std::uint64_t bits) {
    std::uint64_t result = 0;
    for (; bits != 0; bits &= bits - 1) {
      result |= new_bit[static_cast<std::size_t>(std::countr_zero(bits))];
    }
    return result;
  };
  for (Operation& operation : program) {
    operation.mask = renumbered(operation.mask);
    operation.from = renumbered(operation.from);
  }
}

}  // namespace tilecount::profile
