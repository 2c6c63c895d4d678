// Frontier-based search (Knuth's Simpath; Kawahara, Inoue, Iwashita and Minato, 2017). Of the edges
// taken so far, only what they do to the frontier matters.
//
// Paths and loops: a cell is bare, full, or a loose end, which knows its mate at the other end of
// its piece of line. Once both ends of a path are known, they are taken to be joined, so that the
// path is finished as a loop is. Trees and forests: each cell knows the one of its part that leaves
// last, so a part is finished when a cell leaves that knows no other.

#include "methods/mates/machine.hpp"

#include "runtime/fail.hpp"

namespace tilecount::mates {
namespace {

// What a slot holds. From `first_link` on, it names another slot.
constexpr Word bare = 0;
constexpr Word full = 1;      // in a forest: the last of a part that has an edge
constexpr Word anchored = 2;  // a loose end that leads to an end of the path; any, for cycles
constexpr Word first_link = 3;

// The stage is the number of the path's ends that are known, or one of these.
constexpr Word may_close = 2;
constexpr Word finished = 3;

}  // namespace

/// A key in the course of a step. Each move returns whether it is allowed.
class LineMachine::State {
 public:
  State(const LineMachine& machine, std::size_t step, Word* key)
      : machine_(machine),
        cells_(machine.cells_in(step)),
        key_(key),
        gone_(machine.turns_before_[step]) {}

  bool take(std::span<const std::uint32_t> edges) {
    return std::ranges::all_of(edges, [&](std::uint32_t edge) {
      const auto [one, other] = ends_of(*machine_.graph_, edge);
      return machine_.branches_ ? merge_parts(slot(one), slot(other))
                                : join_lines(slot(one), slot(other));
    });
  }

  bool leave(std::size_t count) {
    return std::ranges::all_of(cells_.first(count), [&](std::uint32_t cell) {
      const Word code = get(slot(cell));
      set(slot(cell), bare);
      ++gone_;
      if (code == bare && machine_.is_spanning_ && machine_.kind_ != Lines::Kind::tree)
        return false;
      return machine_.branches_ ? leave_part(code) : leave_line(cell, code);
    });
  }

  // No line can pass through a bare cell with one edge to go, so it might as well be full.
  bool give_up(std::span<const std::uint32_t> cornered) {
    return std::ranges::all_of(cornered, [&](std::uint32_t cell) {
      if (get(slot(cell)) != bare || may_be_an_end(cell)) return true;
      set(slot(cell), full);
      ++gaps;
      return !machine_.is_spanning_;
    });
  }

  [[nodiscard]] bool may_end() const {
    return (machine_.kind_ != Lines::Kind::path && machine_.kind_ != Lines::Kind::cycle) ||
           stage() == finished;
  }

  std::uint32_t gaps = 0;

 private:
  [[nodiscard]] Slot slot(std::uint32_t cell) const { return machine_.slots_[cell]; }
  [[nodiscard]] Word get(Word slot) const { return machine_.fields_[slot].get(key_); }
  void set(Word slot, Word code) { machine_.fields_[slot].set(key_, code); }
  [[nodiscard]] Word stage() const { return machine_.stage_.get(key_); }

  [[nodiscard]] bool may_be_an_end(std::uint32_t cell) const {
    const auto is_to_come = [&](std::uint32_t end) {
      return end != cell && machine_.turns_[end] >= gone_;
    };
    return stage() + static_cast<Word>(std::ranges::count_if(machine_.ends_, is_to_come)) <
           may_close;
  }

  // Takes what the two ends of a line would hold of each other.
  void pair(Word one, Word other) {
    if (one != anchored) set(one - first_link, other);
    if (other != anchored) set(other - first_link, one);
  }

  bool join_lines(Slot a, Slot b) {
    const Word at_a = get(a);
    const Word at_b = get(b);
    if (at_a == full || at_b == full || stage() == finished) return false;
    set(a, at_a == bare ? anchored : full);
    set(b, at_b == bare ? anchored : full);
    if (machine_.kind_ == Lines::Kind::cycles) return true;
    if (at_a == first_link + b) return stage() == may_close && finish();
    pair(at_a == bare ? first_link + a : at_a, at_b == bare ? first_link + b : at_b);
    return true;
  }

