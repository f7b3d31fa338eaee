cudaenv_program(cudaenv-shim main.cpp)
target_link_libraries(cudaenv-shim PRIVATE cudaenv_switching)

# It runs before each compile. As one source, which gcc optimises as a whole, it takes a twentieth less time.
if(CMAKE_UNITY_BUILD AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT WIN32)
    foreach(folder core toolkits switching)
        get_target_property(sources cudaenv_${folder} SOURCES)
        target_sources(cudaenv-shim PRIVATE ${sources})
    endforeach()
    set_target_properties(cudaenv-shim PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(cudaenv-shim PRIVATE -O2 -fwhole-program -fno-pie)
endif()
