// Away from its ends, a box's slices are all alike, so a sweep does the same at each of them. The
// work here is to find a short box that has both ends and one whole period between them. Where a
// twisted seam or a symmetry ties each slice to its opposite, the box is folded in two first.

#include "model/board_slices.hpp"

#include <algorithm>
#include <numeric>

#include "lattice/directions.hpp"
#include "model/board_stretches.hpp"
#include "model/placements.hpp"
#include "model/restrictions.hpp"

namespace tilecount {
namespace {

// Each orbit of cells takes the place of its member nearest to the start.
void fold_positions(std::vector<Cell>& cells, const Symmetry& symmetry, std::size_t axis) {
  const auto nearness = [&](Cell cell) { return std::pair(coordinate(cell, axis), cell); };
  for (Cell& cell : cells) {
    const Cell first = cell;
    for (Cell image = symmetry(first); image != first; image = symmetry(image)) {
      cell = std::ranges::min(cell, image, {}, nearness);
    }
  }
}

class BoardSlices final : public Slices {
 public:
  BoardSlices(std::shared_ptr<const BoardInstance> whole, Strip strip, std::uint64_t further_reach)
      : whole_(std::move(whole)),
        strip_(std::move(strip)),
        axis_(strip_.axis()),
        further_reach_(further_reach) {}

  [[nodiscard]] std::uint64_t length() const override { return strip_.length(); }
  [[nodiscard]] std::uint64_t breadth() const override { return strip_.breadth(); }
  [[nodiscard]] std::uint64_t margin() const override { return strip_.margin(); }

  [[nodiscard]] bool has_short_strip() const override {
    const std::optional<Symmetry>& fixed_by = whole_->fixed_by;
    constexpr std::uint64_t longest_period = 100;
    if (!whole_->is_uniform() &&
        (fixed_by || weight_period() == 0 || weight_period() > longest_period))
      return false;
    return suits_short_strip(strip_.section(), whole_->stocks) &&
           (!fixed_by || fixed_by->turn.keeps_slices(axis_));
  }

  [[nodiscard]] bool may_be_tiled(std::uint64_t length) const override {
    return residue(strip_.with_length(length).area(), area_step()) == 0;
  }

  [[nodiscard]] Lengths lengths_like(std::uint64_t length) const override {
    const std::uint64_t fold = folds() ? 2 : 1;
    const std::uint64_t step = fold * period();
    if (is_plain() && length % step == 0) return {0, step};
    // Holes may move the middle about which the strip folds.
    const std::uint64_t least = fold * shortest() + (fold - 1) * margin();
    return {least + (length % step + step - least % step) % step, step};
  }

  [[nodiscard]] ShortStrip short_strip(Lengths lengths, const Task& task,
                                       Budget& budget) const override {
    // One step more than the first length shows that the slices do repeat.
    const Board board =
        strip_.with_length((lengths.first == 0 ? shortest() : lengths.first) + lengths.step);
    std::optional<Symmetry> fixed_by = whole_->fixed_by;
    if (fixed_by) fixed_by = lengthened(*fixed_by, strip_, board);
    const auto model =
        std::make_shared<BoardInstance>(board, whole_->pieces, whole_->weights, fixed_by);
    ShortStrip result{model, std::make_shared<Cover>(*task.on(model).cover(budget)), {}, {}};
    std::vector<Cell> cells = model->positions();
    if (!fixed_by && !task.turned && whole_->is_uniform())
      result.mirrors = mirrors(board, cells, *result.cover);
    if (fixed_by) fold_positions(cells, *fixed_by, axis_);
    cells = lattice_of(board).in_units(std::move(cells));
    const std::uint64_t begin = lead();
    const std::uint64_t end = begin + period();
    const auto last_row = static_cast<std::int64_t>(board.extent().rows) - 1;
    for (Cell& cell : cells) {
      if (seam_reverses()) cell.row = std::min(cell.row, last_row - cell.row);
      const auto slice = static_cast<std::uint64_t>(coordinate(cell, axis_));
      result.cycle_begin += slice < begin ? 1 : 0;
      result.cycle_end += slice < end ? 1 : 0;
    }
    result.order = order_along(cells, axis_);
    return result;
  }

