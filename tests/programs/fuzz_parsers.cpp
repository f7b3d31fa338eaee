#include "support/foreign_parsers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    cudaenv::test::parse_as_everything({data, size});
    return 0;
}
