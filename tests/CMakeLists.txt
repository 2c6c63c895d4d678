find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_executable(tilecount_tests ${test_sources} ${support_sources})
target_include_directories(tilecount_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tilecount_tests PRIVATE tilecount fmt::fmt GTest::gtest_main)
target_compile_definitions(tilecount_tests PRIVATE TILECOUNT_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
tilecount_compile_options(tilecount_tests)
tilecount_group_by_folder(tilecount_tests)
# The tests' own code takes longer to optimise fully than to run.
target_compile_options(tilecount_tests PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(tilecount_example ../examples/library/main.cpp)
target_link_libraries(tilecount_example PRIVATE tilecount)
tilecount_compile_options(tilecount_example)
add_test(NAME library_example COMMAND tilecount_example)
set_tests_properties(library_example PROPERTIES PASS_REGULAR_EXPRESSION "^53060477521960000\n$")

add_executable(tilecount_released released/program.cpp)
target_link_libraries(tilecount_released PRIVATE tilecount)
tilecount_compile_options(tilecount_released)
target_compile_options(tilecount_released PRIVATE -O0)

add_library(failing_disk MODULE failing_disk.cpp)
set_target_properties(failing_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(known_leaks
    "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/known_leaks.txt")

include(GoogleTest)
gtest_discover_tests(tilecount_tests DISCOVERY_MODE PRE_TEST
                     PROPERTIES TIMEOUT 300 ENVIRONMENT ${known_leaks})

file(GLOB command_tests CONFIGURE_DEPENDS test_*.py)
if(NOT TILECOUNT_MPI)
  list(FILTER command_tests EXCLUDE REGEX "test_mpi\\.py$")
endif()
foreach(script ${command_tests})
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "TILECOUNT=$<TARGET_FILE:tilecount_command>;TILECOUNT_SANITIZED=$<BOOL:${TILECOUNT_SANITIZE}>;${known_leaks}")
endforeach()
