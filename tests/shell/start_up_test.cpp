#include <boost/filesystem/operations.hpp>

#include "support/workstation.hpp"

// `init --install` on start-up files as people have them, judged by starting the real shell.
namespace cudaenv::test {
namespace {

using testing::EndsWith;

class StartUp : public Workstation {
public:
    StartUp() {
        // As after packaging/install.sh: only the start-up files put cudaenv on PATH.
        remove_file(bin / "cudaenv");
        install_into(home / ".local");
    }

    Result install(const std::string& shell = "bash", const Strings& options = {}) {
        Strings words{"init", shell, "--install"};
        append(words, options);
        const auto path = env.get("PATH");
        prepend_path(home / ".local/bin");
        auto result = cudaenv(words);
        env.set("PATH", path);
        return result;
    }

    /// The last line that a build in project `a` prints.
    std::string build_in(const std::string& shell, Strings options) const {
        options.push_back("cd a && nvcc");
        const auto result = run(real_program(shell), options);
        return result.out.empty() ? result.transcript() : std::string(lines_of(result.out).back());
    }

    /// What sshd's shell prints. Debian's bash reads .bashrc when it sees this variable.
    Result over_ssh(const std::string& shell, const std::string& command) const {
        return run(bin / "env", {"SSH_CLIENT=test", real_program(shell).string(), "-c", command});
    }

