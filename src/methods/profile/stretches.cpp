#include "methods/profile/stretches.hpp"

#include <algorithm>
#include <array>

#include "lattice/crop.hpp"
#include "lattice/strip.hpp"
#include "runtime/fail.hpp"

namespace tilecount::profile {

std::optional<Stretches> Stretches::of(const Task& task) {
  constexpr std::uint64_t cells_per_stretch = 8192;
  constexpr double widest_section = 32;
  const Extent& extent = task.board.extent();
  const std::array sides{extent.rows, extent.columns, extent.layers};
  const auto axis = static_cast<std::size_t>(std::ranges::max_element(sides) - sides.begin());
  const double section =
      static_cast<double>(sides[(axis + 1) % 3]) * static_cast<double>(sides[(axis + 2) % 3]);
  const Wrap wrap = task.board.wrap();
  const bool has_free_ends =
      wrap == Wrap::none || axis == 2 || (wrap == Wrap::cylinder && axis == 0);
  if (!has_free_ends || task.fixed_by || section > widest_section ||
      task.board.area() <= 2 * cells_per_stretch) {
    return std::nullopt;
  }
  return Stretches(task, axis, cells_per_stretch / static_cast<std::uint64_t>(section));
}

Stretches::Stretches(Task task, std::size_t axis, std::uint64_t step)
    : task_(std::move(task)),
      axis_(axis),
      length_(side_of(task_.board.extent(), axis)),
      step_(step),
      reach_(reach_along(*task_.pieces, axis)) {}

Cell Stretches::along(std::uint64_t distance) const {
  std::array<std::int64_t, 3> position{};
  position[axis_] = static_cast<std::int64_t>(distance);
  return {position[0], position[1], position[2]};
}

Extent Stretches::extent_at(std::uint64_t index) const {
  Extent extent = task_.board.extent();
  side(extent, axis_) = std::min(step_ + reach_, length_ - index * step_);
  return extent;
}

Stretches::Stretch Stretches::stretch_of(Board board) const {
  Cover cover = cover_of(board.set_wrap(task_.board.wrap()), *task_.pieces);
  SweepOrder order = order_along(cover, axis_);
  const auto own_cells = std::ranges::count_if(cover.cells, [&](const Cell& cell) {
    return std::array{cell.row, cell.column, cell.layer}[axis_] < static_cast<std::int64_t>(step_);
  });
  return {std::move(cover), std::move(order), static_cast<std::size_t>(own_cells)};
}

Stretches::Stretch Stretches::at(std::uint64_t index) const {
  return stretch_of(crop(task_.board, along(index * step_), extent_at(index)));
}

Stretches::Stretch Stretches::widest() const {
  const Extent extent = extent_at(0);
  return stretch_of(Board::box(extent.rows, extent.columns, extent.layers));
}

double Stretches::bytes() const {
  const Extent extent = extent_at(0);
  constexpr double with_operations = 6;
  return with_operations *
         cover_bytes(Board::box(extent.rows, extent.columns, extent.layers), *task_.pieces);
}

StretchScheduler::StretchScheduler(const Stretches& stretches, unsigned width, Geometry geometry,
                                   const Context& context)
    : stretches_(stretches),
      width_(width),
      geometry_(geometry),
      most_kept_(static_cast<std::size_t>(
          std::clamp(static_cast<double>(context.memory()) / 4 / stretches.bytes(), 1.0, 16.0))) {}

Work StretchScheduler::at(std::uint64_t index) {
  while (index_ <= index) last_ = next();
  return last_;
}

void StretchScheduler::return_to(const Packet& saved) {
  PacketReader reader(saved);
  index_ = reader.word();
  slice_ = {reader.word(), reader.word()};
  writer_.load(reader);
}

Work StretchScheduler::next() {
  bookmark_.words.clear();
  writer_.save(bookmark_.add(index_).add(slice_.live).add(slice_.pins));
  const auto [cover, order, own_cells] = stretches_.at(index_++);
  std::vector<Operation> program = writer_.write(cover, order, own_cells, stretches_.advance());
  auto known = std::ranges::find_if(
      recent_, [&](const Known& old) { return old.before == slice_ && old.program == program; });
  if (known == recent_.end()) {
    for (const Operation& operation : program) {
      if (operation.mask >> width_ != 0) fault("a stretch of the board is wider than planned");
    }
    if (recent_.size() == most_kept_) recent_.pop_front();
    Slice after = slice_;
    auto work = std::make_shared<const Schedule>(schedule(program, width_, geometry_, after));
    known = recent_.insert(recent_.end(), {std::move(program), slice_, after, std::move(work)});
  }
  slice_ = known->after;
  return {known->schedule, writer_.empty_frontier()};
}

}  // namespace tilecount::profile
