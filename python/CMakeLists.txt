find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

file(GLOB module_sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(tilecount_python NO_EXTRAS ${module_sources})
set_target_properties(tilecount_python PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/tilecount)
target_include_directories(tilecount_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tilecount_python PRIVATE tilecount)
tilecount_compile_options(tilecount_python)
tilecount_group_by_folder(tilecount_python)

if(SKBUILD)
  install(TARGETS tilecount_python DESTINATION tilecount)
  install(TARGETS tilecount_command DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

# The build folder then holds a whole package.
file(GLOB package_files CONFIGURE_DEPENDS tilecount/*.py)
foreach(file ${package_files})
  cmake_path(GET file FILENAME name)
  configure_file(${file} tilecount/${name} COPYONLY)
endforeach()
if(TILECOUNT_TESTS)
  add_test(NAME python COMMAND Python3::Interpreter -B -m pytest -q -p no:cacheprovider
           ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set(folders PYTHONPATH=path_list_prepend:${CMAKE_CURRENT_BINARY_DIR}
              PATH=path_list_prepend:${PROJECT_BINARY_DIR})
  set_tests_properties(python PROPERTIES TIMEOUT 300 ENVIRONMENT_MODIFICATION "${folders}")
endif()
