#include "methods/strip/model.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/fail.hpp"

namespace tilecount::strip {
namespace {

bool seam_reverses(const Strip& strip) { return strip.is_twisted() && strip.axis() == 0; }

// Where a seam or a symmetry ties each slice to its opposite, the sweep goes in from both ends.
bool folds(const Task& task, const Strip& strip) {
  return seam_reverses(strip) || (task.fixed_by && task.fixed_by->turn.sign[strip.axis()] < 0);
}

// Any tiling of a plain strip goes from the empty frontier to the empty frontier.
bool is_plain(const Task& task, const Strip& strip) {
  return strip.margin() == 0 && !strip.has_joined_ends() && !folds(task, strip);
}

// The slices that a sweep takes before, and after, those that repeat. A stage looks back one reach
// to lay out its keys, and ahead two to find dead states; holes and seams must be beyond that.
std::uint64_t lead(const Task& task, const Strip& strip) {
  const std::uint64_t reach = reach_along(*task.pieces, strip.axis());
  return (is_plain(task, strip) ? 0 : std::max(strip.margin(), reach) + 1) + reach;
}

std::uint64_t trail(const Task& task, const Strip& strip) {
  return lead(task, strip) + reach_along(*task.pieces, strip.axis());
}

// The sweep's slices after which the area covered is again a multiple of all tiles' areas.
std::uint64_t slices_per_step(const Task& task, const Strip& strip) {
  const std::uint64_t divisor = common_divisor_of_areas(*task.pieces);
  const auto section = static_cast<std::uint64_t>(std::min(strip.section(), 1e18));
  return divisor == 0 ? 1 : divisor / std::gcd(divisor, section);
}

// Each orbit of cells takes the place of its member nearest to the start.
void fold_positions(Cover& quotient, const Symmetry& symmetry, std::size_t axis) {
  const auto nearness = [&](Cell cell) { return std::pair(coordinate(cell, axis), cell); };
  for (Cell& cell : quotient.cells) {
    const Cell first = cell;
    for (Cell image = symmetry(first); image != first; image = symmetry(image)) {
      cell = std::ranges::min(cell, image, {}, nearness);
    }
  }
}

}  // namespace

bool Model::suits(const Task& task, const Strip& strip) {
  constexpr double widest_section = 1000;
  constexpr std::uint64_t most_copies = 1'000'000;
  const auto has_small_limits = [](const Piece& piece) {
    return std::max(piece.copies.least, piece.copies.most.value_or(0)) <= most_copies;
  };
  const std::size_t axis = strip.axis();
  return strip.section() <= widest_section && strip.section() > 0 &&
         std::ranges::all_of(*task.pieces, has_small_limits) &&
         (!task.fixed_by || task.fixed_by->turn.source[axis] == axis);
}

Lengths Model::lengths_like(const Task& task, const Strip& strip, std::uint64_t length) {
  const std::uint64_t fold = folds(task, strip) ? 2 : 1;
  const std::uint64_t step = fold * slices_per_step(task, strip);
  if (is_plain(task, strip) && length % step == 0) return {0, step};
  // Holes may move the middle about which the strip folds.
  const std::uint64_t least =
      fold * (lead(task, strip) + trail(task, strip) + 1) + (fold - 1) * strip.margin();
  return {least + (length % step + step - least % step) % step, step};
}

Model::Model(const Task& task, const Strip& strip, Lengths lengths, Context& context)
    : lengths_(lengths), is_plain_(lengths.first == 0) {
  // One step more than the first length shows that the stages do repeat.
  const std::uint64_t shortest = lead(task, strip) + trail(task, strip) + 1;
  Task model = task.on(strip.with_length((is_plain_ ? shortest : lengths.first) + lengths.step));
  if (model.fixed_by) model.fixed_by = lengthened(*task.fixed_by, strip, model.board);
  Cover cover = *model.cover(context);
  const Quotas quotas = Quotas::for_any_length(cover);
  std::vector<Permutation> symmetries;
  for (const Symmetry& symmetry : model.symmetries_keeping(quotas)) {
    const bool keeps_slices =
        symmetry.turn.source[strip.axis()] == strip.axis() && symmetry.turn.sign[strip.axis()] == 1;
    if (keeps_slices && !task.turned) symmetries.push_back(cell_images(cover, symmetry));
  }
  if (model.fixed_by) fold_positions(cover, *model.fixed_by, strip.axis());
  const std::uint64_t begin = lead(task, strip);
  const std::uint64_t end = begin + slices_per_step(task, strip);
  const auto last_row = static_cast<std::int64_t>(model.board.extent().rows) - 1;
  for (Cell& cell : cover.cells) {
    if (seam_reverses(strip)) cell.row = std::min(cell.row, last_row - cell.row);
    const auto slice = static_cast<std::uint64_t>(coordinate(cell, strip.axis()));
    cycle_begin_ += slice < begin ? 1 : 0;
    cycle_end_ += slice < end ? 1 : 0;
  }
  SweepOrder order = order_along(cover, strip.axis());
  route_ = std::make_shared<frontier::Route>(std::make_shared<Cover>(std::move(cover)), quotas,
                                             std::move(order), symmetries);
}

std::optional<Automaton> Model::compile(Allowance allowance, Context& context) const {
  std::vector<frontier::Stage> before;
  std::vector<frontier::Stage> cycle;
  std::vector<frontier::Stage> after;
  frontier::LegWriter legs(*route_);
  std::size_t legs_per_slice = 0;
  while (std::optional<frontier::Leg> leg = legs.next()) {
    (leg->end <= cycle_begin_ ? before
     : leg->end <= cycle_end_ ? cycle
                              : after)
        .push_back(std::move(leg->stage));
    if (leg->begin >= cycle_end_ && legs_per_slice == 0 &&
        std::ranges::binary_search(route_->order.slice_ends, leg->end)) {
      legs_per_slice = after.size();
      if (legs_per_slice > cycle.size() || !std::equal(after.begin(), after.end(), cycle.begin())) {
        fault("the slices of the strip do not repeat; please report this");
      }
      if (is_plain_) break;
    }
  }
  if (is_plain_) {
    before.clear();
    after.clear();
  }
  std::optional<Automaton> automaton = explore(*route_, before, cycle, after, allowance, context);
  if (automaton) automaton = merged(std::move(*automaton), context);
  return automaton;
}

}  // namespace tilecount::strip
