#pragma once

#include <functional>
#include <span>

#include "sweep/machine.hpp"
#include "sweep/word_map.hpp"

namespace tilecount {

/// The states between two steps, numbered as they are reached.
class Level {
 public:
  struct Move {
    std::uint32_t label;
    std::uint32_t target;  ///< A state's number in the next level.
  };
  using Expand = std::function<void(const Word* key, Successors&)>;
  /// Takes the moves of one state, and returns whether to go on.
  using OnMoves = std::function<bool(std::span<const Move>)>;

  explicit Level(std::size_t key_words) : key_words_(key_words) { clear(); }
  /// With just this state.
  explicit Level(const std::vector<Word>& start);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Word* key(std::size_t state) const { return &keys_[state * key_words_]; }
  [[nodiscard]] std::size_t bytes() const {
    return numbers_.bytes() + keys_.capacity() * sizeof(Word);
  }
  /// Keeps the memory.
  void clear();

  /// Takes each state from `first` on through a step, into `next`, which may be this very level.
  void explore(std::size_t first, const Expand& expand, Level& next, const OnMoves& on_moves) const;

 private:
  template <std::size_t Fixed>
  std::uint32_t number_of(Words<Fixed> words, const Word* key);

  std::size_t key_words_;
  std::size_t size_ = 0;
  WordMap numbers_;
  std::vector<Word> keys_;
};

}  // namespace tilecount
