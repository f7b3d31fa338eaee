#include <boost/filesystem/operations.hpp>

#include "support/installing.hpp"

// Toolkits that are joined with a compiler, a library or a corrected header, and what can befall their views.
namespace cudaenv::test {
namespace {

class Joined : public Installing {
public:
    fs::path host_gcc() const { return link_target_of(cuda_home() / "hostcc/gcc"); }
    void glibc(int minor_number) const {
        write_file(sysroot / "usr/include/features.h",
                   "#define\t__GLIBC_MINOR__\t" + std::to_string(minor_number) + "\n");
    }
    Strings loader_path() const { return split(activated().text("LD_LIBRARY_PATH"), ':'); }
    /// The folder from which the loader would take `library`.
    fs::path loaded_from(const std::string& library) const {
        const auto folders = loader_path();
        const auto* folder =
            find_first(folders, [&](const std::string& it) { return is_file(fs::path(it) / library); });
        return folder != nullptr ? *folder : "";
    }
};

TEST_F(Joined, Cuda11_5GetsGcc10ThoughItsHeaderAccepts11) {
    fake_gcc(bin, "11.4.0");
    const auto ten = fake_gcc(bin, "10.5.0", "-10");
    fake_system_toolkit(*this, "11.5");
    const auto later = fake_system_toolkit(*this, "11.6");
    pin("11.5");
    EXPECT_EQ(host_gcc(), ten);
    pin("11.6");
    EXPECT_EQ(cuda_home(), later);
}

TEST_F(Joined, AWrappersAnswerIsNeverTakenFromTheCache) {
    const auto toolkit = fake_system_toolkit(*this, "12.1");
    const auto eleven = fake_gcc(bin, "11.3.0", "-11");
    write_file(bin / "gcc", "#!/bin/sh\nexec " + fake_gcc(base / "behind", "12.2.0").string() + "\n");
    make_executable(bin / "gcc");
    pin("12.1");
    EXPECT_EQ(cuda_home(), toolkit);
    fake_gcc(base / "behind", "13.2.0");
    EXPECT_EQ(host_gcc(), eleven);
}

TEST_F(Joined, AGccThatWasDeletedIsAnErrorWithTheFix) {
    const auto toolkit = fake_system_toolkit(*this, "12.4");
    fake_gcc(managed / "gcc-11/bin", "11.4.0", "", processor_name() + "-conda-linux-gnu-");
    ASSERT_TRUE(succeeds(install({"12.4", "--with", "gcc=11"})));
    pin("12.4");
    EXPECT_TRUE(is_inside(host_gcc(), managed / "gcc-11"));
    remove_tree(managed / "gcc-11");
    EXPECT_TRUE(fails(shim("nvcc"), {"`cudaenv install 12.4 --with gcc=11`", "`cudaenv uninstall gcc=11`"}));
    ASSERT_TRUE(succeeds(cudaenv({"uninstall", "gcc=11", "--yes"})));
    EXPECT_EQ(cuda_home(), toolkit);
}

TEST_F(Joined, ANewGlibcGetsACorrectedHeaderAndNeedsNoDownload) {
    const auto toolkit = fake_system_toolkit(*this, "12.4");
    const std::string declaration = "extern __device__ double sinpi(double x);\n";
    write_file(toolkit / "include/crt/math_functions.h", declaration);
    fake_gcc(bin, "13.3.0");
    pin("12.4");
    glibc(40);
    EXPECT_EQ(cuda_home(), toolkit);
    glibc(41);
    EXPECT_THAT(read_file(cuda_home() / "include/crt/math_functions.h"), HasSubstr("(double x) __THROW;"));
    EXPECT_TRUE(is_file(cuda_home() / "include/crt/host_config.h"));
    EXPECT_EQ(read_file(toolkit / "include/crt/math_functions.h"), declaration);
    EXPECT_THAT(cudaenv({"sync", "--dry-run"}).transcript(), Not(HasSubstr("conda")));
}

TEST_F(Joined, CMakeIsToldTheNvccOnlyIfAnotherLiesBesideTheCompiler) {
    const auto toolkit = fake_system_toolkit(*this, "12.4");
    pin("12.4");
    fake_program(bin / "c++");
    EXPECT_EQ(activated().get("CUDACXX"), std::nullopt);
    fake_conda_toolkit(base / "conda", "12.6.85");
    env.set("CXX", fake_program(base / "conda/bin/g++").string() + " -m64");
    EXPECT_EQ(activated().text("CUDACXX"), (toolkit / "bin/nvcc").string());
    env.set("CXX", std::nullopt);
    fake_program(bin / "nvcc");
    EXPECT_EQ(activated().text("CUDACXX"), (toolkit / "bin/nvcc").string());
}

TEST_F(Joined, TheLoaderFindsALibraryWithoutShadowingAWheel) {
    write_file(fake_system_toolkit(*this, "12.4") / "lib64/libcublas.so.12", "");
    mirror.add_cudnn("8.9.7", 12);
    mirror.add_cudnn("9.1.0", 12);
    mirror.add_addon({"cusparselt", "libcusparse_lt"}, "0.8.1", 12,
                     {{"include/cusparseLt.h", "#define CUSPARSELT_VER_MAJOR 0\n"},
                      library_entry("cusparseLt"),
                      {"lib/libcusparseLt.so.0", ""}});
    for (const auto* library : {"nvidia/cudnn/lib/libcudnn.so.9", "nvidia/cublas/lib/libcublas.so.12",
                                "cusparselt/lib/libcusparseLt.so.0"})
        write_file(site / library, "");
    env.set("VIRTUAL_ENV", venv.string());

    pin("12.4\ncudnn=8");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_TRUE(is_inside(loaded_from("libcudnn.so.8"), cuda_home()));
    EXPECT_EQ(loaded_from("libcublas.so.12"), "");
    pin("12.4\ncudnn=9\nwith=cusparselt");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_EQ(loaded_from("libcudnn.so.9"), site / "nvidia/cudnn/lib");
    EXPECT_EQ(loaded_from("libcusparseLt.so.0"), site / "cusparselt/lib");
    pin("12.4\ncudnn=8\nlibrary_path=never");
    EXPECT_EQ(activated().get("LD_LIBRARY_PATH"), std::nullopt);
}

TEST_F(Joined, AToolkitsOwnLibraryStaysThoughAnotherProjectInstallsOne) {
    const auto toolkit = fake_system_toolkit(*this, "12.4");
    write_file(toolkit / "include/cudnn_version.h", "#define CUDNN_MAJOR 9\n#define CUDNN_MINOR 5\n");
    mirror.add_cudnn("9.1.0", 12);
    pin("12.4\ncudnn=9.1");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_NE(cuda_home(), toolkit);
    pin("12.4\nwith=cudnn");
    EXPECT_EQ(cuda_home(), toolkit);
}

TEST_F(Joined, DoctorMissesWhatAnAddedLibraryNeeds) {
    const auto toolkit = fake_system_toolkit(*this, "12.4");
    write_file(toolkit / "lib64/libcublas.so", "");
    mirror.add_cuda("12.4.0");
    mirror.add_addon({"cudss", "libcudss"}, "0.7.1", 12,
                     {{"include/cudss.h", "#define CUDSS_VERSION_MAJOR 0\n"}, library_entry("cudss")});
    pin("12.4\nwith=cudss");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_EQ(finding("component-missing"), "");
    remove_file(toolkit / "lib64/libcublas.so");
    EXPECT_THAT(finding("component-missing"), HasSubstr("cuDSS needs cuBLAS"));
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_EQ(finding("component-missing"), "");
}

TEST_F(Joined, ABuildTreeFromBeforeAChangeOfComponentsIsStale) {
    fake_system_toolkit(*this, "12.4");
    for (const auto* release : {"8.9.7", "9.1.0"}) mirror.add_cudnn(release, 12);
    write_file(base / "build.log", "k.cu:1:10: fatal error: cudnn.h: No such file or directory");
    pin("12.4");
    for (const auto* text : {"12.4\ncudnn=8", "12.4\ncudnn=9"}) {
        write_file(project / "build/CMakeCache.txt",
                   "CMAKE_CUDA_COMPILER:FILEPATH=" + (cuda_home() / "bin/nvcc").string() + "\n");
        EXPECT_EQ(finding("stale-build"), "");
        pin(text);
        EXPECT_TRUE(fails(install({}), {"build will keep using the old toolkit"}, 0));
        EXPECT_THAT(finding("stale-build"), HasSubstr("components or gcc changed"));
        EXPECT_THAT(cudaenv({"explain", (base / "build.log").string()}).out, HasSubstr("cmake --fresh -B"));
    }
}

TEST_F(Joined, AnEarlierViewMakesABuildTreeStaleOnlyIfItLacksHeaders) {
    const auto prefix = fake_conda_toolkit(home / "miniforge3/envs/cuda", "12.4.131");
    pin("12.4");
    const auto first = cuda_home();
    write_file(project / "build/CMakeCache.txt",
               "CMAKE_CUDA_COMPILER:FILEPATH=" + (first / "bin/nvcc").string() + "\n");
    fake_program(prefix / "bin/cuobjdump");
    ASSERT_NE(cuda_home(), first);
    EXPECT_EQ(finding("stale-build"), "");
    ASSERT_TRUE(succeeds(install({"12.4", "--with", "cufft"})));
    EXPECT_THAT(finding("stale-build"), HasSubstr("components or gcc changed"));
}

TEST_F(Joined, DebiansToolkitGetsAComponentOfItsOwnRelease) {
    fake_debian_toolkit(*this, "12.4");
    ASSERT_TRUE(succeeds(install({"12.4", "--with", "cufft"})));
    pin("12.4");
    EXPECT_TRUE(is_file(cuda_home() / "include/cufft.h") && is_file(cuda_home() / "lib64/libcufft.so"));
    EXPECT_FALSE(path_exists(cuda_home() / "include/stdio.h"));
}

TEST_F(Joined, Negativo17sPackagesGiveARootWithLib64) {
    const auto usr = sysroot / "usr";
    fake_program(usr / "bin/nvcc");
    fake_headers(usr / "include/cuda", "12.6");
    for (const auto* name : {"libcudart.so", "libcudart.so.12", "libc.so.6"})
        write_file(usr / "lib64" / name, "");
    pin("12.6");
    EXPECT_THAT(names_in(cuda_home() / "lib64"), ElementsAre("libcudart.so", "libcudart.so.12"));
    EXPECT_TRUE(is_file(cuda_home() / "include/cuda_runtime.h"));
    EXPECT_EQ(Report(shim("nvcc").out).program(), usr / "bin/nvcc");
}

TEST_F(Joined, AViewWhoseFilesWerePurgedIsMadeAgain) {
    fake_conda_toolkit(home / "miniforge3/envs/cuda", "12.4.131");
    pin("12.4");
    const auto view = cuda_home();
    for (const auto* purged : {"-type l", "-type f", "! -type d"}) {
        const auto whole = snapshot(view).size();
        sh(real_program("find").string() + " " + view.string() + " " + purged + " -delete");
        EXPECT_EQ(Report(shim("nvcc").out).program(), view / "bin/nvcc") << purged;
        EXPECT_EQ(snapshot(view).size(), whole) << purged;
    }
}

TEST_F(Joined, AViewThatHasLostOneEntryIsMadeAgainAndOneThatHasGainedOneIsKept) {
    fake_conda_toolkit(home / "miniforge3/envs/cuda", "12.4.131");
    pin("12.4");
    const auto view = cuda_home();
    for (const auto* name : {"bin/ptxas", "bin/nvcc.profile", "include", "nvvm"}) {
        const auto entry = view / name;
        fs::last_write_time(entry.parent_path(), 1);  // so that the change cannot fall in the same tick
        EXPECT_EQ(cuda_home(), view);
        remove_file(entry);
        EXPECT_TRUE(path_exists(cuda_home() / name)) << name;
    }
    write_file(view / "bin/mine", "");
    EXPECT_TRUE(is_file(cuda_home() / "bin/mine"));
}

TEST_F(Joined, CMakeFindsThePackagesOfTheToolkitAndOfAnAddedLibrary) {
    write_file(fake_system_toolkit(*this, "12.4") / "lib64/cmake/thrust/thrust-config.cmake", "");
    mirror.add_addon({"cudss", "libcudss"}, "0.7.1", 12,
                     {{"include/cudss.h", "#define CUDSS_VERSION_MAJOR 0\n"},
                      library_entry("cudss"),
                      {"lib/cmake/cudss/cudss-config.cmake", ""},
                      {"lib/cmake/zstd/zstdConfig.cmake", ""}});
    pin("12.4\nwith=cudss");
    ASSERT_TRUE(succeeds(install({})));
    EXPECT_THAT(names_in(cuda_home() / "lib/cmake"), ElementsAre("cudss", "thrust"));
    for (const auto* name : {"lib/cmake/thrust", "lib-joined/libcudss.so"}) {
        const auto entry = cuda_home() / name;
        fs::last_write_time(entry.parent_path(), 1);  // so that the change cannot fall in the same tick
        ASSERT_TRUE(link_info_of(cuda_home() / name)) << name;
        remove_file(entry);
        EXPECT_TRUE(path_exists(cuda_home() / name)) << name;
    }
}

TEST_F(Joined, AViewThatRootMadeWithUmask027IsMadeAgain) {
    NEEDS_ROOT();
    fake_conda_toolkit(home / "miniforge3/envs/cuda", "12.4.131");
    pin("12.4");
    make_folders(root);
    become_user(60001);
    const auto as_user = std::exchange(launcher, {});
    ASSERT_TRUE(succeeds(sh("umask 027; " + program.string() + " prefix")));
    launcher = as_user;
    const auto nvcc = cudaenv({"exec", "nvcc"});
    ASSERT_TRUE(succeeds(nvcc));
    EXPECT_THAT(Report(nvcc.out).program().string(), HasSubstr("/views/12.4-conda-"));
}

TEST_F(Joined, AGroupKeepsThePinAndTheJoinsThatItShares) {
    NEEDS_ROOT();
    fake_system_toolkit(*this, "12.4");
    for (const auto* release : {"8.9.7", "9.1.0"}) mirror.add_cudnn(release, 12);
    pin("11.8\n");
    ASSERT_TRUE(succeeds(install({"12.4", "--with", "cudnn=8"})));
    const auto files = (project / ".cuda-version").string() + " " + (managed / ".with-12.4").string();
    allow({"chown", "chmod", "stat"});
    sh("chown 60002:60003 " + files + "; chmod 664 " + files);
    ASSERT_TRUE(succeeds(cudaenv({"local", "12.4"})));
    ASSERT_TRUE(succeeds(install({"12.4", "--with", "cudnn=9"})));
    EXPECT_THAT(read_file(cuda_home() / "include/cudnn_version.h"), HasSubstr("MAJOR 9"));
    EXPECT_EQ(sh("stat -c %u:%g:%a " + files).out, "60002:60003:664\n60002:60003:664\n");
}

}  // namespace
}  // namespace cudaenv::test
