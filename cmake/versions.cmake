# Names every tool and library that is too old, before the compiler would stumble over one.

# The numbers of these macros in a header, joined by dots.
function(tilecount_header_version result header)
  set(numbers)
  foreach(macro ${ARGN})
    file(STRINGS ${header} lines REGEX "^#define ${macro} +[0-9]+")
    string(REGEX MATCH " ([0-9]+)" ignored "${lines}")
    list(APPEND numbers ${CMAKE_MATCH_1})
  endforeach()
  list(JOIN numbers . version)
  set(${result} "${version}" PARENT_SCOPE)
endfunction()

set(too_old "")
function(tilecount_need name found least)
  if(found AND found VERSION_LESS least)
    set(too_old "${too_old}\n  ${name} ${least} or later, and found ${found}" PARENT_SCOPE)
  endif()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  tilecount_need(GCC "${CMAKE_CXX_COMPILER_VERSION}" 12)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  tilecount_need(Clang "${CMAKE_CXX_COMPILER_VERSION}" 16)
endif()
tilecount_need(fmt "${fmt_VERSION}" 9)

tilecount_header_version(found ${TILECOUNT_flint_INCLUDE_DIR}/flint/flint.h
                         __FLINT_VERSION __FLINT_VERSION_MINOR)
tilecount_need(FLINT "${found}" 2.9)

# Later versions keep these in base.h.
tilecount_header_version(found ${HIGHWAY_INCLUDE_DIR}/hwy/highway.h HWY_MAJOR HWY_MINOR HWY_PATCH)
tilecount_need(Highway "${found}" 1.0.3)

# Checkpoints hold XXH3 hashes, whose values changed until this version.
tilecount_header_version(found ${XXHASH_INCLUDE_DIR}/xxhash.h XXH_VERSION_MAJOR XXH_VERSION_MINOR)
tilecount_need(xxHash "${found}" 0.8)

if(too_old)
  message(FATAL_ERROR "tilecount needs${too_old}\n"
          "Debian 12 and Ubuntu 24.04 have newer ones; CMAKE_PREFIX_PATH can point to others.")
endif()
