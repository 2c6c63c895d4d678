# What the library links. This file is installed too, for find_package(tilecount).
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(PNG REQUIRED)

# For libraries that ship no CMake package.
function(tilecount_import name header)
  if(TARGET tilecount::${name})
    return()
  endif()
  find_path(TILECOUNT_${name}_INCLUDE_DIR ${header} REQUIRED)
  add_library(tilecount::${name} INTERFACE IMPORTED)
  target_include_directories(tilecount::${name} INTERFACE ${TILECOUNT_${name}_INCLUDE_DIR})
  foreach(library ${ARGN})
    find_library(TILECOUNT_${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(tilecount::${name} INTERFACE ${TILECOUNT_${library}_LIBRARY})
  endforeach()
endfunction()

tilecount_import(gmp gmpxx.h gmpxx gmp)
tilecount_import(flint flint/flint.h flint)
tilecount_import(cadical cadical.hpp cadical)
