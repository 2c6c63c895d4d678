#pragma once

#include <nlohmann/json.hpp>

#include <string>

#include "tilecount/count.hpp"

namespace tilecount::app {

using Json = nlohmann::ordered_json;

/// In ASCII, so that no text of a user's can act on a terminal.
inline std::string dumped(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

inline void add_provenance(Json& object, const Provenance& provenance) {
  object["method"] = provenance.method;
  if (!provenance.checked_by.empty()) object["checked_by"] = provenance.checked_by;
  if (!provenance.notes.empty()) object["notes"] = provenance.notes;
}

}  // namespace tilecount::app
