#include "checkpoint/resumable.hpp"
#include "jobs/count.hpp"
#include "jobs/identity.hpp"
#include "jobs/members.hpp"
#include "jobs/saved_terms.hpp"
#include "jobs/source.hpp"
#include "plan/saved_counts.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

void require_valid(const Family& family, Range range) {
  if (range.first > range.last) {
    bad_input("the range {}..{} is reversed; put the smaller end first", range.first, range.last);
  }
  static_cast<void>(task_of(family.member(range.first), {}));
  static_cast<void>(task_of(family.member(range.last), {}));
}

// The strip method is forced only on the members that are long enough for it.
Options for_members(Options options, const Offer& source) {
  if (source.terms.run && options.method == "strip") options.method.clear();
  return options;
}

CountsByCopies as_term(const Count& count) { return {count, {count.value}}; }

void run_sweep(const Offer& source, const Family& family, Range range, SavedTerms& terms,
               Context& context) {
  Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint != nullptr) {
    checkpoint->begin_job(sweep_records);
    checkpoint->note(source_record, Packet().add_text(source.plan.method));
  }
  const double share = 1 / (static_cast<double>(range.last - source.terms.first) + 1);
  context.begin_stage(source.plan.method, 0, 1);
  context.skip(share * static_cast<double>(terms.next() - source.terms.first));
  source.terms.run(terms.next(), [&](std::uint64_t n, const Integer& value) {
    CountsByCopies term{{source.plan.method}, {value}};
    if (context.options().check) {
      const StopHold none(context, false);
      term.checked_by =
          check_term(family, n, value, term.method, context.options().modulus, context);
    }
    terms.add(term);
    context.advance(share);
  });
  if (checkpoint != nullptr) checkpoint->erase_under(sweep_records);
}

void add_terms(const Family& family, Range range, SavedTerms& terms, Context& context) {
  const Options& options = context.options();
  const Offer source = choose_source(family, range, options, context);
  const bool sweeps = source.terms.run && source.terms.first <= range.last &&
                      context.affords(source.plan, sweep_overestimate);
  require_same_plan(sweeps ? source.plan.method : "", context.team());
  const Options each = for_members(options, source);
  while (terms.next() <= range.last && (!sweeps || terms.next() < source.terms.first)) {
    terms.add(as_term(count(family.member(terms.next()), each, context)));
  }
  if (sweeps) run_sweep(source, family, range, terms, context);
}

void run_sequence(const Family& family, std::optional<std::string_view> by, Range range,
                  const SavedTerms::OnTerm& on_term, const Options& options) {
  Context context(options, Context::Call::long_running);
  require_valid(family, range);
  const auto identity = [&] { return identity_of(family, range.first, by, options); };
  with_checkpoint(context, identity, [&] {
    SavedTerms terms(range, on_term, context);
    if (!by && terms.next() <= range.last) add_terms(family, range, terms, context);
    while (by && terms.next() <= range.last) {
      terms.add(count_by(family.member(terms.next()), *by, options, context));
    }
  });
}

}  // namespace

void sequence(const Family& family, Range range,
              const std::function<void(std::uint64_t, const Count&)>& on_term,
              const Options& options) {
  const auto on_count = [&](std::uint64_t n, const CountsByCopies& term) {
    on_term(n, {term, term.values.at(0)});
  };
  run_sequence(family, std::nullopt, range, on_count, options);
}

void sequence_by(const Family& family, std::string_view tile, Range range,
                 const std::function<void(std::uint64_t, const CountsByCopies&)>& on_term,
                 const Options& options) {
  run_sequence(family, tile, range, on_term, options);
}

Plan explain(const Family& family, Range range, const Options& options) {
  Context context(options, Context::Call::long_running);
  require_valid(family, range);
  return choose_source(family, range, options, context).plan;
}

}  // namespace tilecount
