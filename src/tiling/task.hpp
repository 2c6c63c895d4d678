#pragma once

#include <memory>
#include <optional>

#include "arith/integers.hpp"
#include "model/cover.hpp"
#include "model/pieces.hpp"
#include "runtime/context.hpp"

namespace tilecount {

/// One count that a method may be asked for: a board, or one part of it.
struct Task {
  Board board;
  std::shared_ptr<const Pieces> pieces;
  Modulus modulus;
  /// For `--check`: come at the board from the other side.
  bool turned = false;

  /// Whether this is plain dominoes on a flat board that does not wrap.
  [[nodiscard]] bool is_flat_dominoes() const;

  /// The placements, made on first use. Throws where there would be too many.
  std::shared_ptr<const Cover> cover(const Context& context) const;

  /// Throws if a method's picture of the board would itself outgrow the memory limit.
  void require_room_to_plan(double bytes, const Context& context) const;

  /// A piece from the middle of a large board. What is too wide there is too wide on the whole,
  /// so a hopeless job can be refused without listing its placements.
  [[nodiscard]] std::optional<Task> sample() const;

  /// The same question about another board.
  [[nodiscard]] Task on(Board other) const;

  mutable std::shared_ptr<const Cover> cached_cover = {};
};

}  // namespace tilecount
