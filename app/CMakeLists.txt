find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB command_sources CONFIGURE_DEPENDS *.cpp)
add_executable(tilecount_command ${command_sources})
set_target_properties(tilecount_command PROPERTIES OUTPUT_NAME tilecount
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tilecount_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tilecount_command PRIVATE tilecount CLI11::CLI11 fmt::fmt
                      nlohmann_json::nlohmann_json)
tilecount_compile_options(tilecount_command)
tilecount_group_by_folder(tilecount_command)
