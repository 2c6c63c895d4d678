#pragma once

#include <optional>

#include "instance/quotas.hpp"
#include "instance/sweep_order.hpp"

namespace tilecount {

/// Looks for one tiling of a cover of any size, always at the first empty cell.
class FirstCellSearch {
 public:
  /// The cover must outlive it.
  FirstCellSearch(const Cover& cover, const SweepOrder& order);

  /// Goes on for about so long, by a measure that is the same on every machine.
  std::optional<Choices> run(double seconds);

 private:
  struct Mask {
    std::size_t word;
    std::uint64_t bits;
  };
  struct Move {
    std::uint64_t nearest;  ///< Its cells among the 64 from its first.
    std::uint32_t stock;
    std::uint32_t placement;
    std::uint32_t first_mask;
    std::uint32_t end_mask;
  };
  struct Stock {
    std::int64_t left;
    std::int64_t spare;
    std::size_t last_chance = 0;  ///< The last position at which one can begin.
  };
  struct Frame {
    std::uint32_t position;
    std::uint32_t move;  ///< The one that is laid.
  };

  void add_move(std::uint32_t placement, const std::vector<std::uint32_t>& positions,
                std::uint32_t stock);
  [[nodiscard]] std::uint32_t first_fit(std::uint32_t position, std::uint32_t move) const;
  [[nodiscard]] std::uint32_t first_empty(std::uint32_t position) const;
  [[nodiscard]] bool is_too_late(std::size_t position) const;
  void toggle(const Move& move, int direction);

  const Cover& cover_;
  std::vector<Move> moves_;
  std::vector<std::uint32_t> move_starts_{0};  // by position
  std::vector<Mask> masks_;
  std::vector<Stock> stocks_;  // the last serves all pieces that are not counted
  std::size_t first_deadline_;
  std::vector<std::uint64_t> covered_;
  std::vector<Frame> frames_;
  Frame next_{0, 0};
};

}  // namespace tilecount
