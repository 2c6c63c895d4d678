find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
tilecount_import(event event2/http.h event)

include(page_files.cmake)
file(GLOB front_sources CONFIGURE_DEPENDS *.cpp serve/*.cpp)
list(FILTER front_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(tilecount_front OBJECT ${front_sources} ${page_source})
target_include_directories(tilecount_front PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tilecount_front PUBLIC tilecount fmt::fmt
                      PRIVATE tilecount::event CLI11::CLI11 nlohmann_json::nlohmann_json)
tilecount_compile_options(tilecount_front)
tilecount_group_by_folder(tilecount_front)

function(tilecount_add_command target name)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE tilecount_front)
  tilecount_compile_options(${target})
endfunction()

tilecount_add_command(tilecount_command tilecount main.cpp)
if(TILECOUNT_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  tilecount_add_command(tilecount_mpi tilecount-mpi mpi/main.cpp mpi/world.cpp)
  target_link_libraries(tilecount_mpi PRIVATE MPI::MPI_CXX)
endif()
