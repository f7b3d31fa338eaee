cudaenv_program(cudaenv-shim main.cpp)
target_link_libraries(cudaenv-shim PRIVATE cudaenv_launch)
if(NOT WIN32)
    # Fewer mappings to make and tear down, which is 3% of the time of a program that only execs.
    target_link_options(cudaenv-shim PRIVATE -Wl,-z,norelro,-z,noseparate-code)
endif()
