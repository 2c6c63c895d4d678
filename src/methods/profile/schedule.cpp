// Cache blocking, as for a Walsh transform but for any sequence of operations. Going through the
// program, a pass takes each operation whose slots still fit its block and which commutes with all
// that it has left behind. On a board that gathers a triangle or diamond of cells over several
// rows.

#include "methods/profile/schedule.hpp"

#include <bit>
#include <deque>

#include "arith/bits.hpp"

namespace tilecount::profile {
namespace {

using Kind = Operation::Kind;

double vectors_in(std::uint64_t free) {
  return static_cast<double>(std::uint64_t{1} << std::popcount(free));
}

void sign(Schedule& schedule, const Operation& operation) {
  schedule.signature =
      stirred(schedule.signature,
              {static_cast<std::uint64_t>(operation.kind) << 60 | operation.mask, operation.from});
  if (operation.weight != 0) schedule.signature = stirred(schedule.signature, {operation.weight});
}

Schedule to_steps(std::span<const Operation> program, const Geometry& geometry, Subcube& subcube) {
  const std::uint64_t lanes = low_bits(geometry.lane_bits);
  Schedule result;
  for (const Operation& operation : program) {
    sign(result, operation);
    apply(operation, subcube);
    if (operation.kind == Kind::close) continue;
    const std::uint64_t from = subcube.pins | operation.from;
    const std::uint64_t to = operation.kind == Kind::scale ? from : from ^ operation.mask;
    result.steps.push_back(
        {static_cast<std::uint16_t>(subcube.live & ~operation.mask & ~lanes),
         static_cast<std::uint16_t>(from & ~lanes), static_cast<std::uint16_t>(to & ~lanes),
         static_cast<std::uint8_t>(operation.mask & lanes),
         static_cast<std::uint8_t>(to & operation.mask & lanes), operation.kind, operation.weight});
    result.cost += vectors_in(result.steps.back().free);
  }
  return result;
}

/// What a pass has left behind. Additions commute unless they move a slot in opposite directions.
class Skipped {
 public:
  [[nodiscard]] bool forbids(const Operation& operation) const {
    // Opening early, or running ahead of a closing, would double the cost of other operations.
    if (operation.kind == Kind::open) return (raised_ | lowered_) != 0;
    if (operation.kind != Kind::add) return (operation.mask & (raised_ | lowered_)) != 0;
    return ((operation.from & raised_) | (operation.mask & ~operation.from & lowered_)) != 0;
  }

  [[nodiscard]] bool forbids_all(std::uint64_t slots) const {
    return (slots & ~(raised_ & lowered_)) == 0;
  }

  void note(const Operation& operation) {
    const bool adds = operation.kind == Kind::add;
    raised_ |= adds ? operation.mask & ~operation.from : operation.mask;
    lowered_ |= adds ? operation.from : operation.mask;
  }

 private:
  std::uint64_t raised_ = 0;
  std::uint64_t lowered_ = 0;
};

// Moves the operations of the next pass out of `pending`, and adds their slots to `slots`.
std::vector<Operation> take_pass(std::deque<Operation>& pending, unsigned block_bits,
                                 std::uint64_t& slots) {
  constexpr std::size_t most_skipped = 1000;
  constexpr std::size_t most_taken = 4000;  // keeps a pass short enough to be interrupted
  std::vector<Operation> taken;
  std::vector<Operation> left;
  Skipped skipped;
  while (!pending.empty() && left.size() < most_skipped && taken.size() < most_taken) {
    const Operation operation = pending.front();
    pending.pop_front();
    const auto needed = static_cast<unsigned>(std::popcount(slots | operation.mask));
    if (needed <= block_bits && !skipped.forbids(operation)) {
      slots |= operation.mask;
      taken.push_back(operation);
      continue;
    }
    left.push_back(operation);
    skipped.note(operation);
    if (operation.kind == Kind::close || skipped.forbids_all(slots)) break;
  }
  pending.insert(pending.begin(), left.begin(), left.end());
  return taken;
}

Transfer transfer_of(const Subcube& subcube, std::uint64_t slots, std::uint64_t lanes) {
  const Subcube table{subcube.live & slots & ~lanes, subcube.pins & slots & ~lanes};
  return {table, {gather_bits(table.live, slots), gather_bits(table.pins, slots)}};
}

}  // namespace

double Pass::cost() const { return work.cost * vectors_in(blocks.live); }

std::uint64_t Pass::touched() const {
  const Subcube both = load.table | store.table;
  return both.live | both.pins;
}

Pass Pass::within(std::uint64_t bits) const {
  Pass inner = *this;
  for (Subcube* subcube : {&inner.blocks, &inner.load.table, &inner.store.table})
    *subcube = {gather_bits(subcube->live, bits), gather_bits(subcube->pins, bits)};
  return inner;
}

void apply(const Operation& operation, Subcube& subcube) {
  if (operation.kind == Kind::open) {
    subcube = {subcube.live | operation.mask, subcube.pins & ~operation.mask};
  } else if (operation.kind == Kind::close) {
    subcube = {subcube.live & ~operation.mask, subcube.pins | operation.from};
  }
}

Schedule schedule(std::span<const Operation> program, unsigned width, const Geometry& geometry,
                  Subcube& subcube) {
  if (width <= geometry.small_block_bits()) return to_steps(program, geometry, subcube);
  const unsigned block_bits = width > geometry.large_block_bits() ? geometry.large_block_bits()
                                                                  : geometry.small_block_bits();
  const std::uint64_t lanes = low_bits(geometry.lane_bits);
  Schedule result;
  for (std::deque<Operation> pending(program.begin(), program.end()); !pending.empty();) {
    // The lowest slots are in every block, so that it is copied in whole cache lines, or runs of
    // them.
    std::uint64_t slots = low_bits(block_bits - most_operation_slots);
    std::vector<Operation> taken = take_pass(pending, block_bits, slots);
    while (static_cast<unsigned>(std::popcount(slots)) < block_bits &&
           (subcube.live & ~slots) != 0) {
      slots |= lowest_bit(subcube.live & ~slots);
    }
    Pass pass{
        {subcube.live & ~slots, subcube.pins & ~slots}, transfer_of(subcube, slots, lanes), {}, {}};
    Subcube block{gather_bits(subcube.live, slots), gather_bits(subcube.pins, slots)};
    result.signature = stirred(result.signature, {taken.size()});
    for (Operation& operation : taken) {
      sign(result, operation);
      apply(operation, subcube);
      operation.mask = gather_bits(operation.mask, slots);
      operation.from = gather_bits(operation.from, slots);
    }
    pass.store = transfer_of(subcube, slots, lanes);
    pass.work = schedule(taken, block_bits, geometry, block);
    pass.work.cost += vectors_in(pass.load.table.live) + vectors_in(pass.store.table.live);
    result.cost += pass.cost();
    result.passes.push_back(std::move(pass));
  }
  return result;
}

}  // namespace tilecount::profile
