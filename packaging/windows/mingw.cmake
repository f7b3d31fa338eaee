# Builds for Windows from Linux. packaging/windows/dependencies.sh puts the libraries in place.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

# The `posix` variant is the one with std::thread.
set(mingw x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${mingw}-gcc-posix)
set(CMAKE_CXX_COMPILER ${mingw}-g++-posix)
set(CMAKE_RC_COMPILER ${mingw}-windres)

get_filename_component(libraries ${CMAKE_CURRENT_LIST_DIR}/../../build/mingw-libraries ABSOLUTE)
list(APPEND CMAKE_PREFIX_PATH ${libraries})
set(CMAKE_FIND_ROOT_PATH /usr/${mingw} ${libraries})
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
