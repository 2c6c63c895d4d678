// The steps of a short strip's lines are its stages. The last one of the period hands its states
// back to the first, as those of the frontier one period earlier.

#include "methods/mates/machine.hpp"
#include "methods/strip/model.hpp"

namespace tilecount::strip {
namespace {

class LineModel final : public Model {
 public:
  LineModel(const Task& task, Lengths wanted, const ShortStrip& strip, Budget& budget)
      : Model(task, wanted, strip),
        machine_(*strip.model->lines(), cover, {*strip.model->lines(), *cover, strip.order},
                 budget) {
    width = machine_.schedule().width;
    key_words = words_for(machine_.key_bits());
    weighs_moves = !task.is_plain();
    for (const mates::LineMachine::Label& label : machine_.labels())
      labels_.push_back(weighs_moves ? weights_.index_of(machine_.weight_of(label)) : 1);
  }

  [[nodiscard]] std::optional<Automaton> compile(Allowance allowance,
                                                 Resources& resources) const override {
    const std::size_t begin = machine_.schedule().step_at(cycle_begin);
    const std::size_t end = machine_.schedule().step_at(cycle_end);
    Stages stages{machine_.start(), [](const Word*) { return true; },
                  weighs_moves ? &weights_ : nullptr, keeps_best};
    for (std::size_t step = 0; step < machine_.steps(); ++step) {
      auto& list = step < begin ? stages.before : step < end ? stages.cycle : stages.after;
      list.emplace_back([=, this](const Word* state, Successors& successors) {
        if (step != end) return expand(step, state, successors, begin, end);
        std::vector<Word> key(state, state + key_words);
        machine_.shift(key.data(), begin, end);
        expand(step, key.data(), successors, begin, end);
      });
    }
    return explore(stages, allowance, resources);
  }

  [[nodiscard]] Estimate estimate(Context&) const override {
    return {machine_.schedule().peak_states, 0.5};
  }

 private:
  void expand(std::size_t step, const Word* state, Successors& successors, std::size_t begin,
              std::size_t end) const {
    machine_.expand(step, state, successors);
    for (std::size_t i = 0; i < successors.labels.size(); ++i) {
      successors.labels[i] = labels_[successors.labels[i]];
      if (step + 1 == end) machine_.shift(&successors.keys[i * key_words], end, begin);
    }
  }

  mates::LineMachine machine_;
  WeightTable weights_;
  std::vector<std::uint32_t> labels_;  // for each of the machine's
};

}  // namespace

std::unique_ptr<const Model> line_model(const Task& task, Lengths lengths, const ShortStrip& strip,
                                        Budget& budget) {
  return std::make_unique<LineModel>(task, lengths, strip, budget);
}

}  // namespace tilecount::strip
