find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Only Highway's headers are used; see supported_simd().
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

# GMP and FLINT ship no CMake package.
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
