#include "report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json.hpp"
#include "runtime/units.hpp"

namespace tilecount::app {
namespace {

std::string line_of(const Json& object) { return dumped(object) + '\n'; }

void add_context(Json& object, const Provenance& provenance, const Options& options) {
  add_provenance(object, provenance);
  if (options.modulus) object["modulus"] = std::to_string(*options.modulus);
}

using Index = std::optional<std::uint64_t>;

std::string count_line(Index n, Index k, const Integer& count, const Provenance& provenance,
                       const Options& options, bool json) {
  const auto field = [](Index index) { return index ? fmt::format("{} ", *index) : ""; };
  if (!json) return field(n) + field(k) + count.get_str() + '\n';
  Json object;
  if (n) object["n"] = *n;
  if (k) object["k"] = *k;
  object["count"] = count.get_str();
  add_context(object, provenance, options);
  return line_of(object);
}

std::vector<std::string> in_digits(const std::vector<Integer>& numbers) {
  std::vector<std::string> digits;
  digits.reserve(numbers.size());
  for (const Integer& number : numbers) digits.push_back(number.get_str());
  return digits;
}

}  // namespace

std::string report(const Count& count, const Options& options, bool json, Index n) {
  return count_line(n, {}, count.value, count, options, json);
}

std::string report(const CountsByCopies& counts, const Options& options, bool json, Index n) {
  std::string text;
  for (std::size_t k = 0; k < counts.values.size(); ++k) {
    text += count_line(n, k, counts.values[k], counts, options, json);
  }
  return text;
}

std::string report(const Recurrence& recurrence, const Options& options, bool json) {
  if (!json) {
    return fmt::format("order: {}\nsignature: ({})\nfrom: {}\nterms: {}\ngenerating function: {}\n",
                       recurrence.signature.size(), fmt::join(in_digits(recurrence.signature), ","),
                       recurrence.from, fmt::join(in_digits(recurrence.terms), ", "),
                       recurrence.generating_function());
  }
  Json object{{"order", recurrence.signature.size()},
              {"signature", in_digits(recurrence.signature)},
              {"from", recurrence.from},
              {"terms", in_digits(recurrence.terms)},
              {"numerator", in_digits(recurrence.numerator)},
              {"denominator", in_digits(recurrence.denominator)},
              {"generating_function", recurrence.generating_function()},
              {"proved", true}};
  add_context(object, recurrence, options);
  return line_of(object);
}

std::string report(const Plan& plan, bool json) {
  if (json) {
    return line_of({{"method", plan.method},
                    {"why", plan.why},
                    {"order", plan.order},
                    {"width", plan.width},
                    {"seconds", plan.seconds},
                    {"bytes", plan.bytes}});
  }
  std::string text = fmt::format("method: {}\nwhy:    {}\n", plan.method, plan.why);
  if (!plan.order.empty()) text += fmt::format("order:  {}\n", plan.order);
  if (plan.width > 0) text += fmt::format("width:  {}\n", plan.width);
  if (plan.seconds == 0 && plan.bytes == 0) return text;
  return text + fmt::format("time:   {}\nmemory: {}\n",
                            plan.seconds < 1e-3 ? "under 1 ms" : format_seconds(plan.seconds),
                            format_bytes(plan.bytes));
}

}  // namespace tilecount::app
