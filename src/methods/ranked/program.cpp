// Orders a circuit for the caches, much as a fast Fourier transform is blocked. Its steps go in a
// few rounds. The gates of one round fall into many small groups that share no value, one for each
// state of the cells that the round leaves alone. All rounds but the last fall into larger clusters
// in the same way, and are run one cluster at a time; a group of the last is run when a store needs
// it.
//
// A group's inputs are copied to a frame of its own, so like groups share their code.

#include "methods/ranked/program.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "arith/union_find.hpp"

namespace tilecount::ranked {
namespace {

using Code = std::vector<Program::Operation>;

constexpr std::uint32_t none = Program::no_value;

// A gate takes up to three lines, whose offsets in their frame must fit an operation.
constexpr std::size_t most_gates_at_once = 0xFFFF / Program::line_words / 3;

/// Hands out parts of the scratch memory. That freed last is the likeliest to be in the cache.
struct Allotter {
  std::uint32_t end = 0;
  std::map<std::uint32_t, std::vector<std::uint32_t>> freed = {};  ///< By their size.

  std::uint32_t take(std::uint32_t size = Program::line_words) {
    std::vector<std::uint32_t>& alike = freed[size];
    if (alike.empty()) return std::exchange(end, end + size);
    const std::uint32_t start = alike.back();
    alike.pop_back();
    return start;
  }
};

struct Frame {
  std::uint32_t start;
  std::uint32_t size;
  std::size_t uses = 0;  ///< Of its results, still to come.
};

class Scheduler {
 public:
  Scheduler(const Circuit& circuit, std::span<const std::uint32_t> row_numbers,
            std::vector<Program::Store> stores)
      : circuit_(circuit),
        row_numbers_(row_numbers),
        uses_(circuit.rows + circuit.gates.size()),
        frame_of_(uses_.size(), none),
        line_of_(uses_.size()),
        line_here_(uses_.size()),
        uses_here_(uses_.size()) {
    program_.stores = std::move(stores);
    count_uses();
  }

