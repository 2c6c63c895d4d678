// Builds a strip's transfer matrix, as one sparse factor for each stage. States are numbered as
// they are reached, and the repeating stages are applied until no new one turns up.

#include "methods/strip/explorer.hpp"

#include <algorithm>
#include <deque>

#include "methods/frontier/mirrors.hpp"
#include "methods/frontier/move_table.hpp"

namespace tilecount::strip {
namespace {

using namespace frontier;

/// The states between two stages, numbered as they come.
struct Level {
  explicit Level(std::size_t key_words) { numbers.reset(key_words); }

  template <std::size_t Fixed>
  std::uint32_t number_of(Words<Fixed> words, const Word* key) {
    Word& number = numbers.at(words, key);
    if (number == 0) {
      keys.insert(keys.end(), key, key + words.size());
      number = ++size;
    }
    return static_cast<std::uint32_t>(number - 1);
  }

  WordMap numbers;
  std::vector<Word> keys;
  std::size_t size = 0;
};

class Explorer {
 public:
  Explorer(const Route& route, Allowance allowance, Context& context)
      : route_(route),
        states_left_(allowance.states),
        most_bytes_(allowance.bytes),
        context_(context),
        booking_(context) {}

  [[nodiscard]] bool gave_up() const { return states_left_ < 0; }

  /// Adds a row for each state of `from` that has none yet. The two levels may be one.
  void expand(const Stage& stage, const Level& from, Level& to, Matrix& matrix) {
    auto known = std::ranges::find_if(known_, [&](const Known& k) { return *k.stage == stage; });
    if (known == known_.end()) {
      known_.emplace_back(stage, context_).table.reset(route_, stage);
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
    Known(const Stage& used, Context& context) : stage(&used), mirrors(used), table(context) {}

    const Stage* stage;
    Mirrors mirrors;
    MoveTable table;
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
    std::vector<Word> key(words.size());
    while (matrix.rows() < from.size && !gave_up()) {
      const std::size_t known_states = to.size;
      const Word* state = &from.keys[matrix.rows() * words.size()];
      known.stage->carry(words, state, carried.data());
      words.intersect(state, known.stage->window.data(), key.data());
      const auto [begin, end] = known.table.moves_of(words, key.data());
      for (const std::size_t target : std::span(known.table.targets() + begin, end - begin)) {
        words.unite(carried.data(), known.table.results() + target * (words.size() + 1) + 1,
                    key.data());
        forget_surplus(key.data());
        key.front() = known.mirrors.least_image(key.front());
        matrix.entries.push_back({to.number_of(words, key.data()), 1});
      }
      matrix.end_row();
      states_left_ -= static_cast<double>(to.size - known_states);
      bytes_ += bytes_per_state(words.size()) * (to.size - known_states) +
                bytes_per_move * std::size_t{end - begin};
      if (bytes_ > booked_) book();
      if (matrix.rows() % 4096 == 0) context_.poll();
    }
  }

  const Route& route_;
  double states_left_;
  double most_bytes_;
  Context& context_;
  Booking booking_;
  std::size_t bytes_ = 0;
  std::size_t booked_ = 0;
  std::deque<Known> known_;
};

}  // namespace

std::optional<Automaton> explore(const Route& route, std::span<const Stage> before,
                                 std::span<const Stage> cycle, std::span<const Stage> after,
                                 Allowance allowance, Context& context) {
  Explorer explorer(route, allowance, context);
  const Words<0> words{route.key_words()};
  Level level(words.size());
  level.number_of(words, std::vector<Word>(words.size()).data());
  const auto pass = [&](const Stage& stage) {
    Matrix matrix;
    Level next(words.size());
    explorer.expand(stage, level, next, matrix);
    level = std::move(next);
    return matrix;
  };

  Automaton automaton{std::vector<Matrix>(cycle.size()), {1}, {}};
  for (const Stage& stage : before) {
    if (explorer.gave_up()) return std::nullopt;
    const Matrix matrix = pass(stage);
    const std::vector<Integer> ways =
        std::exchange(automaton.left, std::vector<Integer>(level.size));
    for (std::size_t state = 0; state < matrix.rows(); ++state) {
      for (const Matrix::Entry& entry : matrix.row(state))
        automaton.left[entry.column] += ways[state];
    }
  }

  std::vector<Level> levels(cycle.size(), Level(words.size()));
  levels.front() = std::move(level);
  while (automaton.factors.front().rows() < levels.front().size && !explorer.gave_up()) {
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      explorer.expand(cycle[i], levels[i], levels[(i + 1) % cycle.size()], automaton.factors[i]);
    }
  }
  level = std::move(levels.front());
  levels.clear();
  automaton.left.resize(level.size);

  std::vector<Matrix> ending;
  for (const Stage& stage : after) ending.push_back(pass(stage));
  if (explorer.gave_up()) return std::nullopt;
  for (std::size_t state = 0; state < level.size; ++state) {
    automaton.right.emplace_back(explorer.is_final(&level.keys[state * words.size()]) ? 1 : 0);
  }
  for (; !ending.empty(); ending.pop_back()) {
    const Matrix& matrix = ending.back();
    const std::vector<Integer> ways =
        std::exchange(automaton.right, std::vector<Integer>(matrix.rows()));
    for (std::size_t state = 0; state < matrix.rows(); ++state) {
      for (const Matrix::Entry& entry : matrix.row(state))
        automaton.right[state] += ways[entry.column];
    }
  }
  return automaton;
}

}  // namespace tilecount::strip
