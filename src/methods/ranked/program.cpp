// Orders a circuit for the cache, much as a fast Fourier transform is blocked. The gates of a few
// steps fall into many small groups that share no value, one for each state of the cells that those
// steps leave alone. Each group is run as a whole, when its results are first needed.

#include "methods/ranked/program.hpp"

#include <algorithm>
#include <bit>

#include "arith/union_find.hpp"

namespace tilecount::ranked {
namespace {

constexpr std::uint32_t none = Program::no_value;

class Scheduler {
 public:
  Scheduler(const Circuit& circuit, std::vector<Program::Store> stores)
      : circuit_(circuit),
        uses_(circuit.rows + circuit.gates.size()),
        lines_(uses_.size(), none),
        group_of_(circuit.gates.size()),
        is_done_(circuit.gates.size()) {
    program_.stores = std::move(stores);
    count_uses();
    find_groups();
  }

  Program write() && {
    const Lists groups(group_of_.size(), [&](const auto& add) {
      for (std::size_t gate = 0; gate < group_of_.size(); ++gate) {
        if (uses_[circuit_.rows + gate] > 0) add(group_of_[gate], gate);
      }
    });
    for (Program::Store& store : program_.stores) {
      provide({store.sources.begin(), store.sources.end()}, groups);
      for (std::uint32_t& source : store.sources) source = source == none ? 0 : use(source);
      extend(Program::Kind::store);
    }
    program_.loads.resize(program_.loads.size() + Program::lookahead);
    return std::move(program_);
  }

 private:
  template <class Visit>
  void for_each_operand(std::size_t index, const Visit& visit) const {
    const Circuit::Gate& gate = circuit_.gates[index];
    visit(gate.first);
    if (!gate.is_product) visit(gate.second);
  }

  // States that die within the leg leave gates with no use.
  void count_uses() {
    for (const Program::Store& store : program_.stores) {
      for (const std::uint32_t source : store.sources) {
        if (source != none) ++uses_[source];
      }
    }
    for (std::size_t gate = circuit_.gates.size(); gate-- > 0;) {
      if (uses_[circuit_.rows + gate] > 0)
        for_each_operand(gate, [&](std::uint32_t value) { ++uses_[value]; });
    }
  }

  void find_groups() {
    if (circuit_.gates.empty()) return;
    constexpr std::size_t bits_in_a_group = 8;  // 256 lines fit the first level of the cache
    const std::size_t bits = std::bit_width(std::max(circuit_.rows, circuit_.results.size()));
    const std::size_t rounds = (bits + bits_in_a_group - 1) / bits_in_a_group;
    const std::size_t steps = circuit_.gates.back().step + 1;
    const auto round_of = [&](std::size_t gate) {
      return circuit_.gates[gate].step * rounds / steps;
    };
    UnionFind sets(circuit_.gates.size());
    std::vector<std::uint32_t> last_gate(uses_.size(), none);  // to make or use each value
    for (std::uint32_t gate = 0; gate < circuit_.gates.size(); ++gate) {
      if (uses_[circuit_.rows + gate] == 0) continue;
      for_each_operand(gate, [&](std::uint32_t value) {
        const std::uint32_t other = std::exchange(last_gate[value], gate);
        if (other != none && round_of(other) == round_of(gate)) sets.join(gate, other);
      });
      last_gate[circuit_.rows + gate] = gate;
    }
    for (std::size_t gate = 0; gate < group_of_.size(); ++gate)
      group_of_[gate] = static_cast<std::uint32_t>(sets.root(gate));
  }

  // Runs the groups that make these values, and then loads those that are rows.
  void provide(std::vector<std::uint32_t> values, const Lists& groups) {
    std::erase_if(values,
                  [&](std::uint32_t value) { return value == none || lines_[value] != none; });
    std::ranges::sort(values);
    for (const std::uint32_t value : values) {
      if (value >= circuit_.rows) run_group(group_of_[value - circuit_.rows], groups);
    }
    for (const std::uint32_t value : values) {
      if (value >= circuit_.rows || lines_[value] != none) continue;
      program_.loads.push_back({new_line(value), value * line_bytes});
      extend(Program::Kind::load);
    }
  }

  void run_group(std::uint32_t group, const Lists& groups) {
    if (is_done_[group]) return;
    is_done_[group] = true;
    std::vector<std::uint32_t> operands;
    for (const std::uint32_t gate : groups[group]) {
      for_each_operand(gate, [&](std::uint32_t value) {
        if (value < circuit_.rows + group) operands.push_back(value);
      });
    }
    provide(std::move(operands), groups);
    for (const std::uint32_t index : groups[group]) {
      const Circuit::Gate& gate = circuit_.gates[index];
      const std::uint32_t first = use(gate.first);
      const std::uint32_t second = gate.is_product ? gate.second : use(gate.second);
      program_.operations.push_back({new_line(circuit_.rows + index), first, second});
      extend(gate.is_product ? Program::Kind::multiply : Program::Kind::add);
    }
  }

  std::uint32_t use(std::uint32_t value) {
    if (--uses_[value] == 0) free_lines_.push_back(lines_[value]);
    return lines_[value];
  }

  // The one that was freed last is the likeliest to be in the cache.
  std::uint32_t new_line(std::size_t value) {
    if (free_lines_.empty())
      return lines_[value] =
                 std::exchange(program_.scratch_bytes, program_.scratch_bytes + line_bytes);
    lines_[value] = free_lines_.back();
    free_lines_.pop_back();
    return lines_[value];
  }

  void extend(Program::Kind kind) {
    if (program_.runs.empty() || program_.runs.back().kind != kind)
      program_.runs.push_back({kind, 0});
    ++program_.runs.back().count;
  }

  const Circuit& circuit_;
  std::vector<std::uint32_t> uses_;      // still to come, for each value
  std::vector<std::uint32_t> lines_;     // for each value that has been made
  std::vector<std::uint32_t> group_of_;  // for each gate, the first one in its group
  std::vector<bool> is_done_;
  std::vector<std::uint32_t> free_lines_;
  Program program_;
};

}  // namespace

Program schedule(const Circuit& circuit, std::vector<Program::Store> stores) {
  return Scheduler(circuit, std::move(stores)).write();
}

}  // namespace tilecount::ranked