  Program write() && {
    constexpr std::size_t bits_in_a_group = 7;  // so many lines fit the first level of the cache
    const std::size_t bits = std::bit_width(std::max(circuit_.rows, circuit_.results.size()) - 1);
    const std::size_t rounds =
        std::max<std::size_t>((bits + bits_in_a_group - 1) / bits_in_a_group, 1);
    const auto round_of = [&](std::size_t gate) {
      return circuit_.gates[gate].step * rounds / (circuit_.gates.back().step + 1);
    };
    const auto is_late = [&](std::size_t gate) { return round_of(gate) + 1 == rounds; };
    const std::vector<std::uint32_t> group_of = groups_of(round_of);
    const Lists groups = members_of(group_of);
    const Lists clusters = members_of(groups_of(is_late));
    for (std::size_t first = 0; first < group_of.size() && !is_late(first); ++first) {
      for (const std::uint32_t gate : clusters[first]) run_group(groups[gate]);
    }
    for (Program::Store& store : program_.stores) {
      for (const std::uint32_t value : store.sources) {
        if (value != none && is_still_to_be_made(value))
          run_group(groups[group_of[value - circuit_.rows]]);
      }
      write_store(store);
    }
    program_.scratch_words = scratch_.end;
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

  // For each gate, the first one that it is tied to by values that are shared within a round.
  [[nodiscard]] std::vector<std::uint32_t> groups_of(
      const std::function<std::size_t(std::size_t)>& round_of) const {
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
    std::vector<std::uint32_t> firsts(circuit_.gates.size());
    for (std::size_t gate = 0; gate < firsts.size(); ++gate)
      firsts[gate] = static_cast<std::uint32_t>(sets.root(gate));
    return firsts;
  }

  [[nodiscard]] Lists members_of(const std::vector<std::uint32_t>& firsts) const {
    return {firsts.size(), [&](const auto& add) {
              for (std::size_t gate = 0; gate < firsts.size(); ++gate) {
                if (uses_[circuit_.rows + gate] > 0) add(firsts[gate], gate);
              }
            }};
  }

  void run_group(std::span<const std::uint32_t> gates) {
    for (std::size_t done = 0; done < gates.size(); done += most_gates_at_once)
      run_gates(gates.subspan(done, std::min(gates.size() - done, most_gates_at_once)));
  }

  void write_store(Program::Store& store) {
    const auto values = store.sources;
    for (std::uint32_t& source : store.sources) {
      if (source != none && frame_of_[source] == none) load_alone(source);
      source = source == none ? 0 : line_of_[source];
    }
    extend(Program::Kind::store);
    for (const std::uint32_t value : values) {
      if (value != none) use_up(value);
    }
  }

  void run_gates(std::span<const std::uint32_t> gates) {
    Allotter lines;
    std::vector<std::uint32_t> inputs;
    for (const std::uint32_t gate : gates) {
      for_each_operand(gate, [&](std::uint32_t value) {
        if (uses_here_[value]++ > 0 || is_still_to_be_made(value)) return;
        inputs.push_back(value);
        line_here_[value] = lines.take();
      });
    }
    std::vector<std::uint32_t> used_inputs;
    const auto use = [&](std::uint32_t value) {
      const bool is_input = !is_still_to_be_made(value);
      is_input ? used_inputs.push_back(value) : void(--uses_[value]);
      if (--uses_here_[value] == 0 && (is_input || uses_[value] == 0))
        lines.freed[Program::line_words].push_back(line_here_[value]);
      return static_cast<std::uint16_t>(line_here_[value]);
    };
    std::vector<std::pair<Program::Kind, Code>> codes;
    for (const std::uint32_t index : gates) {
      const Circuit::Gate& gate = circuit_.gates[index];
      const auto kind = gate.is_product ? Program::Kind::multiply : Program::Kind::add;
      if (codes.empty() || codes.back().first != kind) codes.emplace_back(kind, Code());
      const std::uint16_t first = use(gate.first);
      const auto second =
          static_cast<std::uint16_t>(gate.is_product ? gate.second : use(gate.second));
      const std::uint32_t target = line_here_[circuit_.rows + index] = lines.take();
      codes.back().second.push_back({static_cast<std::uint16_t>(target), first, second});
    }

    const std::uint32_t start =
        frames_.emplace_back(Frame{scratch_.take(lines.end), lines.end}).start;
    std::ranges::sort(inputs);
    for (const std::uint32_t value : inputs) fetch(value, start + line_here_[value]);
    for (const std::uint32_t value : used_inputs) use_up(value);
    for (const auto& [kind, code] : codes) run_code(kind, code, start);
    for (const std::uint32_t gate : gates)
      keep(circuit_.rows + gate, start + line_here_[circuit_.rows + gate]);
  }

  [[nodiscard]] bool is_still_to_be_made(std::uint32_t value) const {
    return value >= circuit_.rows && frame_of_[value] == none;
  }

  // A row that goes to a store as it is.
  void load_alone(std::uint32_t value) {
    fetch(value, frames_.emplace_back(Frame{scratch_.take(), Program::line_words}).start);
    keep(value, frames_.back().start);
  }

  // In the last frame.
  void keep(std::size_t value, std::uint32_t line) {
    frame_of_[value] = static_cast<std::uint32_t>(frames_.size() - 1);
    line_of_[value] = line;
    frames_.back().uses += uses_[value];
  }

  void use_up(std::uint32_t value) {
    --uses_[value];
    if (frame_of_[value] == none) return;
    Frame& frame = frames_[frame_of_[value]];
    if (--frame.uses == 0) scratch_.freed[frame.size].push_back(frame.start);
  }

  void fetch(std::uint32_t value, std::uint32_t line) {
    const bool is_in_table = frame_of_[value] == none;
    (is_in_table ? program_.loads : program_.copies)
        .push_back({line, is_in_table ? row_numbers_[value] : line_of_[value]});
    extend(is_in_table ? Program::Kind::load : Program::Kind::copy);
  }

  void run_code(Program::Kind kind, const Code& code, std::uint32_t frame) {
    const auto [known, is_new] = code_starts_.try_emplace(code, program_.operations.size());
    if (is_new) program_.operations.insert(program_.operations.end(), code.begin(), code.end());
    program_.runs.push_back({kind, static_cast<std::uint32_t>(code.size()), known->second, frame});
    program_.operations_made += code.size();
  }

  void extend(Program::Kind kind) {
    if (program_.runs.empty() || program_.runs.back().kind != kind)
      program_.runs.push_back({kind, 0});
    ++program_.runs.back().count;
  }

  const Circuit& circuit_;
  std::span<const std::uint32_t> row_numbers_;
  // For each value.
  std::vector<std::uint32_t> uses_;  // still to come
  std::vector<std::uint32_t> frame_of_;
  std::vector<std::uint32_t> line_of_;
  std::vector<std::uint32_t> line_here_;  // in the frame of the gates in hand
  std::vector<std::uint32_t> uses_here_;  // by those gates

  Allotter scratch_{Program::line_words};  // the first line holds zeros
  std::vector<Frame> frames_;
  std::map<Code, std::uint32_t> code_starts_;
  Program program_;
};

}  // namespace

Program schedule(const Circuit& circuit, std::span<const std::uint32_t> row_numbers,
                 std::vector<Program::Store> stores) {
  return Scheduler(circuit, row_numbers, std::move(stores)).write();
}

}  // namespace tilecount::ranked