    const fs::path rc = home / ".bashrc";
    const std::string line = "eval \"$(~/.local/bin/cudaenv init - bash)\"\n";
};

TEST_F(StartUp, StockDotfilesGetTheHookInEveryKindOfBash) {
    NEEDS(is_file("/etc/skel/.profile") && is_file("/etc/debian_version"), "Debian's stock dotfiles");
    for (const bool skips_bashrc : {false, true}) {
        for (const std::string name : {".bashrc", ".profile"})
            write_file(home / name, read_file("/etc/skel/" + name));
        if (skips_bashrc) write_file(home / ".bash_profile", "umask 022\n");
        EXPECT_TRUE(
            fails(install(), {"works in an interactive shell, a login shell and a command from ssh"}, 0));
        EXPECT_EQ(build_in("bash", {"-i", "-c"}), cuda("11.8"));
        EXPECT_EQ(build_in("bash", {"-l", "-i", "-c"}), cuda("11.8"));
        EXPECT_EQ(over_ssh("bash", "cd a && nvcc").transcript(), "exit 0\n" + cuda("11.8") + "\n");
        // scp and rsync break if anything else is printed.
        EXPECT_EQ(over_ssh("bash", "cat a/.cuda-version").transcript(), "exit 0\n11.8\n");
        EXPECT_EQ(run("/bin/sh", {"-c", ". ~/.profile"}).transcript(), "exit 0\n");
        EXPECT_THAT(install().err, Not(HasSubstr("added")));
    }
}

TEST_F(StartUp, OtherShellsGetTheHookOverSshThoughTheirFilesEndEarly) {
    write_file(home / ".config/fish/config.fish", "status is-interactive; or return\n");
    write_file(home / ".cshrc", "if (! $?prompt) exit\n");
    for (const std::string shell : {"zsh", "fish", "tcsh"}) {
        NEEDS_PROGRAM(shell);
        EXPECT_TRUE(fails(install(shell), {"a command from ssh"}, 0));
        EXPECT_EQ(over_ssh(shell, "cd a && nvcc").transcript(), "exit 0\n" + cuda("11.8") + "\n") << shell;
        EXPECT_THAT(install(shell).err, Not(HasSubstr("added")));
    }
    EXPECT_FALSE(path_exists(home / ".tcshrc"));
    EXPECT_EQ(build_in("zsh", {"-l", "-i", "-c"}), cuda("11.8"));
}

TEST_F(StartUp, AScriptKeepsItsCallersToolkitThoughAStartUpFileExportsAnother) {
    const auto old = (module_toolkit / "bin").string();
    const auto posix_export = "export PATH=" + old + ":$PATH\n";
    write_file(root / "version", "12.4");
    write_file(rc, line);
    write_file(home / ".zshenv", posix_export);
    write_file(home / ".zprofile", posix_export);
    write_file(home / ".cshrc", "setenv PATH " + old + ":$PATH\nif (! $?prompt) exit\n");
    write_file(home / ".config/fish/config.fish",
               "set -gx PATH " + old + " $PATH\nstatus is-interactive; or return\n");
    for (const std::string shell : {"zsh", "fish", "tcsh"}) {
        NEEDS_PROGRAM(shell);
        allow({shell});
        ASSERT_TRUE(succeeds(install(shell)));
    }
    for (const std::string script : {"zsh -c nvcc", "zsh -l -c nvcc", "tcsh -c nvcc", "fish -c nvcc"}) {
        // As pip and `make -C` do, this starts the script in another folder.
        for (const std::string caller : {"env -C / ", "env -C ../b ", "cudaenv exec env -C / "})
            EXPECT_EQ(run(bin / "bash", {"-i", "-c", "cd a; " + caller + script}).out, cuda("11.8") + "\n")
                << caller << script;
    }
    EXPECT_EQ(over_ssh("zsh", "exec zsh -l -c nvcc").transcript(), "exit 0\n" + cuda("12.4") + "\n");
    EXPECT_EQ(run(bin / "zsh", {"-l", "-c", "nvcc"}).transcript(), "exit 0\n" + cuda("12.4") + "\n");
}

TEST_F(StartUp, AScriptKeepsAToolkitThatItsCallerPutFirst) {
    NEEDS_PROGRAM("zsh");
    allow({"zsh"});
    write_file(root / "version", "12.4");
    ASSERT_TRUE(succeeds(install("zsh")));
    const auto command = "CUDA_HOME=" + module_toolkit.string() + "; PATH=$CUDA_HOME/bin:$PATH zsh -c nvcc";
    EXPECT_EQ(run(bin / "zsh", {"-c", command}).transcript(), "exit 0\n" + cuda("10.2") + "\n");
}

TEST_F(StartUp, UnderExecAScriptWithTheHookKeepsItsToolkitInEveryFolder) {
    write_file(root / "version", "12.4");
    env.set("POWERSHELL_TELEMETRY_OPTOUT", "1");
    env.set("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    allow({"dirname"});
    for (const std::string shell : {"fish", "tcsh", "pwsh"}) {
        NEEDS_PROGRAM(shell);
        // pwsh finds its files from the name that it is started by.
        write_file(bin / shell, "#!/bin/sh\nexec " + real_program(shell).string() + " \"$@\"\n");
        make_executable(bin / shell);
        ASSERT_TRUE(succeeds(install(shell)));
        cwd = home / "a";
        EXPECT_EQ(cudaenv({"exec", shell, "-c", "cd /; nvcc"}).transcript(), "exit 0\n" + cuda("11.8") + "\n")
            << shell;
        cwd = home;
    }
}

TEST_F(StartUp, ZshGetsTheLineInTheFolderThatItsFirstFileNames) {
    NEEDS_PROGRAM("zsh");
    allow({"zsh"});
    write_file(home / ".zshenv", "trap 'echo done' EXIT\necho hello\nZDOTDIR=~/.config/zsh\n");
    write_file(home / ".config/zsh/.zshrc", "");
    EXPECT_TRUE(succeeds(install("zsh")));
    EXPECT_THAT(read_file(home / ".config/zsh/.zshrc"), HasSubstr("init - zsh"));
    EXPECT_FALSE(path_exists(home / ".zshrc"));
}

TEST_F(StartUp, OddRcFilesEndUpWithAWorkingHook) {
    const std::string bare = "eval \"$(cudaenv init - bash)\"";
    const std::pair<std::string, std::string> before_and_after[] = {
        {"# from Windows\r\nA=1\n", "# from Windows\r\nA=1\n" + line},
        {"A=1 \\", "A=1 \\\n\n" + line},
        {"# " + bare + "\n: # " + bare + "\n", "# " + bare + "\n: # " + bare + "\n" + line},
        {"eval \"$(/gone/cudaenv init - bash)\" # mine\n", replace_all(line, "\n", " # mine\n")},
        {bare + "\r\n", line},
        {"never() {\n  " + line + "}\n", "never() {\n  " + line + "}\n" + line}};
    for (const auto& [text, expected] : before_and_after) {
        write_file(rc, text);
        EXPECT_TRUE(succeeds(install())) << text;
        EXPECT_EQ(read_file(rc), expected);
        EXPECT_EQ(build_in("bash", {"-i", "-c"}), cuda("11.8")) << text;
    }
}

TEST_F(StartUp, AFileThatNeverGetsToTheLineIsReported) {
    write_file(rc, "exec sh -c 'echo another shell >&2'\n");
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_TRUE(
            fails(install(), {"not set up in an interactive shell", "move the line", "another shell"}));
    EXPECT_THAT(read_file(rc), EndsWith("'\n" + line));
}

TEST_F(StartUp, AHardLinkStaysOneFileAndAReadOnlyFileIsRefused) {
    write_file(rc, "A=1\n");
    fs::create_hard_link(rc, home / "shared");
    EXPECT_TRUE(succeeds(install()));
    EXPECT_EQ(read_file(home / "shared"), "A=1\n" + line);
    EXPECT_EQ(read_file(home / ".bashrc.before-cudaenv"), "A=1\n");

    remove_file(rc);
    write_file(rc, "B=1\n");
    fs::permissions(rc, fs::perms(0444));
    const auto names = names_in(home);
    EXPECT_TRUE(fails(install(), {"read-only", "add this line yourself: " + line}));
    EXPECT_EQ(read_file(rc), "B=1\n");
    EXPECT_EQ(names_in(home), names);
}

TEST_F(StartUp, ScriptsFollowPinsAndKeepTheUsersBashEnv) {
    write_file(root / "version", "10.2");
    write_file(home / "mine", "MINE=read\n");
    write_file(rc, "export BASH_ENV=~/mine\n");
    ASSERT_TRUE(succeeds(install()));
    ASSERT_TRUE(succeeds(install("bash", {"--scripts"})));
    EXPECT_EQ(read_file(rc), "export BASH_ENV=~/mine\n" + replace_all(line, "bash", "bash --scripts"));
    write_file(home / "script", "set -eu; cd ~/a; nvcc; cd /; nvcc; echo $MINE\n");
    const auto in_b = [&](const std::string& command) {
        return replace_all(run(bin / "bash", {"-i", "-c", ". ~/.bashrc; cd b; " + command}).out, "\n", " ");
    };
    EXPECT_EQ(in_b("bash ~/script"), cuda("11.8") + " " + cuda("12.4") + " read ");
    EXPECT_EQ(in_b("cudaenv exec bash ~/script"), cuda("12.4") + " " + cuda("12.4") + " read ");
    EXPECT_EQ(in_b("env -C ../a bash -c 'nvcc; trap -p DEBUG'"), cuda("11.8") + " ");
}

}  // namespace
}  // namespace cudaenv::test
