#include "methods/ranked/course.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/costs.hpp"

namespace tilecount::ranked {
namespace {

std::optional<Course> course_along(const Legs& legs, const std::string& order, PassWriter& writer,
                                   const Budget& budget) {
  Course course{order, legs.width, writer.lanes()};
  const Layout* layout = &writer.first_layout();
  for (const std::uint32_t leg : legs.numbers) {
    const Pass* pass = writer.pass_for(*layout, leg);
    if (pass == nullptr) return std::nullopt;
    layout = pass->after;
    course.passes.push_back(pass);
    course.pages = std::max(course.pages, pass->most_pages);
    for (const Program& program : pass->programs) {
      course.strip_pages = std::max<std::uint64_t>(course.strip_pages, program.stores.size());
      course.scratch_bytes = std::max(course.scratch_bytes, sizeof(Word) * program.scratch_words);
    }
    course.bounds += pass->bounds;
    course.seconds += pass->seconds;
    if (course.bytes(1) <= 2 * static_cast<double>(budget.memory()) && course.pages >> 31 == 0)
      continue;
    course.is_complete = false;
    course.seconds = 2 * pass->seconds * static_cast<double>(legs.numbers.size());
    break;
  }
  return course;
}

}  // namespace

std::optional<Course> whole_course(const Cover& cover, const SweepOrder& order, PassWriter& writer,
                                   const Budget& budget) {
  const std::optional<Legs> legs = cut_into_legs(cover, order, {}, writer.legs);
  return legs ? course_along(*legs, order.name, writer, budget) : std::nullopt;
}

std::optional<Course> half_course(const HalfCover& half, PassWriter& writer, const Budget& budget) {
  const std::optional<Legs> legs =
      cut_into_legs(half.cover, half.order, half.partners, writer.legs);
  std::optional<Course> course =
      legs ? course_along(*legs, half.order.name, writer, budget) : std::nullopt;
  if (!course || !course->is_complete) return std::nullopt;
  course->meeting = Meeting::of(half, *legs, *course->passes.back()->after, writer.lanes());
  if (!course->meeting) return std::nullopt;
  const double terms = course->meeting->terms();
  Bounds middle{0, half.middles.front().weight.degree, half.middles.front().weight.degree};
  for (const HalfCover::Middle& each : half.middles)
    middle = middle.or_else({each.weight.bits(), each.weight.degree, each.weight.degree});
  middle.bits += std::log2(2 * terms + 1);
  // Each term is a product of two entries and a middle's weight.
  const Bounds of_entry = course->bounds;
  course->bounds += of_entry;
  course->bounds += middle;
  course->seconds += cost::met_entry * terms;
  return course;
}

}  // namespace tilecount::ranked
