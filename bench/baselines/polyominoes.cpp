#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <unordered_map>

#include "baselines.hpp"

namespace baselines {

// Bit c of a mask says that the next cell of column c is already covered.
mpz_class monomers_and_dimers(const Picture& picture) {
  const std::size_t width = picture.front().size();
  std::vector<std::uint32_t> ways(Word{1} << width);
  std::vector<std::uint32_t> next(ways.size());
  ways[0] = 1;
  for (const std::string& row : picture) {
    for (std::size_t column = 0; column < width; ++column) {
      const Word here = Word{1} << column;
      std::ranges::fill(next, 0);
      for (Word mask = 0; mask < ways.size(); ++mask) {
        const auto pass_to = [&](Word target) {
          next[target] = static_cast<std::uint32_t>((next[target] + ways[mask]) % contest_prime);
        };
        if (ways[mask] == 0 || (row[column] != '.' && (mask & here) != 0)) continue;
        pass_to(mask & ~here);
        if (row[column] != '.' || (mask & here) != 0) continue;
        pass_to(mask | here);
        if (column + 1 < width && (mask & here << 1) == 0) pass_to(mask | here << 1);
      }
      ways.swap(next);
    }
  }
  return ways[0];
}

using Polyomino = std::set<std::pair<int, int>>;

// Each has its first cell at (0, 0).
std::set<Polyomino> polyominoes(std::size_t size) {
  if (size == 1) return {{{0, 0}}};
  std::set<Polyomino> grown;
  for (const Polyomino& smaller : polyominoes(size - 1)) {
    for (const auto& [row, column] : smaller) {
      for (const auto& [down, right] : Polyomino{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
        Polyomino larger = smaller;
        larger.emplace(row + down, column + right);
        const auto [top, left] = *larger.begin();
        Polyomino shifted;
        for (const auto& [r, c] : larger) shifted.emplace(r - top, c - left);
        if (shifted.size() == size) grown.insert(shifted);
      }
    }
  }
  return grown;
}

// The masks of the cells from this one on that the shape covers there; 0 if it does not fit.
Word mask_at(const Polyomino& shape, const Picture& picture, int cell) {
  const auto width = static_cast<int>(picture.front().size());
  Word mask = 0;
  for (const auto& [down, right] : shape) {
    const int column = cell % width + right;
    if (cell / width + down >= std::ssize(picture) || column < 0 || column >= width) return 0;
    mask |= Word{1} << (down * width + right);
  }
  return mask;
}

// A hash map from masks to counts modulo the contest prime, cell by cell, on a full rectangle.
mpz_class all_polyominoes(const Picture& picture, std::size_t size) {
  const std::set<Polyomino> shapes = polyominoes(size);
  std::unordered_map<Word, Word> ways{{0, 1}};
  for (int cell = 0; cell < std::ssize(picture) * std::ssize(picture.front()); ++cell) {
    std::vector<Word> masks{0};
    for (const Polyomino& shape : shapes) {
      if (const Word mask = mask_at(shape, picture, cell)) masks.push_back(mask);
    }
    std::unordered_map<Word, Word> next;
    for (const auto& [state, count] : ways) {
      for (const Word mask : masks) {
        if ((state & mask) != 0 || ((state | mask) & 1) == 0) continue;
        Word& sum = next[(state | mask) >> 1];
        sum = (sum + count) % contest_prime;
      }
    }
    ways = std::move(next);
  }
  return ways[0];
}

// Backtracking over the twelve pentominoes, for at most 64 cells. It meets every orientation of
// every solution.
mpz_class pentomino_puzzle(const Picture& picture) {
  const auto cells = static_cast<int>(picture.size() * picture.front().size());
  std::map<Polyomino, Word> piece_of;
  std::vector<std::vector<std::pair<Word, Word>>> options(64);
  Word pieces = 0;
  for (Polyomino shape : polyominoes(5)) {
    if (!piece_of.contains(shape)) ++pieces;
    for (int turn = 0; turn < 8; ++turn) {
      Polyomino image;
      for (const auto& [r, c] : shape) image.emplace(turn % 2 == 0 ? c : -r, turn % 2 == 0 ? r : c);
      const auto [top, left] = *image.begin();
      shape.clear();
      for (const auto& [r, c] : image) shape.emplace(r - top, c - left);
      piece_of.emplace(shape, Word{1} << pieces);
    }
    for (int cell = 0; cell < cells; ++cell) {
      const Word mask = mask_at(shape, picture, cell) << cell;
      if (mask != 0) options[static_cast<Word>(cell)].emplace_back(mask, piece_of[shape]);
    }
  }
  const auto fill = [&](const auto& again, Word covered, Word used) -> Word {
    if (std::countr_one(covered) == cells) return 1;
    Word found = 0;
    for (const auto& [mask, piece] : options[static_cast<Word>(std::countr_one(covered))]) {
      if ((covered & mask) == 0 && (used & piece) == 0)
        found += again(again, covered | mask, used | piece);
    }
    return found;
  };
  return fill(fill, 0, 0);
}

}  // namespace baselines
