#include "report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arith/integers.hpp"
#include "json.hpp"
#include "runtime/units.hpp"

namespace tilecount::app {
namespace {

std::string line_of(const Json& object) { return dumped(object) + '\n'; }

void add_context(Json& object, const Provenance& provenance, const Options& options) {
  add_provenance(object, provenance);
  if (options.modulus) object["modulus"] = std::to_string(*options.modulus);
}

/// What stands between a line's place and its count.
struct Labels {
  std::vector<std::uint64_t> copies = {};
  std::optional<Integer> best = {};
};

// In JSON, the copies of one tile are "k" too, unless that is a table's column.
std::string count_line(Place place, const Labels& labels, const std::string& count,
                       const Provenance& provenance, const Options& options, bool json) {
  if (!json) {
    std::string line;
    for (const auto& index : {place.n, place.k}) line += index ? fmt::format("{} ", *index) : "";
    for (const std::uint64_t copies : labels.copies) line += fmt::format("{} ", copies);
    return line + (labels.best ? labels.best->get_str() + ' ' : "") + count + '\n';
  }
  Json object;
  if (place.n) object["n"] = *place.n;
  if (place.k) object["k"] = *place.k;
  if (labels.copies.size() == 1 && !place.k) {
    object["k"] = labels.copies.front();
  } else if (!labels.copies.empty()) {
    object["copies"] = labels.copies;
  }
  if (labels.best) object["best"] = labels.best->get_str();
  object["count"] = count;
  add_context(object, provenance, options);
  return line_of(object);
}

std::vector<std::string> each_in_digits(const std::vector<Fraction>& numbers) {
  std::vector<std::string> digits;
  digits.reserve(numbers.size());
  for (const Fraction& number : numbers) digits.push_back(number.get_str());
  return digits;
}

}  // namespace

std::string in_digits(const Integer& value, const Integer& denominator) {
  return denominator == 1 ? value.get_str() : fraction(value, denominator).get_str();
}

std::string report(const Count& count, const Options& options, bool json, Place place) {
  return count_line(place, {{}, count.best}, in_digits(count.value, count.denominator), count,
                    options, json);
}

std::string report(const CountsByCopies& counts, const Options& options, bool json, Place place) {
  std::string text;
  for (std::uint64_t i = 0; i < counts.values.size(); ++i) {
    text += count_line(place, {counts.copies.empty() ? std::vector{i} : counts.copies[i]},
                       in_digits(counts.values[i], counts.denominator), counts, options, json);
  }
  return text;
}

std::string report(const Recurrence& recurrence, const Options& options, bool json) {
  const auto [signature, terms, numerator, denominator] = recurrence.as_fractions();
  if (!json) {
    return fmt::format("order: {}\nsignature: ({})\nfrom: {}\nterms: {}\ngenerating function: {}\n",
                       signature.size(), fmt::join(each_in_digits(signature), ","), recurrence.from,
                       fmt::join(each_in_digits(terms), ", "), recurrence.generating_function());
  }
  Json object{{"order", signature.size()},
              {"signature", each_in_digits(signature)},
              {"from", recurrence.from},
              {"terms", each_in_digits(terms)},
              {"numerator", each_in_digits(numerator)},
              {"denominator", each_in_digits(denominator)},
              {"generating_function", recurrence.generating_function()},
              {"proved", true}};
  if (recurrence.first > 0) object["first"] = recurrence.first;
  add_context(object, recurrence, options);
  return line_of(object);
}

std::string report(const Growth& growth, bool json) {
  if (!json) return growth.value + '\n';
  Json object{{"growth", growth.value},
              {"lower", growth.lower},
              {"upper", growth.upper},
              {"factor", growth.factor}};
  add_provenance(object, growth);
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
