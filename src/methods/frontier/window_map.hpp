#pragma once

#include <vector>

#include "sweep/words.hpp"

namespace tilecount::frontier {

/// Numbers for bit strings. A few cells next to the sweep take nearly all their values, so strings
/// that differ only there share one slot of a hash table, and a page that those bits index. The
/// hash table is then small, and seldom has a collision to mispredict.
class WindowMap {
 public:
  /// All that a search needs, to be kept in registers. It lasts until the map changes.
  struct Finder {
    const Word* slots;
    const std::uint32_t* numbers;
    Word last_in_page;
    unsigned shift;

    /// For a key of one word. It gives 0 if the key is new, and seldom else.
    [[nodiscard]] std::uint32_t guess(Word key) const {
      const Word rest = key & ~last_in_page;
      const Word* slot = slots + 2 * (rest * multiplier >> shift);
      if (slot[1] != rest) [[unlikely]]
        slot += 2;
      return slot[1] == rest ? numbers[slot[0] + (key & last_in_page)] : 0;
    }
  };

  /// Empties it, but keeps its memory. A page is for the lowest `page_bits` of a key.
  void reset(std::size_t key_words, std::size_t page_bits) {
    while (bits_ > least_bits && slots_for(pages_) < std::size_t{1} << (bits_ - 2)) --bits_;
    key_words_ = key_words;
    last_in_page_ = (Word{1} << page_bits) - 1;
    pages_ = 0;
    clear_slots();
    numbers_.assign(last_in_page_ + 1, 0);  // the page of every empty slot
  }

  [[nodiscard]] Finder finder() const {
    return {slots_.data(), numbers_.data(), last_in_page_, 64 - bits_};
  }

  /// 0 for a new key. The reference lasts until the next call.
  template <std::size_t Fixed>
  std::uint32_t& at(Words<Fixed> words, const Word* key) {
    const Words<0> higher{words.size() - 1};
    const Word rest = *key & ~last_in_page_;
    Word* slot = find(higher, rest, key + 1);
    if (*slot == 0) {
      if (slots_for(++pages_) > std::size_t{1} << bits_) {
        grow();
        slot = find(higher, rest, key + 1);
      }
      slot[0] = numbers_.size();
      slot[1] = rest;
      higher.copy(key + 1, slot + 2);
      numbers_.resize(numbers_.size() + last_in_page_ + 1);
    }
    return numbers_[*slot + (*key & last_in_page_)];
  }

  /// The keys that its pages have room for.
  [[nodiscard]] std::size_t room() const { return numbers_.size(); }
  [[nodiscard]] std::size_t bytes() const {
    return slots_.capacity() * sizeof(Word) + numbers_.capacity() * sizeof(std::uint32_t);
  }

 private:
  static constexpr Word multiplier = 0xBF58476D1CE4E5B9;
  static constexpr unsigned least_bits = 5;

  static std::size_t slots_for(std::size_t pages) {
    return 3 * pages + std::min<std::size_t>(5 * pages, 1 << 14);
  }

  // With one slot more, which a Finder may look at.
  void clear_slots() { slots_.assign((key_words_ + 1) * ((std::size_t{1} << bits_) + 1), 0); }

  [[gnu::always_inline]] Word* find(Words<0> higher, Word rest, const Word* more) {
    const Word mixed = higher.size() == 0 ? rest : rest ^ higher.hash(more, more) >> 16;
    const std::size_t last = (std::size_t{1} << bits_) - 1;
    for (std::size_t index = mixed * multiplier >> (64 - bits_);; index = (index + 1) & last) {
      Word* slot = &slots_[index * (higher.size() + 2)];
      if (*slot == 0 || (slot[1] == rest && higher.equal(slot + 2, more))) return slot;
    }
  }

  void grow() {
    const Words<0> slot{key_words_ + 1};
    const std::vector<Word> old = std::move(slots_);
    ++bits_;
    clear_slots();
    for (std::size_t i = 0; i < old.size(); i += slot.size()) {
      if (old[i] != 0) slot.copy(&old[i], find({key_words_ - 1}, old[i + 1], old.data() + i + 2));
    }
  }

  std::vector<Word> slots_;  // each where its page starts, then its key without the page's bits
  std::vector<std::uint32_t> numbers_;
  std::size_t key_words_ = 1;
  std::size_t pages_ = 0;
  Word last_in_page_ = 0;
  unsigned bits_ = least_bits;
};

}  // namespace tilecount::frontier
