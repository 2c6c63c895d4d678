#pragma once

#include <cstdint>
#include <vector>

#include "instance/cover.hpp"
#include "instance/quotas.hpp"
#include "methods/backtracking/enumerator.hpp"

namespace tilecount {

/// Lists the tilings of a cover of any size by backtracking, always at the cell or piece with the
/// fewest placements left.
class Backtracker final : public Enumerator {
 public:
  /// Each placement must be one copy of its piece.
  /// `order` has the cells along the board's length. A seed other than 0 shuffles the placements.
  /// Those of `hint` are tried before all others, so if that is a tiling it comes first.
  Backtracker(const Cover& cover, std::vector<std::uint32_t> order, std::uint64_t seed,
              const Choices& hint = {});

  Outcome run(std::uint64_t limit) override;
  [[nodiscard]] Choices tiling() const override;

  /// The share of the tree that is done, if all branches of a node were of one size.
  [[nodiscard]] double progress() const;

 private:
  struct Frame {
    std::span<const std::uint32_t> candidates;  // from the one that is laid
    std::size_t first_bare;                     // in `order_`
    std::int32_t branches = 1;
    std::int32_t branches_done = 0;
  };

  void push_frame();
  void lay(std::uint32_t index, int direction);
  void block(std::span<const std::uint32_t> placements, int direction);

  const Cover& cover_;
  Quotas quotas_;
  std::vector<std::uint32_t> order_;
  Lists by_item_;                           // cells, then counted pieces
  std::vector<std::int32_t> choices_left_;  // by item
  std::vector<std::int32_t> blockers_;      // by placement
  std::vector<std::int32_t> handicaps_;     // by cell
  std::vector<bool> is_covered_;
  std::vector<std::uint32_t> used_;  // by quota
  std::size_t bare_cells_;
  std::vector<Frame> frames_;
  bool has_begun_ = false;
  bool is_laid_ = false;  // whether the last frame's first candidate is
};

}  // namespace tilecount
