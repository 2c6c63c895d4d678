#pragma once

#include "io/text.hpp"
#include "jobs/request.hpp"

namespace tilecount {

struct Input {
  std::string bytes;
  std::string source;
};

/// What the request holds for that option, or else the file.
inline Input input_of(const Request& request, std::string_view option, const std::string& path) {
  const auto content = request.contents.find(option);
  if (content != request.contents.end()) return {content->second, path};
  return {request.read(path), source_name(path)};
}

/// Empty unless the board is an exact cover.
inline std::string cover_format(const Request& request) {
  const bool is_dlx_by_name =
      lower_case(request.board.value_or("")).ends_with(".dlx") && !request.cells;
  const std::string format = lower_case(request.format.value_or(is_dlx_by_name ? "dlx" : ""));
  return format == "dlx" || format == "matrix" ? format : "";
}

inline bool asks_for_local_rules(const Request& request) {
  return request.symbols || request.wang || request.border || !request.rule.empty() ||
         !request.apart.empty() || !request.around.empty() || !request.forbid.empty() ||
         request.contents.contains("window");
}

}  // namespace tilecount
