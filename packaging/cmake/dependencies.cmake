# The libraries, from the system or from where packaging/dependencies.sh put them.

list(APPEND CMAKE_PREFIX_PATH $ENV{CUDAENV_DEPENDENCIES})

set(Boost_USE_STATIC_LIBS ON)
if(NOT MSVC)
    # Debian's config files name absolute paths, which are wrong when unpacked into the build tree.
    set(Boost_NO_BOOST_CMAKE ON)
endif()
set(Boost_NO_WARN_NEW_VERSIONS ON)
find_package(Boost 1.74 REQUIRED COMPONENTS filesystem program_options)

# Used as headers alone, since distributions ship no static build of them.
function(cudaenv_header_library target header)
    find_path(${target}_INCLUDE_DIR ${header} REQUIRED)
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE ${${target}_INCLUDE_DIR})
    target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

cudaenv_header_library(fmt fmt/format.h FMT_HEADER_ONLY)
cudaenv_header_library(toml toml++/toml.h TOML_ENABLE_FORMATTERS=0 TOML_ENABLE_WINDOWS_COMPAT=0)
cudaenv_header_library(json nlohmann/json.hpp JSON_NO_IO)
