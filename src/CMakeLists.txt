# One library for each folder. tests/unit/layers_test.cpp checks what each may include.
function(cudaenv_folder name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "(_${CUDAENV_OTHER_OS}|/main)\\.cpp$")
    add_library(cudaenv_${name} STATIC ${sources})
    list(TRANSFORM ARGN PREPEND cudaenv_ REGEX "^[a-z]")
    target_link_libraries(cudaenv_${name} PUBLIC ${ARGN})
    # A unity build joins the sources of a folder, which saves reading the libraries' headers again and again.
    set_target_properties(cudaenv_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS switching/shell/scripts/* ${PROJECT_SOURCE_DIR}/completions/*)
cudaenv_embed(shell_scripts ${scripts})
file(GLOB tables CONFIGURE_DEPENDS core/compat/data/*.tsv)
cudaenv_embed(tables ${tables})
file(GLOB symptoms CONFIGURE_DEPENDS diagnosis/explain/data/*.yaml)
cudaenv_embed(symptoms ${symptoms})

cudaenv_folder(core fmt json Boost::filesystem system)
target_include_directories(cudaenv_core PUBLIC .)
target_include_directories(cudaenv_core SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
# Apart, so that the shim does not get Nettle, which asks the processor for its features at every start.
set_source_files_properties(core/platform/sha256_${CUDAENV_OS}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
cudaenv_folder(toolkits core toml)
cudaenv_folder(switching toolkits)
cudaenv_folder(install toolkits archive)
cudaenv_folder(diagnosis switching re2 yaml toml)
if(NOT MSVC)
    # It looks at every byte of a log.
    set_source_files_properties(diagnosis/explain/log_text.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()
cudaenv_folder(workflows diagnosis install)
cudaenv_folder(cli workflows Boost::program_options)
target_compile_definitions(cudaenv_cli PUBLIC CUDAENV_RELEASE="${PROJECT_VERSION}")

cudaenv_program(cudaenv cli/main.cpp)
target_link_libraries(cudaenv PRIVATE cudaenv_cli)
