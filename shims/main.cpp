#include "launch/launch.hpp"
#include "platform/console.hpp"

int main(int argc, char** argv) {
    const auto invocation = cudaenv::start_process(argc, argv);
    return cudaenv::report_errors(invocation.env,
                                  [&]() -> cudaenv::ExitCode { cudaenv::run_shim(invocation); });
}
