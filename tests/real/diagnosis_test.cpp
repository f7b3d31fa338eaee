#include "support/real_machine.hpp"

// doctor and explain on errors that really happen.
namespace cudaenv::test {
namespace {

class RealErrors : public RealMachine {
public:
    /// What explain says of all that `script` prints.
    std::string explained(const std::string& script) const {
        return run(real_program("bash"), {"-c", "{ " + script + "; } 2>&1 | cudaenv explain"}).out;
    }
};

TEST_F(RealErrors, FromNvcc) {
    NEEDS(!real_part("gcc-14").empty(), "gcc 14");
    pin("12.0");
    for (const std::string option : {"-arch=sm_120", "-gencode arch=compute_120,code=sm_120"}) {
        EXPECT_THAT(explained("cudaenv exec nvcc k.cu " + option),
                    Says("unsupported-architecture", "sm_120", "cudaenv local 13.0"));
    }
    EXPECT_THAT(explained("cudaenv exec nvcc -ccbin " + (real_part("gcc-14") / "bin/g++").string() + " k.cu"),
                Says("unsupported-compiler", "up to 12"));
    EXPECT_THAT(explained("cudaenv exec nvcc -include cusparse.h k.cu"), StartsWith("missing-header"));
    // As glibc 2.41 declares it.
    write_file(project / "new.cu", "extern \"C\" double cospi(double) noexcept(true);");
    EXPECT_THAT(explained("cudaenv exec nvcc -c new.cu"), StartsWith("new-glibc"));
}

TEST_F(RealErrors, FromTheShellTheLoaderAndCMake) {
    pin("12.4");
    EXPECT_THAT(explained("PATH=/nowhere nvcc k.cu"), StartsWith("no-nvcc"));
    write_file(project / "CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(k CUDA)\n");
    EXPECT_THAT(explained("CUDACXX=/nowhere/nvcc cmake -B build"), StartsWith("no-nvcc"));
    write_file(project / "gone.c", "int cudnnGetVersion() { return 0; }");
    write_file(project / "main.c", "int cudnnGetVersion(); int main() { return cudnnGetVersion(); }");
    const std::string loses = "f() { gcc -shared gone.c -o $1 && gcc main.c -L. -l:$1 && ./a.out; }; f ";
    EXPECT_THAT(explained(loses + "libcudnn.so.5"), Says("missing-cudnn", "install 12.4 --with cudnn=5"));
    EXPECT_THAT(explained(loses + "libcudart.so.7.5"), Says("missing-runtime", "CUDA 7.5"));
}

TEST_F(RealErrors, DoctorCompilesAndSeesAnotherToolkitsObjects) {
    for (const auto& [old, now] : {std::pair("12.4", "13.0"), {"13.0", "12.4"}}) {
        make_folders(project / "build/temp.linux-x86_64-cpython-311");
        const auto report =
            hooked(std::string("cudaenv local ") + old +
                   "; nvcc -c k.cu -o build/temp.linux-x86_64-cpython-311/k.o; cudaenv local " + now +
                   "; cudaenv doctor | tr '\\n' ' '");
        EXPECT_THAT(report, Says("compiles and links", "warning: stale-build", std::string("CUDA ") + old));
    }
}

}  // namespace
}  // namespace cudaenv::test
