#pragma once

#include "lattice/turn.hpp"

namespace tilecount {

/// Whether a wrap joins the two ends of this axis.
inline bool joins(Wrap wrap, std::size_t axis) {
  if (axis == 2 || wrap == Wrap::torus3) return wrap == Wrap::torus3;
  return axis == 1 ? wrap != Wrap::none : wrap == Wrap::torus || wrap == Wrap::klein;
}

inline bool is_twisted(Wrap wrap) { return wrap == Wrap::moebius || wrap == Wrap::klein; }

struct Folded {
  Cell cell;
  bool flipped = false;  ///< Whether an odd number of twisted seams lay on the way.
};

/// Where a position beyond a seam lies on the board. Other positions stay as they are.
Folded fold(Cell position, const Board& board);

/// Whether the turn takes each seam to a seam that is like it.
bool keeps_seams(const Turn& turn, const Board& board);

}  // namespace tilecount
