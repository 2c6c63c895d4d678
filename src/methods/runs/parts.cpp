// Splits a nonogram's open cells into independent parts. Where a line's automaton can be in only
// one state, the cells before that place tell nothing about those after it, so the line is cut
// there.

#include "methods/runs/parts.hpp"

#include <algorithm>
#include <numeric>

namespace tilecount::runs {
namespace {

// The one state in a set, or -1 if it has several.
int only_state(std::span<const Word> states) {
  int state = -1;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i] == 0) continue;
    if (state >= 0 || (states[i] & (states[i] - 1)) != 0) return -1;
    state = static_cast<int>(64 * i) + std::countr_zero(states[i]);
  }
  return state;
}

// Each number is below 2^14, and takes one byte if it is small.
void append_number(std::string& key, std::size_t number) {
  if (number >= 128) key += static_cast<char>(128 + number / 128);
  key += static_cast<char>(number % 128);
}

}  // namespace

std::uint32_t Splitter::root_of(std::uint32_t member) {
  while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
  return member;
}

// A stretch goes from an open cell that one state leads to, up to the next place with one state.
// Its key has its place, those two states, and its cells.
void Splitter::join_along(std::size_t index) {
  const Line& line = grid_.lines()[index];
  const std::span<const Word> live = grid_.live_states(index);
  const auto state_at = [&](std::size_t position) {
    return only_state(live.subspan(position * line.words(), line.words()));
  };
  for (std::size_t begin = 0, end = 1; begin < line.length; begin = end++) {
    const std::uint32_t first = number_[line.cell(begin)];
    if (first == absent) continue;
    while (end < line.length && state_at(end) < 0) ++end;
    const int last_state = end < line.length ? state_at(end) : 0;
    for (const std::size_t number : {index, begin, end, static_cast<std::size_t>(state_at(begin)),
                                     static_cast<std::size_t>(last_state)}) {
      append_number(keys_, number);
    }
    std::size_t pairs = 0;  // of bits
    for (std::size_t position = begin; position < end; ++position) {
      const std::uint32_t cell = line.cell(position);
      for (std::uint32_t bit = 0; bit < grid_.colours(); bit += 2) {
        if (pairs++ % 4 == 0) keys_ += '\0';
        keys_.back() = static_cast<char>(Value{static_cast<unsigned char>(keys_.back())} << 2 |
                                         (grid_[cell] >> bit & 3));
      }
      if (number_[cell] != absent) parent_[root_of(number_[cell])] = root_of(first);
    }
    stretches_.push_back({first, keys_.size()});
  }
}

std::vector<Part> Splitter::split(std::span<const std::uint32_t> cells) {
  Cells members;
  std::vector<std::uint8_t> has_member(grid_.lines().size());
  for (const std::uint32_t cell : cells) {
    if (!is_open(grid_[cell])) continue;
    number_[cell] = static_cast<std::uint32_t>(members.size());
    members.push_back(cell);
    has_member[cell / grid_.columns()] = has_member[grid_.rows() + cell % grid_.columns()] = 1;
  }
  parent_.resize(members.size());
  std::iota(parent_.begin(), parent_.end(), 0U);
  stretches_.clear();
  keys_.clear();
  for (std::size_t line = 0; line < has_member.size(); ++line) {
    if (has_member[line] != 0) join_along(line);
  }

  std::vector<Part> parts;
  Cells part_of_root(members.size(), absent);
  for (std::uint32_t member = 0; member < members.size(); ++member) {
    std::uint32_t& part = part_of_root[root_of(member)];
    if (part == absent) {
      part = static_cast<std::uint32_t>(parts.size());
      parts.emplace_back();
    }
    parts[part].cells.push_back(members[member]);
    number_[members[member]] = absent;
  }
  std::size_t begin = 0;
  for (const auto [member, end] : stretches_) {
    parts[part_of_root[root_of(member)]].key.append(keys_, begin, end - begin);
    begin = end;
  }
  std::ranges::stable_sort(parts, {}, [](const Part& part) { return part.cells.size(); });
  return parts;
}

}  // namespace tilecount::runs
