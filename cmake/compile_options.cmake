function(tilecount_compile_options target)
  # Modular products in doubles are exact only if the compiler fuses nothing by itself.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -ffp-contract=off)
  # GCC 12 warns wrongly about std::string's operators (its bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(TILECOUNT_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(TILECOUNT_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    # Checks at every use of a pointer take a third of the build. ASan finds most of those faults.
    target_compile_options(${target} PRIVATE
      -fno-sanitize=null,alignment,vptr,pointer-overflow,object-size)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
    # Under a sanitizer Highway turns on assertions, which call into its library.
    find_library(HIGHWAY_LIBRARY hwy REQUIRED)
    target_link_libraries(${target} PRIVATE ${HIGHWAY_LIBRARY})
  endif()
endfunction()

# Unless CMAKE_UNITY_BUILD is off, the sources of a folder are compiled as one, which halves the
# time of a whole build. Highway's kernels include themselves, and the planarity library defines
# macros such as OK, so those stay apart.
function(tilecount_group_by_folder target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "(kernel|planarity|page_files)\\.cpp$")
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(TILECOUNT_LARGE_UNITS)
      string(REGEX REPLACE "^(src/methods|src).*" "\\1" folder ${folder})
    endif()
    string(REPLACE app/serve app folder ${folder})  # or JSON would be compiled twice
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
