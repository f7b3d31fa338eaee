#include <gmock/gmock.h>

#include "support/sandbox.hpp"

int main(int argc, char** argv) {
    cudaenv::test::set_outer_environment(cudaenv::start_process(argc, argv).env);
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
