// Schedules a long board one stretch at a time. Away from holes, a stretch has the same operations
// as an earlier one, so the last few schedules are kept and used again.

#include "methods/profile/stretches.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount::profile {

StretchScheduler::StretchScheduler(const Stretches& stretches, unsigned width, Geometry geometry,
                                   const Budget& budget)
    : stretches_(stretches),
      width_(width),
      geometry_(geometry),
      most_kept_(static_cast<std::size_t>(std::clamp(
          static_cast<double>(budget.memory()) / 4 / stretch_bytes(stretches), 1.0, 16.0))) {}

Work StretchScheduler::at(std::uint64_t index) {
  while (index_ <= index) last_ = next();
  return last_;
}

void StretchScheduler::return_to(const Packet& saved) {
  PacketReader reader(saved);
  index_ = reader.word();
  subcube_ = {reader.word(), reader.word()};
  writer_.load(reader);
}

Work StretchScheduler::next() {
  bookmark_.words.clear();
  writer_.save(bookmark_.add(index_).add(subcube_.live).add(subcube_.pins));
  std::vector<Operation> program = writer_.write(stretches_.at(index_++));
  auto known = std::ranges::find_if(
      recent_, [&](const Known& old) { return old.before == subcube_ && old.program == program; });
  if (known == recent_.end()) {
    for (const Operation& operation : program) {
      if (operation.mask >> width_ != 0) fault("a stretch of the board is wider than planned");
    }
    if (recent_.size() == most_kept_) recent_.pop_front();
    Subcube after = subcube_;
    auto work = std::make_shared<const Schedule>(schedule(program, width_, geometry_, after));
    known = recent_.insert(recent_.end(), {std::move(program), subcube_, after, std::move(work)});
  }
  subcube_ = known->after;
  return {known->schedule, writer_.empty_frontier()};
}

}  // namespace tilecount::profile
