// A sequence takes its terms from one count each or, for a strip, from one sweep: that of its
// compiled automata, or the dense one, read off after each slice.

#include <algorithm>
#include <cmath>

#include "family/members.hpp"
#include "family/strip_terms.hpp"
#include "model/family.hpp"
#include "runtime/fail.hpp"
#include "tiling/count.hpp"
#include "tiling/profile/lengths.hpp"

namespace tilecount {
namespace {

using OnTerm = std::function<void(std::uint64_t, const Integer&)>;

/// A way to the terms from `first` on.
struct Source {
  Plan plan;
  std::uint64_t first = 0;
  std::function<void(const OnTerm&)> run = {};  ///< Empty where each term is counted alone.
};

void require_valid(const Family& family, Range range) {
  if (range.first > range.last) {
    bad_input("the range {}..{} is reversed; put the smaller end first", range.first, range.last);
  }
  static_cast<void>(pieces_of(family.member(range.first)));
  static_cast<void>(pieces_of(family.member(range.last)));
}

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
  return {terms->plan(std::max(first, range.last)), first, [=](const OnTerm& on_term) {
            for (std::uint64_t n = first; n <= range.last; ++n) on_term(n, terms->at(n));
          }};
}

std::optional<Source> by_dense_sweep(const LongMember& member, Range range, Context& context) {
  const std::uint64_t first = std::max(
      range.first, member.first_to_reach(std::max<std::uint64_t>(member.settled_length, 1)));
  if (first > range.last) return std::nullopt;
  const strip::Lengths lengths{member.length_at(first),
                               static_cast<std::uint64_t>(member.length.slope)};
  const auto sweep =
      profile::LengthSweep::of(member.task, member.strip, lengths, range.last - first + 1, context);
  if (!sweep) return std::nullopt;
  return Source{sweep->plan(), first, [=, &context](const OnTerm& on_term) {
                  std::uint64_t n = first;
                  sweep->run([&](const Integer& count) { on_term(n++, count); }, context);
                }};
}

Source choose_source(const Family& family, Range range, const Options& options, Context& context) {
  require_valid(family, range);
  const std::optional<LongMember> member = LongMember::of(family, options.modulus);
  if (member && options.method == "strip") return by_automata(*member, range, context);
  std::optional<Source> best;
  const auto consider = [&](std::optional<Source> source) {
    if (source && (!best || context.prefers(source->plan, best->plan))) best = std::move(source);
  };
  if (member && options.method.empty()) consider(by_automata(*member, range, context));
  constexpr double no_time_to_win = 0.02;
  if (best && best->plan.seconds < no_time_to_win) return *best;
  if (member && (options.method.empty() || options.method == "profile")) {
    consider(by_dense_sweep(*member, range, context));
  }
  try {
    const bool is_far = range.first / 8 > range.last - range.first;
    if (!best || is_far || member->length_at(range.last) / 4 < member->strip.breadth() ||
        member->task.is_flat_dominoes() || !context.affords(best->plan)) {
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

// The strip method is forced only on the members that are long enough for it.
Options for_members(Options options, const Source& source) {
  if (source.run && options.method == "strip") options.method.clear();
  return options;
}

}  // namespace

void sequence(const Family& family, Range range,
              const std::function<void(std::uint64_t, const Count&)>& on_term,
              const Options& options) {
  Context context(options);
  const Source source = choose_source(family, range, options, context);
  const bool sweeps = source.run && source.first <= range.last && context.affords(source.plan, 8);
  const Options each = for_members(options, source);
  for (std::uint64_t n = range.first; n <= range.last && (!sweeps || n < source.first); ++n) {
    on_term(n, count(family.member(n), each, context));
  }
  if (!sweeps) return;
  context.begin_stage(source.plan.method, 0, 1);
  source.run([&](std::uint64_t n, const Integer& value) {
    Count term{{source.plan.method}, value};
    if (options.check) {
      term.checked_by = check_term(family, n, value, term.method, options.modulus, context);
    }
    context.advance(1 / (static_cast<double>(range.last - source.first) + 1));
    on_term(n, term);
  });
}

void sequence_by(const Family& family, std::string_view tile, Range range,
                 const std::function<void(std::uint64_t, const CountsByCopies&)>& on_term,
                 const Options& options) {
  Context context(options);
  require_valid(family, range);
  for (std::uint64_t n = range.first; n <= range.last; ++n) {
    on_term(n, count_by(family.member(n), tile, options, context));
  }
}

Plan explain(const Family& family, Range range, const Options& options) {
  Context context(options);
  return choose_source(family, range, options, context).plan;
}

}  // namespace tilecount
