#include "core/base/encoding.hpp"
#include "support/workstation.hpp"

// Ordinary ways of working, in each of which a build could get another toolkit without a message.
namespace cudaenv::test {
namespace {

using testing::EndsWith;

class InShell : public Workstation, public testing::WithParamInterface<std::string> {
public:
    void SetUp() override { NEEDS_PROGRAM(GetParam()); }
    /// What joins two commands so that the hook checks between them.
    static std::string then() { return GetParam() == "zsh" ? "; " : " && "; }
};

using EveryShell = InShell;
using WatchingShell = InShell;
using BashAndZsh = InShell;

const auto shell_name = [](const auto& it) { return it.param; };
INSTANTIATE_TEST_SUITE_P(Shells, EveryShell, testing::Values("bash", "zsh", "fish", "tcsh", "pwsh"),
                         shell_name);
INSTANTIATE_TEST_SUITE_P(Shells, WatchingShell, testing::Values("bash", "zsh", "fish"), shell_name);
INSTANTIATE_TEST_SUITE_P(Shells, BashAndZsh, testing::Values("bash", "zsh"), shell_name);

TEST_P(EveryShell, PinsHoldThroughLinksAndOtherWindowsUntilTheProgramIsRemoved) {
    write_file(root / "version", "12.4");
    make_folders(base / "scratch");
    make_link(base / "scratch", home / "a/build");
    install_into(base / "installed");
    remove_file(bin / "cudaenv");
    auto shell = hooked(GetParam());
    EXPECT_EQ(shell.type("cd a/build && nvcc"), cuda("11.8"));

    write_file(home / "a/.cuda-version", "10.2\n");
    if (GetParam() == "tcsh") shell.type("");  // it checks only at the prompt
    EXPECT_EQ(shell.type("nvcc"), cuda("10.2"));

    remove_tree(base / "installed");
    const auto said = shell.type("cd " + (home / "b").string()) + "\n" + shell.type("cd ..");
    EXPECT_THAT(said, HasSubstr("was moved or removed"));
    EXPECT_THAT(std::string(after(said, "removed")), Not(HasSubstr("cudaenv")));
}

TEST_P(EveryShell, AHugeLibraryPathLeavesTheShellWorking) {
    Strings entries;
    const auto entry = (module_toolkit / "lib64").string();
    entries.assign(65536 / entry.size(), entry);
    env.set("LD_LIBRARY_PATH", join(entries, ":"));
    auto shell = hooked(GetParam());
    EXPECT_EQ(shell.type("cd a && nvcc"), cuda("11.8"));
    EXPECT_EQ(shell.type("cd ../b && nvcc"), cuda("12.4"));
    shell.type("cd ..");
    EXPECT_THAT(shell.report().env.list("LD_LIBRARY_PATH"), Contains(entry));
}

TEST_P(WatchingShell, VariablesForOneCommandDoNotStay) {
    auto shell = hooked(GetParam());
    shell.type("cd b");
    const auto before = shell.report().env.get("LD_LIBRARY_PATH");
    EXPECT_EQ(shell.type("CUDAENV_VERSION=11.8 cudaenv exec nvcc; nvcc"), cuda("11.8") + "\n" + cuda("12.4"));
    for (const auto* line : {"LD_LIBRARY_PATH=/x cudaenv exec sh -c :", "LD_LIBRARY_PATH=/x cd ../a; cd ../b",
                             "CUDAENV_VERSION=11.8 cd ."}) {
        shell.type(line);
        const auto now = shell.report().env;
        EXPECT_EQ(now.get("LD_LIBRARY_PATH"), before) << line;
        EXPECT_EQ(now.get("CUDAENV_VERSION"), std::nullopt) << line;
        EXPECT_EQ(shell.type("nvcc"), cuda("12.4")) << line;
    }
}

TEST_P(WatchingShell, TheProgramStartsOnlyWhenSomethingHasChanged) {
    env.set("CUDAENV_DEBUG", "1");  // so each start prints this
    const std::string trace = "the choice is made by";
    LiveShell shell(*this, GetParam());
    shell.init();
    const auto switching = shell.type("cd a");
    EXPECT_THAT(switching, HasSubstr(trace));
    EXPECT_THAT(std::string(after(switching, trace)), Not(HasSubstr(trace)));
    EXPECT_EQ(shell.type("nvcc; cd .; nvcc"), cuda("11.8") + "\n" + cuda("11.8"));
    EXPECT_EQ(shell.type(""), "");
}

TEST_P(WatchingShell, PinsThatAShellMustNotReadAreStillFollowed) {
    const auto pin_file = home / "a/.cuda-version";
    auto shell = hooked(GetParam());
    shell.type("cd a");
    write_file(pin_file, Document{"10.2\n", Encoding::utf16_little}.encode());
    EXPECT_EQ(shell.type("nvcc"), cuda("10.2"));
    write_file(pin_file, Document{"12.4\n", Encoding::utf16_little}.encode());
    EXPECT_EQ(shell.type("nvcc"), cuda("12.4"));
    remove_file(pin_file);
    make_link("/dev/stdin", pin_file);
    EXPECT_THAT(shell.type("nvcc"), AllOf(HasSubstr(".cuda-version"), Not(HasSubstr("<"))));
    EXPECT_EQ(shell.type("echo still reading"), "still reading");
}

TEST_P(BashAndZsh, ACheckoutCountsOnTheSameLine) {
    make_repository(project);
    auto shell = hooked(GetParam());
    EXPECT_EQ(shell.type("cd project && nvcc"), cuda("12.4"));
    EXPECT_EQ(shell.type("git checkout -q old" + then() + "nvcc"), cuda("11.8"));
    EXPECT_EQ(shell.type("for v in 10.2 12.4; do echo $v >.cuda-version; nvcc -t=$((1 + 1)); done"),
              cuda("10.2") + "\n" + cuda("12.4"));
    EXPECT_THAT(
        split(shell.type("for v in 10.2 12.4; do echo $v >.cuda-version; echo $CUDA_HOME; done"), '\n'),
        ElementsAre(EndsWith("10.2"), EndsWith("12.4")));
}

TEST_P(BashAndZsh, TheWordsOfCdSeeAChangeOnTheSameLine) {
    auto shell = hooked(GetParam());
    for (const std::string folder : {"$CUDA_HOME", "${PATH%%:*}/..", "$(sh -c 'echo $CUDA_HOME')"}) {
        write_file(home / "a/.cuda-version", "11.8\n");
        shell.type("cd ~/a");
        EXPECT_THAT(shell.type("echo 10.2 >.cuda-version; cd " + folder + "; echo $PWD"), EndsWith("10.2"));
    }
}

TEST_P(BashAndZsh, APinWinsOverWhatIsActivatedOnTheSameLine) {
    NEEDS_MODULE_AND_CONDA();
    make_venv();
    auto shell = hooked(GetParam(), define_module_and_conda(GetParam()));
    shell.type("cd a; . ~/venv/bin/activate; cd ../b");
    for (const std::string step : {"deactivate", "conda activate ~/envs/cuda", "module load cuda/10.2"})
        EXPECT_THAT(shell.type(step + then() + "nvcc"), EndsWith(cuda("12.4"))) << step;
}

TEST_P(BashAndZsh, ADefaultYieldsNeitherToWhatIsUncoveredNorToWhatCannotCompile) {
    NEEDS_MODULE_AND_CONDA();
    write_file(root / "version", "12.4");
    auto shell = hooked(GetParam(), define_module_and_conda(GetParam()) +
                                        "\nmodule load cuda/10.2; conda activate ~/envs/cuda");
    for (const std::string step : {"conda deactivate", "module purge", "conda activate ~/envs/torch"})
        EXPECT_THAT(shell.type(step + then() + "nvcc"), EndsWith(cuda("12.4"))) << step;
    EXPECT_THAT(shell.type("module load cuda/11.8" + then() + "nvcc"),
                AllOf(HasSubstr("using CUDA 11.8"), EndsWith(cuda("11.8"))));
    EXPECT_EQ(shell.type("sh -c nvcc"), cuda("11.8"));
}

TEST_P(BashAndZsh, ADefaultComesBackWhenAModuleLeavesItsEntryOnPath) {
    NEEDS_MODULE_AND_CONDA();
    write_file(root / "version", "12.4");
    append_path(module_toolkit / "bin");
    auto shell = hooked(GetParam(), define_module_and_conda(GetParam()));
    EXPECT_THAT(shell.type("module load cuda/10.2; nvcc"), EndsWith(cuda("10.2")));
    EXPECT_THAT(shell.type("module purge; nvcc"),
                AllOf(HasSubstr("back to CUDA 12.4"), EndsWith(cuda("12.4"))));
}

TEST_P(BashAndZsh, ADefaultOutlastsItsDeletedView) {
    write_file(root / "version", "12.1");
    append_path(module_toolkit / "bin");
    EXPECT_EQ(hooked(GetParam()).type("rm -r ~/.cudaenv/views" + then() + "nvcc"), cuda("12.1"));
}

TEST_P(BashAndZsh, ADefaultOutlastsWhatANestedLoginPutsFirst) {
    write_file(root / "version", "12.4");
    allow({GetParam()});
    const auto files = "PATH=" + (module_toolkit / "bin:").string() + bin.string() +
                       "\neval \"$(cudaenv init - " + GetParam() + ")\"\n";
    write_file(home / (GetParam() == "zsh" ? ".zshrc" : ".profile"), files);
    EXPECT_THAT(hooked(GetParam()).type(GetParam() + " -l -i -c nvcc"), EndsWith(cuda("12.4")));
}

TEST_P(BashAndZsh, WhatANestedShellPutsFirstGivesNoMessage) {
    write_file(root / "version", "12.4");
    allow({GetParam()});
    write_file(home / ("." + GetParam() + "rc"), "PATH=" + (module_toolkit / "bin").string() +
                                                     ":$PATH\neval \"$(cudaenv init - " + GetParam() +
                                                     ")\"\n");
    EXPECT_THAT(hooked(GetParam()).type(GetParam() + " -i -c nvcc"),
                AllOf(EndsWith(cuda("12.4")), Not(HasSubstr("cudaenv:"))));
}

TEST_P(BashAndZsh, AModuleOfTheChosenToolkitOutlastsTheChoice) {
    NEEDS_MODULE_AND_CONDA();
    auto shell = hooked(GetParam(), define_module_and_conda(GetParam()));
    EXPECT_THAT(shell.type("cudaenv shell 11.8; module load cuda/11.8; cudaenv shell --unset; nvcc"),
                EndsWith(cuda("11.8")));
    EXPECT_THAT(shell.type("module purge; env"), Not(HasSubstr("cuda-11.8")));
}

TEST_P(BashAndZsh, LeavingAVenvBringsNoProjectBackThoughTheShimsAreOnPath) {
    make_venv();
    write_file(root / "version", "12.4");
    auto shell = hooked(GetParam(), "eval \"$(cudaenv init - " + GetParam() + " --shims)\"");
    EXPECT_EQ(shell.type("cd a; . ~/venv/bin/activate; cd; deactivate; nvcc"), cuda("12.4"));
}

TEST_P(BashAndZsh, AChildWithoutTheHookIsToldSo) {
    EXPECT_THAT(hooked(GetParam()).type("cd b; bash -c 'cudaenv local 11.8 && nvcc'"),
                HasSubstr("not active in this shell"));
}

TEST_P(BashAndZsh, CdSwitchesWhereAToolHasReplayedOnlySomeFunctions) {
    allow({GetParam()});
    const std::string names = GetParam() == "zsh" ? "${(k)functions}" : "$(compgen -A function)";
    auto shell = hooked(GetParam());
    shell.type("cd a; for f in " + names +
               "; do case $f in _[^_]*) ;; *) typeset -f $f;; esac; done >~/snapshot");
    EXPECT_EQ(shell.type(GetParam() + " -c '. ~/snapshot; cd ../b && nvcc'"), cuda("12.4"));
}

TEST_P(BashAndZsh, StatusLastWordTrapsAndOptionsStayAsTheyWere) {
    const std::string statuses = GetParam() == "zsh" ? "${pipestatus[*]}" : "${PIPESTATUS[*]}";
    const std::string options = GetParam() == "zsh" ? "setopt" : "shopt -p; set +o";
    for (const std::string trap : {"", "trap '[[ -n $((n += 1)) ]]' DEBUG"}) {
        LiveShell shell(*this, GetParam());
        shell.type("set -u; n=0; " + trap);
        const auto before = shell.type(options);
        shell.init();
        shell.type("cd a");
        // The pin changes in the middle of each line, so the program runs there.
        const std::string change = "sh -c 'echo $0 >.cuda-version; exit 3' ";
        EXPECT_EQ(shell.type(change + "10.2; echo $? $_; nvcc"), "3 10.2\n" + cuda("10.2"));
        EXPECT_EQ(shell.type("sh -c 'exit 2' | " + change + "11.8; echo " + statuses + "; nvcc"),
                  "2 3\n" + cuda("11.8"));
        shell.type("sh -c 'exit 4' word");
        EXPECT_EQ(shell.type("echo $? $_"), "4 word");
        EXPECT_EQ(shell.type("n=0; :; :; echo $((n > 1))"), trap.empty() ? "0" : "1");
        EXPECT_EQ(shell.type(options), before);
    }
}

TEST_F(Workstation, PowerShellChecksWithinALineAndKeepsItsStatus) {
    NEEDS_PROGRAM("pwsh");
    make_repository(project);
    auto shell = hooked("pwsh");
    EXPECT_EQ(shell.type("cd project; git checkout -q old && nvcc"), cuda("11.8"));
    shell.type("sh -c 'exit 3'");
    EXPECT_EQ(shell.type("\"$? $LASTEXITCODE\""), "False 3");
}

TEST_F(Workstation, AnIdlePromptStartsNothingAndTouchesOnlyTheActiveToolkit) {
    NEEDS_PROGRAM("strace");
    const auto slow = fake_toolkit(base / "slow/cuda", "9.2");
    configure("search_paths = ['" + slow.string() + "']");
    write_file(home / "a/.cuda-version", "12.1\n");
    fake_gcc(bin, "12.2.0");
    write_file(base / "typed",
               "eval \"$(cudaenv init - bash)\"\ncd a\nnvcc\ntest -e /idle\n\n:\n\ntest -e /idle\n");
    const auto typed =
        sh(real_program("strace").string() + " -e trace=%file,%process -o ~/calls bash --norc -i <../typed");
    ASSERT_THAT(typed.out, HasSubstr(cuda("12.1")));
    const auto calls = read_file(home / "calls");
    const std::string idle(before(after(calls, "/idle"), "/idle"));
    EXPECT_THAT(idle, HasSubstr("a/.cuda-version"));
    for (const auto* part : {"clone", "fork", "exec", "/slow/", "envs/torch", "gcc", "usr/local"})
        EXPECT_THAT(idle, Not(HasSubstr(part)));
}

TEST_F(Workstation, ABrokenPinStopsNvccWhereNoViewCanBeMade) {
    write_file(home / "a/.cuda-version", "9.0\n");
    append_path(module_toolkit / "bin");
    write_file(base / "full", "a file is in the way");
    for (const auto& [cudaenv_root, temporary] :
         {std::pair(base / "full", base / "full"), std::pair(base / "with:colon", base / "tmp")}) {
        env.set("CUDAENV_ROOT", cudaenv_root.string());
        env.set("TMPDIR", temporary.string());
        const auto result =
            run(bin / "bash", {"-c", "eval \"$(cudaenv init - bash)\"; cd a; nvcc || $CUDA_HOME/bin/nvcc"});
        EXPECT_THAT(result.transcript(),
                    AllOf(HasSubstr("9.0 is not installed"), Not(HasSubstr("<")), Not(StartsWith("exit 0"))));
    }
}

}  // namespace
}  // namespace cudaenv::test
