// Builds a strip's transfer matrix, as one sparse factor for each stage. States are numbered as
// they are reached, and the repeating stages are applied until no new one turns up.

#include "methods/strip/explorer.hpp"

#include <algorithm>
#include <deque>

#include "methods/frontier/mirrors.hpp"
#include "methods/frontier/move_table.hpp"
#include "sweep/level.hpp"

namespace tilecount::strip {
namespace {

using namespace frontier;

class Explorer {
 public:
  Explorer(const Route& route, Allowance allowance, Resources& resources)
      : route_(route),
        states_left_(allowance.states),
        most_bytes_(allowance.bytes),
        resources_(resources),
        booking_(resources) {}

  [[nodiscard]] const std::vector<Weight>& weights() const { return weights_.weights(); }
  [[nodiscard]] bool gave_up() const { return states_left_ < 0; }

  /// Adds a row for each state of `from` that has none yet. The two levels may be one.
  void expand(const Stage& stage, const Level& from, Level& to, Matrix& matrix) {
    if (gave_up()) return;
    auto known = std::ranges::find_if(known_, [&](const Known& k) { return *k.stage == stage; });
    if (known == known_.end()) {
      known_.emplace_back(stage, resources_).table.reset(route_, stage);
      known = known_.end() - 1;
    }
    if (route_.key_words() == 1) return expand(Words<1>{}, *known, from, to, matrix);
    expand(Words<0>{route_.key_words()}, *known, from, to, matrix);
  }

  /// Whether the frontier is empty, and every piece used often enough.
  [[nodiscard]] bool is_final(const Word* key) const {
    std::vector<Word> rest(key, key + route_.key_words());
    for (const Counter& counter : route_.counters) {
      rest[counter.word] &= ~(counter.mask << counter.shift);
    }
    return route_.meets_least(key) && Words<0>{rest.size()}.is_zero(rest.data());
  }

 private:
  struct Known {
    Known(const Stage& used, Resources& resources)
        : stage(&used), mirrors(used), table(resources) {}

    const Stage* stage;
    Mirrors mirrors;
    MoveTable table;
    std::vector<std::uint32_t> weight_indexes;  // for each of the table's products
  };

  // With the hash table, the slack of vectors, and the copies that merging makes.
  static constexpr std::size_t bytes_per_move = 24;
  static std::size_t bytes_per_state(std::size_t key_words) { return 60 * (key_words + 1); }

  void book() {
    constexpr std::size_t step = 1 << 16;
    booked_ = bytes_ + step;
    if (static_cast<double>(booked_) > most_bytes_) states_left_ = -1;
    if (!gave_up()) booking_.set(booked_);
  }

  std::uint32_t weight_of(Known& known, std::size_t move) {
    if (!route_.weighs_moves) return 1;
    std::vector<std::uint32_t>& indexes = known.weight_indexes;
    while (indexes.size() < known.table.products().size())
      indexes.push_back(weights_.index_of(known.table.products()[indexes.size()].weight));
    return indexes[known.table.weights()[move]];
  }

  // Past its least, the copies of a piece with no most make no difference.
  void forget_surplus(Word* key) const {
    for (const Counter& counter : route_.counters) {
      if (route_.cover->limits[counter.quota.piece].most) continue;
      const Word surplus = counter.read(key) - std::min(counter.read(key), counter.quota.least);
      key[counter.word] -= surplus << counter.shift;
    }
  }

  template <std::size_t Fixed>
  void expand(Words<Fixed> words, Known& known, const Level& from, Level& to, Matrix& matrix) {
    std::vector<Word> carried(words.size());
    std::vector<Word> window(words.size());
    const auto take_stage = [&](const Word* state, Successors& successors) {
      known.stage->carry(words, state, carried.data());
      words.intersect(state, known.stage->window.data(), window.data());
      const auto [begin, end] = known.table.moves_of(words, window.data());
      for (std::size_t move = begin; move < end; ++move) {
        const std::size_t target = known.table.targets()[move];
        Word* key = successors.add(state, words.size(), weight_of(known, move));
        words.unite(carried.data(), known.table.results() + target * (words.size() + 1) + 1, key);
        forget_surplus(key);
        *key = known.mirrors.least_image(*key);
      }
    };
    std::size_t states = to.size();
    from.explore(matrix.rows(), take_stage, to, [&](std::span<const Level::Move> moves) {
      for (const Level::Move& move : moves) matrix.entries.push_back({move.target, move.label});
      matrix.end_row();
      const std::size_t new_states = to.size() - std::exchange(states, to.size());
      states_left_ -= static_cast<double>(new_states);
      bytes_ += bytes_per_state(words.size()) * new_states + bytes_per_move * moves.size();
      if (bytes_ > booked_) book();
      if (matrix.rows() % 4096 == 0) resources_.poll();
      return !gave_up();
    });
  }

  const Route& route_;
  double states_left_;
  double most_bytes_;
  Resources& resources_;
  Booking booking_;
  std::size_t bytes_ = 0;
  std::size_t booked_ = 0;
  std::deque<Known> known_;
  WeightTable weights_;
};

}  // namespace

std::optional<Automaton> explore(const Route& route, std::span<const Stage> before,
                                 std::span<const Stage> cycle, std::span<const Stage> after,
                                 Allowance allowance, Resources& resources) {
  Explorer explorer(route, allowance, resources);
  const Words<0> words{route.key_words()};
  Level level{std::vector<Word>(words.size())};
  const auto pass = [&](const Stage& stage) {
    Matrix matrix;
    Level next(words.size());
    explorer.expand(stage, level, next, matrix);
    level = std::move(next);
    return matrix;
  };

  Automaton automaton{std::vector<Matrix>(cycle.size()), {Counts(1)}, {}, {}, route.keeps_best};
  const auto add = [&](Counts& sum, const Counts& ways, const Matrix::Entry& entry) {
    sum.add(ways, explorer.weights()[route.weighs_moves ? entry.weight : 0], route.keeps_best);
  };
  for (const Stage& stage : before) {
    if (explorer.gave_up()) return std::nullopt;
    const Matrix matrix = pass(stage);
    const std::vector<Counts> ways =
        std::exchange(automaton.left, std::vector<Counts>(level.size()));
    for (std::size_t state = 0; state < matrix.rows(); ++state) {
      for (const Matrix::Entry& entry : matrix.row(state))
        add(automaton.left[entry.column], ways[state], entry);
    }
  }

  std::vector<Level> levels(cycle.size(), Level(words.size()));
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
  for (const Stage& stage : after) ending.push_back(pass(stage));
  if (explorer.gave_up()) return std::nullopt;
  for (std::size_t state = 0; state < level.size(); ++state) {
    automaton.right.push_back(explorer.is_final(level.key(state)) ? Counts(1) : Counts());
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
  if (route.weighs_moves) automaton.weights = explorer.weights();
  return automaton;
}

}  // namespace tilecount::strip
