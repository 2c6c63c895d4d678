#pragma once

#include <map>
#include <string_view>

namespace tilecount::app {

/// The text of each file in app/page, by its name. CMake writes the definition.
const std::map<std::string_view, std::string_view>& page_files();

}  // namespace tilecount::app
