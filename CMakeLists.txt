cmake_minimum_required(VERSION 3.22)
project(tilecount VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Counts, exactly, the ways to tile or fill a grid")

option(TILECOUNT_COMMAND "Build the command, and the rules to install" ${PROJECT_IS_TOP_LEVEL})
option(TILECOUNT_MPI "Build tilecount-mpi too" OFF)
option(TILECOUNT_PYTHON "Build the Python module" OFF)
option(TILECOUNT_BUNDLED "Draw with the Cairo and the font that scripts/wheel adds" OFF)
option(TILECOUNT_TESTS "Build the tests" OFF)
option(TILECOUNT_BENCH "Build the benchmarks' baselines" OFF)
option(TILECOUNT_WERROR "Treat warnings as errors" OFF)
option(TILECOUNT_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(TILECOUNT_LARGE_UNITS "Compile many folders as one: quicker once, slower after each edit" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/dependencies.cmake)
include(cmake/compile_options.cmake)
# Of these only the headers are used; see supported_simd().
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
# Cairo is loaded only when a picture is drawn; see src/draw/cairo.cpp.
find_path(CAIRO_INCLUDE_DIR cairo/cairo-pdf.h REQUIRED)
include(cmake/versions.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(tilecount STATIC ${library_sources})
add_library(tilecount::tilecount ALIAS tilecount)
target_compile_features(tilecount PUBLIC cxx_std_20)
target_include_directories(tilecount PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE src)
set_target_properties(tilecount PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(tilecount SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
                           ${CAIRO_INCLUDE_DIR})
target_compile_definitions(tilecount PRIVATE TILECOUNT_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilecount PUBLIC tilecount::gmp
  PRIVATE tilecount::flint tilecount::mpfr tilecount::cadical tilecount::amd tilecount::planarity
          fmt::fmt pugixml::pugixml PNG::PNG Threads::Threads
          ${CMAKE_DL_LIBS})
tilecount_compile_options(tilecount)
tilecount_group_by_folder(tilecount)
# Else each folder would parse these again. But ccache stores nothing that is compiled with them.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  target_precompile_headers(tilecount PRIVATE <fmt/format.h> <gmpxx.h> <algorithm> <atomic> <chrono>
                            <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric>
                            <optional> <set> <span> <variant> <vector>)
endif()
if(TILECOUNT_BUNDLED)
  set_source_files_properties(src/draw/cairo.cpp PROPERTIES COMPILE_DEFINITIONS TILECOUNT_BUNDLED)
endif()

if(TILECOUNT_COMMAND)
  add_subdirectory(app)
  if(NOT SKBUILD)
    add_subdirectory(packaging)
  endif()
endif()
if(TILECOUNT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TILECOUNT_BENCH)
  add_subdirectory(bench)
endif()
if(TILECOUNT_PYTHON)
  add_subdirectory(python)
endif()
