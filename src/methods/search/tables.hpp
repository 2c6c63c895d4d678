#pragma once

#include <algorithm>
#include <vector>

#include "methods/search/bitboard.hpp"
#include "methods/search/puzzle.hpp"
#include "runtime/buffer.hpp"
#include "runtime/packet.hpp"

namespace tilecount::search {

inline std::size_t slot_words_of(const Puzzle& puzzle) { return puzzle.slots / 64 + 1; }
inline std::size_t bytes_reached(const Puzzle& puzzle) { return (puzzle.reach + 7) / 8; }

/// A puzzle in bitboards, shared by all threads.
template <std::size_t Size>
struct Tables {
  using Cells = Bitboard<Size>;
  struct Move {
    Cells cells;
    std::int16_t area;
    std::uint16_t stock;
    std::uint16_t copies;
    std::uint16_t weight;
    std::uint32_t placement;
  };

  Tables(const Puzzle& source, Budget& budget)
      : puzzle(source),
        slot_words(slot_words_of(source)),
        bytes(bytes_reached(source)),
        fitting(budget, source.cells * bytes * 256 * slot_words),
        slots_of_stock(source.stocks.size() * slot_words),
        overdue(source.cells * slot_words) {
    for (const Puzzle::Move& move : puzzle.moves) {
      moves.push_back({cells_at(move.positions),
                       static_cast<std::int16_t>(Puzzle::area_unit * move.positions.size()),
                       move.stock, move.copies, move.weight, move.placement});
    }
    for (std::size_t position = 0; position < puzzle.cells; ++position) fill_fitting(position);
    for (std::size_t index = 0; index < puzzle.stocks.size(); ++index) {
      const Puzzle::Stock& stock = puzzle.stocks[index];
      for (std::size_t slot = stock.first_slot; slot < stock.end_slot; ++slot) {
        const Word bit = Word{1} << slot % 64;
        slots_of_stock[index * slot_words + slot / 64] |= bit;
        for (std::size_t position = stock.last_chance + 1; position < puzzle.cells; ++position) {
          overdue[position * slot_words + slot / 64] |= stock.spare == 0 ? bit : 0;
        }
      }
    }
    for (const Link& link : puzzle.links)
      links.emplace_back(link.distance, cells_at(link.lower_positions));
    exempt = cells_at(puzzle.exempt);
  }

  static Cells cells_at(const std::vector<std::uint32_t>& positions) {
    Cells cells;
    for (const std::uint32_t position : positions) cells.set(position);
    return cells;
  }

  // Entry 255 is for a byte of empty cells; each covered one takes away the slots that need it.
  void fill_fitting(std::size_t position) {
    std::vector<Word> used(slot_words);
    std::vector<Word> needing(8 * bytes * slot_words);
    for (std::size_t slot = 0; slot < puzzle.slots; ++slot) {
      const Word bit = Word{1} << slot % 64;
      for (const std::uint32_t other : puzzle.moves[position * puzzle.slots + slot].positions) {
        (other == position ? used[slot / 64]
                           : needing[(other - position - 1) * slot_words + slot / 64]) |= bit;
      }
    }
    for (std::size_t byte = 0; byte < bytes; ++byte) {
      Word* table = &fitting[(position * bytes + byte) * 256 * slot_words];
      std::ranges::copy(used, table + 255 * slot_words);
      for (unsigned value = 255; value-- > 0;) {
        const auto bit = static_cast<unsigned>(std::countr_one(value));
        for (std::size_t i = 0; i < slot_words; ++i) {
          table[value * slot_words + i] = table[(value | 1U << bit) * slot_words + i] &
                                          ~needing[(8 * byte + bit) * slot_words + i];
        }
      }
    }
  }

  [[nodiscard]] Packet layout() const {
    Packet packet;
    for (const Puzzle::Move& move : puzzle.moves)
      packet.add(move.placement).add(move.weight).add_list(move.positions);
    return packet;
  }

  const Puzzle& puzzle;
  std::size_t slot_words;
  std::size_t bytes;
  std::vector<Move> moves;
  Buffer<Word> fitting;  ///< By position, byte after it, and that byte's empty cells.
  std::vector<Word> slots_of_stock;
  std::vector<Word> overdue;  ///< By position: the slots of pieces that must be used up by then.
  std::vector<std::pair<std::size_t, Cells>> links;
  Cells exempt;
};

}  // namespace tilecount::search