  bool finish() {
    machine_.stage_.set(key_, finished);
    gaps += machine_.kind_ == Lines::Kind::path ? 1 : 0;
    return std::ranges::all_of(cells_, [&](std::uint32_t cell) { return get(slot(cell)) <= full; });
  }

  bool leave_line(std::uint32_t cell, Word code) {
    gaps += code == bare ? 1 : 0;
    const auto ends_here = std::ranges::count(machine_.ends_, cell);
    if (code <= full) return ends_here == 0;
    if (ends_here > 1 || !may_be_an_end(cell)) return false;
    const Word known = stage();
    machine_.stage_.set(key_, known + 1);
    if (code == anchored) return finish();
    const auto first_end =
        std::ranges::find(cells_, anchored, [&](auto c) { return get(slot(c)); });
    pair(code, known == 0 ? anchored : first_link + slot(*first_end));
    return true;
  }

  [[nodiscard]] Word root_of(Word slot) const {
    const Word code = get(slot);
    return code >= first_link ? code - first_link : slot;
  }

  bool merge_parts(Slot a, Slot b) {
    const std::array roots{root_of(a), root_of(b)};
    if (roots[0] == roots[1]) return false;
    const bool minds_bare = machine_.is_spanning_ && machine_.kind_ == Lines::Kind::forest;
    Word code = minds_bare ? full : bare;
    for (std::size_t left = cells_.size(); left > 0; --left) {
      const Slot member = slot(cells_[left - 1]);
      const Word root = root_of(member);
      if (root != roots[0] && root != roots[1]) continue;
      set(member, code);
      if (code < first_link) code = first_link + member;
    }
    return true;
  }

  bool leave_part(Word code) {
    if (code >= first_link) return true;
    ++gaps;
    return machine_.kind_ == Lines::Kind::forest || gone_ == machine_.turns_.size();
  }

