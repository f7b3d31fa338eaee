cmake_minimum_required(VERSION 3.21)
project(cudaenv VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Without this, make compiles one library after another, however many cores there are.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

option(CUDAENV_TESTS "Build the tests and the benchmark" OFF)
option(CUDAENV_WERROR "Treat warnings as errors" OFF)
option(CUDAENV_SANITIZE "Build with ASan and UBSan, which rule out static linking" OFF)

set(CUDAENV_MAINTAINER "The cudaenv authors <cudaenv@example.org>" CACHE STRING "Whom the .deb names")

include(packaging/cmake/options.cmake)
include(packaging/cmake/dependencies.cmake)
include(packaging/cmake/embed.cmake)

add_subdirectory(src)
add_subdirectory(shims)
include(packaging/cmake/install.cmake)
include(packaging/cmake/packages.cmake)

if(CUDAENV_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
