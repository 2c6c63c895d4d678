// Builds a strip's transfer matrix, as one sparse factor for each stage. States are numbered as
// they are reached, and the repeating stages are applied until no new one turns up.

#include "methods/strip/explorer.hpp"

namespace tilecount::strip {
namespace {

class Explorer {
 public:
  Explorer(std::size_t key_words, Allowance allowance, Resources& resources)
      : key_words_(key_words),
        states_left_(allowance.states),
        most_bytes_(allowance.bytes),
        resources_(resources),
        booking_(resources) {}

  [[nodiscard]] bool gave_up() const { return states_left_ < 0; }

  /// Adds a row for each state of `from` that has none yet. The two levels may be one.
  void expand(const Level::Expand& stage, const Level& from, Level& to, Matrix& matrix) {
    if (gave_up()) return;
    std::size_t states = to.size();
    from.explore(matrix.rows(), stage, to, [&](std::span<const Level::Move> moves) {
      for (const Level::Move& move : moves) matrix.entries.push_back({move.target, move.label});
      matrix.end_row();
      const std::size_t new_states = to.size() - std::exchange(states, to.size());
      states_left_ -= static_cast<double>(new_states);
      bytes_ += bytes_per_state(key_words_) * new_states + bytes_per_move * moves.size();
      if (bytes_ > booked_) book();
      if (matrix.rows() % 4096 == 0) resources_.poll();
      return !gave_up();
    });
  }

 private:
  // With the hash table, the slack of vectors, and the copies that merging makes.
  static constexpr std::size_t bytes_per_move = 24;
  static std::size_t bytes_per_state(std::size_t key_words) { return 60 * (key_words + 1); }

  void book() {
    constexpr std::size_t step = 1 << 16;
    booked_ = bytes_ + step;
    if (static_cast<double>(booked_) > most_bytes_) states_left_ = -1;
    if (!gave_up()) booking_.set(booked_);
  }

  std::size_t key_words_;
  double states_left_;
  double most_bytes_;
  Resources& resources_;
  Booking booking_;
  std::size_t bytes_ = 0;
  std::size_t booked_ = 0;
};

}  // namespace

std::optional<Automaton> explore(const Stages& stages, Allowance allowance, Resources& resources) {
  const std::vector<Level::Expand>& cycle = stages.cycle;
  const std::size_t words = stages.start.size();
  Explorer explorer(words, allowance, resources);
  Level level(stages.start);
  const auto pass = [&](const Level::Expand& stage) {
    Matrix matrix;
    Level next(words);
    explorer.expand(stage, level, next, matrix);
    level = std::move(next);
    return matrix;
  };

  Automaton automaton{std::vector<Matrix>(cycle.size()), {Counts(1)}, {}, {}, stages.keeps_best};
  const auto add = [&](Counts& sum, const Counts& ways, const Matrix::Entry& entry) {
    sum.add(ways, stages.weights != nullptr ? stages.weights->weights()[entry.weight] : Weight(),
            stages.keeps_best);
  };
  for (const Level::Expand& stage : stages.before) {
    if (explorer.gave_up()) return std::nullopt;
    const Matrix matrix = pass(stage);
    const std::vector<Counts> ways =
        std::exchange(automaton.left, std::vector<Counts>(level.size()));
    for (std::size_t state = 0; state < matrix.rows(); ++state) {
      for (const Matrix::Entry& entry : matrix.row(state))
        add(automaton.left[entry.column], ways[state], entry);
    }
  }

  std::vector<Level> levels(cycle.size(), Level(words));
  levels.front() = std::move(level);
  while (automaton.factors.front().rows() < levels.front().size() && !explorer.gave_up()) {
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      explorer.expand(cycle[i], levels[i], levels[(i + 1) % cycle.size()], automaton.factors[i]);
    }
  }
  level = std::move(levels.front());
  levels.clear();
  automaton.left.resize(level.size());

  std::vector<Matrix> ending;
  ending.reserve(stages.after.size());
  for (const Level::Expand& stage : stages.after) ending.push_back(pass(stage));
  if (explorer.gave_up()) return std::nullopt;
  for (std::size_t state = 0; state < level.size(); ++state) {
    automaton.right.push_back(stages.is_final(level.key(state)) ? Counts(1) : Counts());
  }
  for (; !ending.empty(); ending.pop_back()) {
    const Matrix& matrix = ending.back();
    const std::vector<Counts> ways =
        std::exchange(automaton.right, std::vector<Counts>(matrix.rows()));
    for (std::size_t state = 0; state < matrix.rows(); ++state) {
      for (const Matrix::Entry& entry : matrix.row(state))
        add(automaton.right[state], ways[entry.column], entry);
    }
  }
  if (stages.weights != nullptr) automaton.weights = stages.weights->weights();
  return automaton;
}

}  // namespace tilecount::strip
