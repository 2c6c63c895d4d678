#include "arguments.hpp"
#include "arith/integers.hpp"
#include "commands.hpp"
#include "output_stream.hpp"
#include "report.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::app {
namespace {

constexpr unsigned long most_digits_in_a_b_file = 1000;

bool is_too_long_for_a_b_file(const Integer& term) {
  // The size that GMP gives may be one too many.
  return mpz_sizeinbase(term.get_mpz_t(), 10) > most_digits_in_a_b_file &&
         term >= power(10, most_digits_in_a_b_file, {});
}

}  // namespace

Status run_sequence(const Invocation& request) {
  const Options options = options_of(request);
  const Family family = family_of(request);
  if (!request.range) bad_input("say which terms you want, as in --range 0..20");
  const Range range = parse_range(*request.range);
  if (request.explain) {
    const Plan plan = request.by ? explain_by(family.member(range.last), *request.by, options)
                                 : explain(family, range, options);
    return answer(request, report(plan, request.json));
  }
  OutputStream output(request);
  std::string checked_by;
  const auto write = [&](std::uint64_t n, const auto& term) {
    output.write(report(term, options, request.json, n));
    checked_by = term.checked_by;
  };
  if (request.by) {
    sequence_by(family, *request.by, range, write, options);
  } else {
    bool is_b_file = !request.json;
    const auto write_and_warn = [&](std::uint64_t n, const Count& term) {
      write(n, term);
      if (!is_b_file || !is_too_long_for_a_b_file(term.value)) return;
      is_b_file = false;
      tell(fmt::format("a({}) has over {} digits, the most that the OEIS takes in a b-file", n,
                       most_digits_in_a_b_file));
    };
    sequence(family, range, write_and_warn, options);
  }
  output.finish();
  if (options.check) tell("every term is confirmed; the last by " + checked_by);
  return Status::answered;
}

Status run_recurrence(const Invocation& request) {
  const Options options = options_of(request);
  const Family family = family_of(request);
  if (request.explain) {
    return answer(request, report(explain_recurrence(family, options), request.json));
  }
  const Recurrence result = recurrence(family, options);
  tell(result);
  return answer(request, report(result, options, request.json));
}

}  // namespace tilecount::app
