#pragma once

#include "methods/mates/schedule.hpp"
#include "runtime/budget.hpp"
#include "sweep/machine.hpp"

namespace tilecount::mates {

/// Its ways are those of the lines, one for one.
class LineMachine final : public Machine {
 public:
  /// What a move takes.
  struct Label {
    std::uint32_t step;
    std::uint16_t choices;  ///< A bit for each of the step's.
    std::uint16_t gaps;
  };

  LineMachine(const LineInstance& lines, std::shared_ptr<const Cover> graph, Schedule schedule,
              Budget& budget);

  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const Cover& graph() const { return *graph_; }
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  /// Each step has the labels from its own first to that of the next.
  [[nodiscard]] std::uint32_t first_label(std::size_t step) const { return first_labels_[step]; }
  [[nodiscard]] Choices edges_of(const Label& label) const;
  [[nodiscard]] Weight weight_of_gaps(const Label& label) const;
  [[nodiscard]] Weight weight_of(const Label& label) const;

  /// A key may go on past these bits, with whatever its holder likes.
  [[nodiscard]] std::size_t key_bits() const { return key_bits_; }
  void expand(std::size_t step, const Word* key, std::size_t words, Successors& successors) const;
  /// Turns a state before one step into the like state before another, whose frontier is a shift
  /// of the first one's.
  void shift(Word* key, std::size_t from_step, std::size_t to_step) const;

  [[nodiscard]] std::vector<Word> start() const override;
  [[nodiscard]] std::size_t steps() const override { return schedule_.steps.size(); }
  std::vector<Word> prepare(std::size_t) override { return start(); }
  void expand(std::size_t step, const Word* key, Successors& successors) const override {
    expand(step, key, words_for(key_bits_), successors);
  }
  [[nodiscard]] std::size_t growth_bits(std::size_t) const override { return 64; }

 private:
  class State;
  /// A cell keeps one slot of the key for as long as it is on the frontier.
  using Slot = std::uint32_t;

  void assign_slots();
  /// The cells that a step begins with or brings, in the order in which they leave.
  [[nodiscard]] std::span<const std::uint32_t> cells_in(std::size_t step) const {
    return {frontiers_.data() + frontier_starts_[step],
            frontiers_.data() + frontier_starts_[step + 1]};
  }
  [[nodiscard]] std::size_t leaving(std::size_t step) const {
    return cells_in(step).size() - schedule_.steps[step].width;
  }

  /// One for each number of gaps: any of these cells may be one, and a finished path too.
  [[nodiscard]] std::uint32_t labels_per_choice(std::size_t step) const {
    return static_cast<std::uint32_t>(leaving(step) + cornered_[step].size() + 2);
  }

  Lines::Kind kind_;
  bool branches_;
  bool is_spanning_;
  Weight gap_;
  std::shared_ptr<const Cover> graph_;
  Schedule schedule_;
  Booking booking_;
  Lists cornered_;  // by step: the cells that it leaves with one edge to go
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> turns_;            // by cell: how many leave before it
  std::vector<std::uint32_t> turns_before_{0};  // by step
  std::vector<Slot> slots_;                     // by cell
  std::vector<std::uint32_t> frontiers_;
  std::vector<std::size_t> frontier_starts_{0};
  std::vector<Field> fields_;  // by slot
  Field stage_;
  std::size_t key_bits_ = 0;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> first_labels_{0};
};

}  // namespace tilecount::mates