  [[nodiscard]] std::shared_ptr<const Stretches> prefixes(std::uint64_t slices) const override {
    if (whole_->fixed_by || !whole_->is_uniform() || strip_.has_joined_ends() ||
        strip_.has_holes_at_far_end() || seam_reverses()) {
      return nullptr;
    }
    return stretches_along(whole_->board, whole_->pieces, axis_, slices);
  }

 private:
  [[nodiscard]] bool seam_reverses() const { return strip_.is_twisted() && axis_ == 0; }
  [[nodiscard]] bool folds() const {
    const std::optional<Symmetry>& fixed_by = whole_->fixed_by;
    return seam_reverses() || (fixed_by && fixed_by->turn.reverses(axis_));
  }
  // Any tiling of a plain strip goes from the empty frontier to the empty frontier, and any
  // slice can be its first.
  [[nodiscard]] bool is_plain() const {
    return margin() == 0 && further_reach_ == 0 && weight_period() == 1 &&
           !strip_.has_joined_ends() && !folds();
  }

  // The slices that a sweep takes before those that repeat. A stage looks back one reach to lay out
  // its keys, and ahead two to find dead states; holes and seams must be beyond that.
  [[nodiscard]] std::uint64_t lead() const {
    return (is_plain() ? 0 : std::max(margin(), reach()) + 1) + reach();
  }
  [[nodiscard]] std::uint64_t reach() const {
    return reach_along(whole_->pieces, axis_) / strip_.thickness() + further_reach_;
  }
  [[nodiscard]] std::uint64_t shortest() const { return 2 * lead() + reach() + 1; }

  [[nodiscard]] std::uint64_t area_step() const {
    return std::max<std::uint64_t>(common_divisor_of_areas(whole_->pieces), 1);
  }
  // And that of the colours; 0 if there is none.
  [[nodiscard]] std::uint64_t weight_period() const {
    const Restrictions* restrictions = restrictions_of(whole_->pieces);
    return std::lcm(whole_->weights ? whole_->weights->period(axis_) : 1,
                    restrictions == nullptr  ? 1U
                    : restrictions->repeat() ? 2U
                                             : 0U);
  }
  // The slices after which the weights repeat, and the area covered is again a multiple of all
  // tiles' areas.
  [[nodiscard]] std::uint64_t period() const {
    const auto section = static_cast<std::uint64_t>(std::min(strip_.section(), 1e18));
    return std::lcm(area_step() / std::gcd(area_step(), section), weight_period());
  }

  [[nodiscard]] std::vector<Permutation> mirrors(const Board& board, const std::vector<Cell>& cells,
                                                 const Cover& cover) const {
    const Quotas quotas = Quotas::for_any_length(cover);
    std::vector<Permutation> images;
    for (const Symmetry& symmetry : symmetries_of(board, whole_->pieces)) {
      const bool keeps_slices = symmetry.turn.keeps_slices(axis_) && !symmetry.turn.reverses(axis_);
      if (keeps_slices && quotas.are_kept_by(symmetry.pieces)) {
        images.push_back(cell_images(cells, symmetry));
      }
    }
    return images;
  }

  std::shared_ptr<const BoardInstance> whole_;
  Strip strip_;
  std::size_t axis_;
  std::uint64_t further_reach_;
};

}  // namespace

std::shared_ptr<const Slices> slices_of(std::shared_ptr<const BoardInstance> instance,
                                        std::uint64_t further_reach) {
  std::optional<Strip> strip = Strip::of(instance->board);
  if (!strip) return nullptr;
  return std::make_shared<BoardSlices>(std::move(instance), std::move(*strip), further_reach);
}

}  // namespace tilecount
