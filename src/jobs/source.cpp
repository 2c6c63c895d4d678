// A sequence takes its terms from one count each or, for a strip, from one sweep: that of its
// compiled automata, or the dense one, read off after each slice.

#include "jobs/source.hpp"

#include <algorithm>

#include "checkpoint/resumable.hpp"
#include "methods/profile/lengths.hpp"
#include "methods/strip/terms.hpp"
#include "model/board_instance.hpp"
#include "model/family.hpp"
#include "plan/plan.hpp"

namespace tilecount {
namespace {

using OnTerm = Source::OnTerm;

class AutomataJob final : public ResumableJob {
 public:
  AutomataJob(StripTerms& terms, Range range, const OnTerm& on_term)
      : terms_(terms), range_(range), on_term_(on_term) {}

  bool step() override {
    if (terms_.step_towards(range_.first)) return true;
    on_term_(range_.first, terms_.at(range_.first));
    return range_.first++ < range_.last;
  }
  [[nodiscard]] Packet layout() const override { return terms_.layout(); }
  void save(PartWriter& part) override { terms_.save(part); }
  void load(PartReader& part) override { terms_.load(part); }

 private:
  StripTerms& terms_;
  Range range_;  // of the terms still to come
  const OnTerm& on_term_;
};

// The last terms stand for all, as some of them may be 0 for a plain reason.
Source one_by_one(const Family& family, Range range, const Options& options, Context& context) {
  constexpr std::uint64_t terms_to_try = 6;
  const auto terms = static_cast<double>(range.last - range.first) + 1;
  Plan plan{"none", "the last terms are 0 for plain reasons"};
  for (std::uint64_t back = 0; back < terms_to_try && back <= range.last - range.first; ++back) {
    const Task task = task_of(family.member(range.last - back), options.modulus);
    const Strategy strategy = plan_task(task, {options.method, {"strip"}}, context);
    if (!strategy.why_none.empty()) continue;
    plan = strategy.summary();
    plan.why += "; each term is counted alone";
    plan.seconds = (plan.seconds + 1e-4) * (why_no_strip(family).empty() ? terms / 2 : 1);
    break;
  }
  return {plan, range.first};
}

Source by_automata(const LongMember& member, Range range, Context& context) {
  const auto terms = std::make_shared<StripTerms>(member, context);
  const std::uint64_t first = std::max(range.first, terms->first());
  return {terms->plan(std::max(first, range.last)), first,
          [=, &context](std::uint64_t from, const OnTerm& on_term) {
            AutomataJob job(*terms, {from, range.last}, on_term);
            run_job(job, context);
          }};
}

std::optional<Source> by_dense_sweep(const LongMember& member, Range range, Context& context) {
  const std::uint64_t first = std::max(
      range.first, member.first_to_reach(std::max<std::uint64_t>(member.settled_length, 1)));
  if (first > range.last) return std::nullopt;
  const Lengths lengths{member.length_at(first), static_cast<std::uint64_t>(member.length.slope)};
  const auto sweep =
      profile::LengthSweep::of(member.task, lengths, range.last - first + 1, context);
  if (!sweep) return std::nullopt;
  return Source{sweep->plan(), first, [=, &context](std::uint64_t n, const OnTerm& on_term) {
                  sweep->run(
                      n - first, [&](const Integer& count) { on_term(n++, count); }, context);
                }};
}

// The method of a sweep that the checkpoint has begun, unless another is asked for.
std::string sweep_to_resume(const Options& options, const Context& context) {
  const Record* record =
      context.checkpoint() == nullptr ? nullptr : context.checkpoint()->find(source_record);
  const std::string method = record == nullptr ? "" : PacketReader(record->values).text();
  return options.method.empty() || options.method == method ? method : "";
}

}  // namespace

Source choose_source(const Family& family, Range range, const Options& options, Context& context) {
  const std::optional<LongMember> member = long_member_of(family, options.modulus);
  const std::string begun = sweep_to_resume(options, context);
  if (member && (options.method == "strip" || begun == "strip")) {
    return by_automata(*member, range, context);
  }
  std::optional<Source> best;
  const auto consider = [&](std::optional<Source> source) {
    if (source && (!best || context.prefers(source->plan, best->plan))) best = std::move(source);
  };
  if (member && begun == "profile") consider(by_dense_sweep(*member, range, context));
  if (best) return *best;
  if (member && options.method.empty()) consider(by_automata(*member, range, context));
  constexpr double no_time_to_win = 0.02;
  if (best && best->plan.seconds < no_time_to_win) return *best;
  if (member && (options.method.empty() || options.method == "profile")) {
    consider(by_dense_sweep(*member, range, context));
  }
  try {
    const bool is_far = range.first / 8 > range.last - range.first;
    if (!best || is_far ||
        member->length_at(range.last) / 4 < member->task.instance->slices()->breadth() ||
        member->task.domino_board() != nullptr || !context.affords(best->plan)) {
      consider(one_by_one(family, range, options, context));
    }
  } catch (const Error& error) {
    // The early terms are worth having even where the last are out of reach.
    if (error.kind() != Error::Kind::limit) throw;
    context.poll();
  }
  constexpr double stepping_worth_a_leap = 1;
  const bool leaps = member && options.method.empty() &&
                     member->length_at(range.last) / 1000 > range.last - range.first;
  if (!best || (leaps && best->plan.seconds > stepping_worth_a_leap)) {
    return {{options.method.empty() ? "the quickest for each term" : options.method,
             "each term is counted alone"},
            range.first};
  }
  return *best;
}

}  // namespace tilecount
