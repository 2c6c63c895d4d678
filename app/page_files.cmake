# Writes ${page_source}, which holds the page's files as strings.
file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(entries "")
foreach(file ${page_files})
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND entries "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
set(page_source ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
file(CONFIGURE OUTPUT ${page_source} @ONLY CONTENT [[
#include "@CMAKE_CURRENT_SOURCE_DIR@/serve/page_files.hpp"

const std::map<std::string_view, std::string_view>& tilecount::app::page_files() {
  static const std::map<std::string_view, std::string_view> files{@entries@};
  return files;
}
]])