  const LineMachine& machine_;
  std::span<const std::uint32_t> cells_;
  Word* key_;
  std::size_t gone_;  // the cells that have left the frontier
};

LineMachine::LineMachine(const LineInstance& lines, std::shared_ptr<const Cover> graph,
                         Schedule schedule, Budget& budget)
    : kind_(lines.kind),
      branches_(lines.branches()),
      is_spanning_(lines.is_spanning),
      gap_(lines.gap()),
      graph_(std::move(graph)),
      schedule_(std::move(schedule)),
      booking_(budget),
      cornered_(schedule_.steps.size(),
                [&](const auto& add) {
                  for (std::size_t cell = 0; cell < graph_->cells && !branches_; ++cell) {
                    const std::uint32_t step = schedule_.steps_before_last[cell];
                    if (step < schedule_.last_steps[cell]) add(step, cell);
                  }
                }),
      ends_(lines.ends()),
      turns_(graph_->cells),
      slots_(graph_->cells) {
  assign_slots();
  stage_ = Field::append(key_bits_, finished);
  const Word most = kind_ == Lines::Kind::cycles ? anchored : first_link + fields_.size() - 1;
  for (Field& field : fields_) field = Field::append(key_bits_, most);
  for (std::uint32_t step = 0; step < schedule_.steps.size(); ++step) {
    for (std::uint16_t choices = 0; choices >> schedule_.steps[step].choices == 0; ++choices) {
      for (std::uint32_t gaps = 0; gaps < labels_per_choice(step); ++gaps)
        labels_.push_back({step, choices, static_cast<std::uint16_t>(gaps)});
    }
    first_labels_.push_back(static_cast<std::uint32_t>(labels_.size()));
  }
}

void LineMachine::assign_slots() {
  const std::vector<std::uint32_t>& last_steps = schedule_.last_steps;
  constexpr std::size_t bytes_per_step = 400;  // mostly its labels
  booking_.set(schedule_.steps.size() * (bytes_per_step + 8 * std::size_t{schedule_.width}));
  std::vector<std::uint32_t> cells = schedule_.cells;
  std::ranges::stable_sort(cells, {}, [&](std::uint32_t cell) { return last_steps[cell]; });
  for (std::uint32_t turn = 0; turn < cells.size(); ++turn) turns_[cells[turn]] = turn;
  const Lists arrivals(schedule_.steps.size(), [&](const auto& add) {
    for (const std::uint32_t cell : cells) add(schedule_.first_steps[cell], cell);
  });
  std::vector<std::uint32_t> frontier;
  std::vector<Slot> free;
  for (std::size_t step = 0; step < schedule_.steps.size(); ++step) {
    for (const std::uint32_t cell : arrivals[step]) {
      if (free.empty()) {
        free.push_back(static_cast<Slot>(fields_.size()));
        fields_.emplace_back();
      }
      slots_[cell] = free.back();
      free.pop_back();
      frontier.push_back(cell);
    }
    std::ranges::sort(frontier, {}, [&](std::uint32_t cell) { return turns_[cell]; });
    turns_before_.push_back(turns_before_.back() + static_cast<std::uint32_t>(frontier.size()) -
                            schedule_.steps[step].width);
    frontiers_.insert(frontiers_.end(), frontier.begin(), frontier.end());
    frontier_starts_.push_back(frontiers_.size());
    for (const std::uint32_t cell : cells_in(step).first(leaving(step)))
      free.push_back(slots_[cell]);
    std::erase_if(frontier, [&](std::uint32_t cell) { return last_steps[cell] == step; });
  }
}

std::vector<Word> LineMachine::start() const {
  std::vector<Word> key(words_for(key_bits_));
  stage_.set(key.data(), kind_ == Lines::Kind::path ? 0 : may_close);
  return key;
}

void LineMachine::expand(std::size_t step, const Word* key, std::size_t words,
                         Successors& successors) const {
  const Schedule::Step& own = schedule_.steps[step];
  const auto gone = static_cast<std::uint32_t>(leaving(step));
  for (std::uint32_t choices = 0; choices >> own.choices == 0; ++choices) {
    State state(
        *this, step,
        successors.add(key, words, first_labels_[step] + choices * labels_per_choice(step)));
    bool is_allowed = true;
    for (std::uint32_t i = 0; i < own.choices && is_allowed; ++i)
      is_allowed = (choices >> i & 1) == 0 || state.take(schedule_.edges_of(own.first_choice + i));
    if (is_allowed && state.leave(gone) && state.give_up(cornered_[step]) &&
        (step + 1 < steps() || state.may_end())) {
      successors.labels.back() += state.gaps;
    } else {
      successors.labels.pop_back();
    }
  }
}

void LineMachine::shift(Word* key, std::size_t from_step, std::size_t to_step) const {
  const auto before = [&](std::size_t step) {
    return cells_in(step - 1).subspan(leaving(step - 1));
  };
  const std::span<const std::uint32_t> from = before(from_step);
  const std::span<const std::uint32_t> to = before(to_step);
  if (from.size() != to.size()) fault("the slices of the strip do not repeat; please report this");
  std::vector<Word> codes(fields_.size());
  std::vector<Slot> images(fields_.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    images[slots_[from[i]]] = slots_[to[i]];
    codes[slots_[to[i]]] = fields_[slots_[from[i]]].get(key);
  }
  for (std::size_t slot = 0; slot < codes.size(); ++slot) {
    const Word code = codes[slot];
    fields_[slot].set(key, code < first_link ? code : first_link + images[code - first_link]);
  }
}

Choices LineMachine::edges_of(const Label& label) const {
  Choices edges;
  for (std::uint32_t i = 0; label.choices >> i != 0; ++i) {
    if ((label.choices >> i & 1) == 0) continue;
    std::ranges::copy(schedule_.edges_of(schedule_.steps[label.step].first_choice + i),
                      std::back_inserter(edges));
  }
  return edges;
}

Weight LineMachine::weight_of_gaps(const Label& label) const {
  return {power(gap_.factor, label.gaps, {})};
}

Weight LineMachine::weight_of(const Label& label) const {
  return graph_->weight_of(edges_of(label)) * weight_of_gaps(label);
}

}  // namespace tilecount::mates
