find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(PNG REQUIRED)

# Only Highway's headers are used; see supported_simd().
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

# GMP, FLINT and CaDiCaL ship no CMake package.
find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)
add_library(tilecount::gmp INTERFACE IMPORTED)
target_include_directories(tilecount::gmp INTERFACE ${GMP_INCLUDE_DIR})
target_link_libraries(tilecount::gmp INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})

find_path(FLINT_INCLUDE_DIR flint/flint.h REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)
add_library(tilecount::flint INTERFACE IMPORTED)
target_include_directories(tilecount::flint INTERFACE ${FLINT_INCLUDE_DIR})
target_link_libraries(tilecount::flint INTERFACE ${FLINT_LIBRARY})

find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
add_library(tilecount::cadical INTERFACE IMPORTED)
target_include_directories(tilecount::cadical INTERFACE ${CADICAL_INCLUDE_DIR})
target_link_libraries(tilecount::cadical INTERFACE ${CADICAL_LIBRARY})
