#include "arguments.hpp"
#include "commands.hpp"
#include "output_stream.hpp"
#include "report.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"
#include "tilecount/parse.hpp"

namespace tilecount::app {

Status run_sequence(const Request& request) {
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
    sequence(family, range, write, options);
  }
  output.finish();
  if (options.check) tell("every term is confirmed; the last by " + checked_by);
  return Status::answered;
}

Status run_recurrence(const Request& request) {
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
