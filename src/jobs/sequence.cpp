#include "jobs/sequence.hpp"

#include "checkpoint/resumable.hpp"
#include "jobs/count.hpp"
#include "jobs/identity.hpp"
#include "jobs/members.hpp"
#include "jobs/source.hpp"
#include "plan/saved_counts.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

/// Where the terms of a range come from.
struct Source {
  Source(const Family& family, const std::optional<std::string>& by, Range range, Context& context)
      : scope{by, family.member(range.last).board.area()},
        member(long_member_of(family, scope, context.options().modulus)),
        offer(choose_source(family, scope, member ? &member->task : nullptr, range,
                            context.options(), context)) {}

  Scope scope;
  std::optional<LongMember> member;
  Offer offer;
};

// The strip method is forced only on the members that are long enough for it.
Options for_members(Options options, const Offer& source) {
  if (source.terms.run && options.method == "strip") options.method.clear();
  return options;
}

void run_sweep(const Source& source, const Family& family, Range range, SavedTerms& terms,
               Context& context) {
  const TermSweep& sweep = source.offer.terms;
  const std::string& method = source.offer.plan.method;
  const Weighing& weighing = source.member.value().weighing;
  const Modulus modulus = context.options().modulus;
  Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint != nullptr) {
    checkpoint->begin_job(sweep_records);
    checkpoint->note(source_record, Packet().add_text(method));
  }
  const double share = 1 / (static_cast<double>(range.last - sweep.first) + 1);
  context.begin_stage(method, 0, 1);
  context.skip(share * static_cast<double>(terms.next() - sweep.first));
  sweep.run(terms.next(), [&](std::uint64_t n, const Counts& counts) {
    Totals term;
    {
      const StopHold none(context, false);
      term = weighing.is_direct()
                 ? weighing.totals_of(counts, 0, modulus)
                 : totals_for(family.member(n), weighing, counts, modulus, context);
      if (context.options().check)
        term.checked_by =
            check_term(family.member(n), source.scope, counts, method, modulus, context);
    }
    term.method = method;
    terms.add(term);
    context.advance(share);
  });
  if (checkpoint != nullptr) checkpoint->erase_under(sweep_records);
}

void run_sequence(const Family& family, const std::optional<std::string>& by, Range range,
                  const SavedTerms::OnTerm& on_term, const Options& options) {
  Context context(options, Context::Call::long_running);
  require_valid(family, by, range, options.modulus);
  const auto identity = [&] { return identity_of(family, range.first, by, options); };
  with_checkpoint(context, identity, [&] {
    SavedTerms terms(range, 0, on_term, context);
    add_terms(family, by, range, terms, context);
  });
}

Plan plan_of(const Family& family, const std::optional<std::string>& by, Range range,
             const Options& options) {
  Context context(options, Context::Call::long_running);
  require_valid(family, by, range, options.modulus);
  return Source(family, by, range, context).offer.plan;
}

}  // namespace

void require_valid(const Family& family, const std::optional<std::string>& by, Range range,
                   Modulus modulus) {
  if (range.first > range.last) {
    bad_input("the range {}..{} is reversed; put the smaller end first", range.first, range.last);
  }
  for (const std::uint64_t n : {range.first, range.last}) {
    TilingProblem member = family.member(n);
    // A weight that even the last member is too small for is a mistake.
    if (n == range.last) member.placement_weights = family.base.placement_weights;
    static_cast<void>(task_of(member, Weighing(member, {.by = by, .area = 0}), modulus));
  }
}

void add_terms(const Family& family, const std::optional<std::string>& by, Range range,
               SavedTerms& terms, Context& context) {
  if (terms.next() > range.last) return;
  const Source source(family, by, range, context);
  const TermSweep& sweep = source.offer.terms;
  const bool sweeps = sweep.run && sweep.first <= range.last &&
                      context.affords(source.offer.plan, sweep_overestimate);
  require_same_plan(sweeps ? source.offer.plan.method : "", context.team());
  const Options each = for_members(context.options(), source.offer);
  while (terms.next() <= range.last && (!sweeps || terms.next() < sweep.first))
    terms.add(count_totals(family.member(terms.next()), {by}, each, context));
  if (sweeps) run_sweep(source, family, range, terms, context);
}

void sequence(const Family& family, Range range,
              const std::function<void(std::uint64_t, const Count&)>& on_term,
              const Options& options) {
  const auto on_count = [&](std::uint64_t n, Totals term) {
    on_term(n, std::move(term).as_count());
  };
  run_sequence(family, std::nullopt, range, on_count, options);
}

void sequence_by(const Family& family, std::string_view tile, Range range,
                 const std::function<void(std::uint64_t, const CountsByCopies&)>& on_term,
                 const Options& options) {
  run_sequence(family, std::string(tile), range, on_term, options);
}

Plan explain(const Family& family, Range range, const Options& options) {
  return plan_of(family, std::nullopt, range, options);
}

Plan explain_by(const Family& family, std::string_view tile, Range range, const Options& options) {
  return plan_of(family, std::string(tile), range, options);
}

}  // namespace tilecount
