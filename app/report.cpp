#include "report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "runtime/units.hpp"

namespace tilecount::app {
namespace {

using Json = nlohmann::ordered_json;

std::string line_of(const Json& object) {
  return object.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

void add_provenance(Json& object, const Provenance& provenance, const Options& options) {
  object["method"] = provenance.method;
  if (options.modulus) object["modulus"] = std::to_string(*options.modulus);
  if (!provenance.checked_by.empty()) object["checked_by"] = provenance.checked_by;
  if (!provenance.notes.empty()) object["notes"] = provenance.notes;
}

}  // namespace

std::string report(const Count& count, const Options& options, bool json) {
  if (!json) return count.value.get_str() + '\n';
  Json object{{"count", count.value.get_str()}};
  add_provenance(object, count, options);
  return line_of(object);
}

std::string report(const CountsByCopies& counts, const Options& options, bool json) {
  std::string text;
  for (std::size_t k = 0; k < counts.values.size(); ++k) {
    if (!json) {
      text += fmt::format("{} {}\n", k, counts.values[k].get_str());
      continue;
    }
    Json object{{"k", k}, {"count", counts.values[k].get_str()}};
    add_provenance(object, counts, options);
    text += line_of(object);
  }
  return text;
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
  return text + fmt::format("time:   {}\nmemory: {}\n",
                            plan.seconds < 1e-3 ? "under 1 ms" : format_seconds(plan.seconds),
                            format_bytes(plan.bytes));
}

}  // namespace tilecount::app
