// Nearly all the nodes of a tree are deep in it, where few items are left. Once those fit one word,
// they are numbered anew, and each loop over the rows is at least twice as short.

#include "methods/backtracking/endgame.hpp"

#include <bit>

namespace tilecount::backtracking {

std::optional<Word> Endgame::count(const Rows& rows, std::size_t words, const Word* due,
                                   std::span<const Word> listed) {
  const Words<0> row_words{words};
  if (row_words.count(due) > 64) return std::nullopt;
  live_.assign(due, due + words);
  for (std::size_t word = 0; word < words; ++word) {
    Word live = live_[word];
    for (const Word bits : std::span(rows.bits + word * rows.stride, rows.count)) live |= bits;
    live_[word] = live;
  }
  if (row_words.count(live_.data()) > 64) return std::nullopt;

  new_bits_.resize(64 * words);
  std::uint8_t next_bit = 0;
  for (std::size_t word = 0; word < words; ++word) {
    for (Word rest = live_[word]; rest != 0; rest &= rest - 1)
      new_bits_[64 * word + static_cast<std::size_t>(std::countr_zero(rest))] = next_bit++;
  }
  const auto packed = [&](const Word* row, std::size_t distance) {
    Word bits = 0;
    for (std::size_t word = 0; word < words; ++word) {
      for (Word rest = row[word * distance]; rest != 0; rest &= rest - 1)
        bits |= Word{1} << new_bits_[64 * word + static_cast<std::size_t>(std::countr_zero(rest))];
    }
    return bits;
  };

  // Each of up to 64 levels has its rows and its list.
  const std::size_t stride = Rows::stride_for(rows.count);
  if (const std::size_t needed = (2 * 64 + 2) * stride; stack_.size() < needed) {
    booking_.set(needed * sizeof(Word));
    stack_ = std::vector<Word>(needed);
  }
  const Rows narrow{Rows::aligned(stack_.data()), stride, rows.count};
  for (std::size_t row = 0; row < rows.count; ++row)
    narrow.bits[row] = packed(rows.bits + row, rows.stride);
  std::fill_n(narrow.bits + rows.count, Rows::padding, ~Word{0});
  return count_below(narrow, packed(due, 1), listed, narrow.bits + stride);
}

Word Endgame::count_below(const Rows& rows, Word due, std::span<const Word> listed, Word* room) {
  if (++nodes_ % 4096 == 0) monitor_.poll();
  Rows below{room, Rows::stride_for(rows.count)};
  Word* list = room + below.stride;
  Word tilings = 0;
  for (const Word row : listed) {
    const Word taken = rows.bits[row];
    const Word still_due = due & ~taken;
    if (still_due == 0) {
      ++tilings;
    } else if (const std::size_t choices = branch_(rows, 1, &taken, &still_due, below, list)) {
      tilings += count_below(below, still_due, {list, choices}, Rows::aligned(list + choices));
    }
  }
  return tilings;
}

}  // namespace tilecount::backtracking
