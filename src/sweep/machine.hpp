#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/packet.hpp"
#include "sweep/words.hpp"
#include "tilecount/integer.hpp"

namespace tilecount {

/// The moves out of one state.
struct Successors {
  std::vector<Word> keys;  ///< One for each label, and perhaps old ones after those.
  std::vector<std::uint32_t> labels;

  /// Returns the new state's key, as a copy of the old one.
  Word* add(const Word* key, std::size_t key_words, std::uint32_t label) {
    const std::size_t start = labels.size() * key_words;
    labels.push_back(label);
    if (keys.size() < start + key_words) keys.resize(start + key_words);
    // Most keys are short, and a call of memcpy costs more than all the rest.
    Word* copy = &keys[start];
    copy[0] = key[0];
    copy[key_words - 1] = key[key_words - 1];
    if (key_words > 2) std::copy_n(key, key_words, copy);
    return copy;
  }
  void clear() { labels.clear(); }
};

/// Some bits of a key, within one word.
struct Field {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  Word mask = 0;

  [[nodiscard]] Word get(const Word* key) const { return key[word] >> shift & mask; }
  void set(Word* key, Word value) const {
    key[word] = (key[word] & ~(mask << shift)) | value << shift;
  }

  void add_to(Packet& packet) const { packet.add(word).add(shift).add(mask); }

  /// The next field, for values up to `most`, in a key that has used `bits` so far.
  static Field append(std::size_t& bits, Word most) {
    const auto width = static_cast<std::size_t>(std::bit_width(most));
    if (width == 0) return {};
    if (bits % 64 + width > 64) bits += 64 - bits % 64;
    const std::size_t start = std::exchange(bits, bits + width);
    return {static_cast<std::uint32_t>(start / 64), static_cast<std::uint32_t>(start % 64),
            ~Word{0} >> (64 - width)};
  }
};

/// A process of a fixed number of steps, each of which takes a state to some others. Its ways are
/// the paths from the start through all the steps.
class Machine {
 public:
  Machine() = default;
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  virtual ~Machine() = default;

  [[nodiscard]] virtual std::vector<Word> start() const = 0;
  [[nodiscard]] virtual std::size_t steps() const = 0;
  /// Called for each step in turn, before its `expand`. Returns a mask of the bits that it keeps.
  virtual std::vector<Word> prepare(std::size_t step) = 0;
  virtual void expand(std::size_t step, const Word* key, Successors& successors) const = 0;
  /// How many ways a move with this label stands for; null for one.
  [[nodiscard]] virtual const Integer* weight(std::uint32_t) const { return nullptr; }
  /// The moves into one state weigh less than 2 to this power.
  [[nodiscard]] virtual std::size_t growth_bits(std::size_t step) const = 0;
  /// All that the meaning of a saved key depends on, beside the problem.
  [[nodiscard]] virtual Packet layout() const { return Packet().add(steps()).add_list(start()); }
};

}  // namespace tilecount
