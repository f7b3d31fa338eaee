# Compiler and linker settings for every target.

if(MSVC)
    add_compile_options(/W4 /permissive- /utf-8 /bigobj $<$<BOOL:${CUDAENV_WERROR}>:/WX>)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    # Most commands are over in a few milliseconds, so small code matters more than fast loops.
    # shims/CMakeLists.txt has other options for the shim.
    set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
    # At -Os, gcc takes an empty std::optional for an uninitialised value.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    add_compile_options(-Wall -Wextra -Wconversion -ffunction-sections -fdata-sections
                        $<$<BOOL:${CUDAENV_WERROR}>:-Werror>)
    add_link_options(-Wl,--gc-sections)
endif()

if(WIN32)
    enable_language(RC)
    add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX)
    set(CUDAENV_OS win32)
    set(CUDAENV_OTHER_OS posix)
else()
    set(CUDAENV_OS posix)
    set(CUDAENV_OTHER_OS win32)
endif()

if(CUDAENV_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined $<$<CXX_COMPILER_ID:GNU>:-static-libasan>)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND (CUDAENV_TESTS OR DEFINED ENV{CCACHE_BASEDIR}))
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

# Static, so that it starts fast, and runs under any LD_LIBRARY_PATH and on old servers.
function(cudaenv_program target)
    add_executable(${target} ${ARGN})
    if(NOT MSVC AND NOT CUDAENV_SANITIZE)
        target_link_options(${target} PRIVATE -static)
    endif()
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/manifest.rc)
        target_link_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
    endif()
endfunction()
