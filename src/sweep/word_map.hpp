#pragma once

#include <utility>
#include <vector>

#include "sweep/words.hpp"

namespace tilecount {

/// A hash table from bit strings of one length to words that are not 0.
class WordMap {
 public:
  /// Empties the table, but keeps its memory. It starts at the size that it had grown to.
  void reset(std::size_t key_words) {
    while (bits_ > least_bits && 8 * used_ < std::size_t{1} << bits_) --bits_;
    key_words_ = key_words;
    used_ = 0;
    slots_.assign((key_words + 1) << bits_, 0);
  }

  /// The value at `key`. If it is 0 the key is new, and the caller must set it before the next
  /// call.
  template <std::size_t Fixed>
  Word& at(Words<Fixed> words, const Word* key) {
    Word* slot = find(words, key);
    if (*slot != 0) return *slot;
    if (3 * ++used_ > std::size_t{1} << bits_) {
      grow();
      slot = find(words, key);
    }
    words.copy(key, slot + 1);
    return *slot;
  }

  [[nodiscard]] std::size_t bytes() const { return slots_.capacity() * sizeof(Word); }

 private:
  static constexpr unsigned least_bits = 5;

  template <std::size_t Fixed>
  Word* find(Words<Fixed> words, const Word* key) {
    const std::size_t last = (std::size_t{1} << bits_) - 1;
    for (std::size_t index = words.hash(key, key) >> (64 - bits_);; index = (index + 1) & last) {
      Word* slot = &slots_[index * (words.size() + 1)];
      if (*slot == 0 || words.equal(slot + 1, key)) return slot;
    }
  }

  void grow() {
    const Words<0> slot{key_words_ + 1};
    const std::vector<Word> old = std::exchange(slots_, std::vector<Word>(slot.size() << ++bits_));
    for (std::size_t i = 0; i < old.size(); i += slot.size()) {
      if (old[i] != 0) slot.copy(&old[i], find(Words<0>{key_words_}, &old[i + 1]));
    }
  }

  std::vector<Word> slots_;  // each a value, then its key
  std::size_t key_words_ = 1;
  std::size_t used_ = 0;
  unsigned bits_ = least_bits;
};

}  // namespace tilecount
