// A count can forget each layer once it has the next. A diagram or a transfer matrix must keep the
// moves themselves, so it numbers the states, and a move becomes a pair of small numbers.

#include "sweep/level.hpp"

namespace tilecount {

template <std::size_t Fixed>
std::uint32_t Level::number_of(Words<Fixed> words, const Word* key) {
  Word& number = numbers_.at(words, key);
  if (number == 0) {
    keys_.insert(keys_.end(), key, key + words.size());
    number = ++size_;
  }
  return static_cast<std::uint32_t>(number - 1);
}

Level::Level(const std::vector<Word>& start) : Level(start.size()) {
  number_of(Words<0>{key_words_}, start.data());
}

void Level::clear() {
  numbers_.reset(key_words_);
  keys_.clear();
  size_ = 0;
}

void Level::explore(std::size_t first, const Expand& expand, Level& next,
                    const OnMoves& on_moves) const {
  Successors successors;
  std::vector<Move> moves;
  for (std::size_t state = first; state < size_; ++state) {
    successors.clear();
    expand(key(state), successors);
    moves.resize(successors.labels.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const Word* reached = &successors.keys[i * key_words_];
      moves[i] = {successors.labels[i], key_words_ == 1
                                            ? next.number_of(Words<1>{}, reached)
                                            : next.number_of(Words<0>{key_words_}, reached)};
    }
    if (!on_moves(moves)) return;
  }
}

}  // namespace tilecount
