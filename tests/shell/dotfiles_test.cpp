#include "support/workstation.hpp"

// The hook among the options, traps and prompt commands that people keep in their start-up files.
namespace cudaenv::test {
namespace {

class Dotfiles : public Workstation {
public:
    /// Types `set_up` as one line, with INIT for the init line, so that no prompt comes in between.
    static std::string start(LiveShell& shell, const std::string& name, const std::string& set_up) {
        return shell.type(replace_all(set_up, "INIT", "eval \"$(cudaenv init - " + name + ")\""));
    }
};

TEST_F(Dotfiles, BashChecksEverywhereAndPrintsNothing) {
    for (const std::string set_up : {
             "set -T; INIT",
             "set -T; trap : DEBUG; INIT",
             "trap ': # a comment' DEBUG; INIT",
             "IFS=$'\\n'; INIT",
             "export PROMPT_COMMAND=true; INIT; IFS=:",
             "INIT; set -o posix; trap - DEBUG",
             "INIT; cd() { builtin cd \"$@\"; }",
             "INIT; PROMPT_COMMAND=true; trap : DEBUG",
             "export PROMPT_COMMAND=true; INIT; PROMPT_COMMAND=true; trap : DEBUG",
         }) {
        SCOPED_TRACE(set_up);
        write_file(home / "a/.cuda-version", "12.4\n");
        LiveShell shell(*this, "bash");
        EXPECT_EQ(start(shell, "bash", set_up), "");
        EXPECT_EQ(shell.type("cd a"), "");
        EXPECT_EQ(shell.type("echo 11.8 >.cuda-version && nvcc"), cuda("11.8"));
        shell.type("echo 10.2 >.cuda-version");
        EXPECT_EQ(shell.type("(nvcc)"), cuda("10.2"));
        EXPECT_EQ(shell.type("(cd ../b && nvcc)"), cuda("12.4"));
    }
}

TEST_F(Dotfiles, ATrapThatWaitsForTheStartOfALineSeesTheUsersCommand) {
    const std::string timer =
        "first() { [[ $waiting ]] || return 0; waiting=; last=$seen seen=$BASH_COMMAND; }; "
        "trap first DEBUG; PROMPT_COMMAND=waiting=1; ";
    for (const std::string rest : {"INIT", "export PROMPT_COMMAND; INIT"}) {
        LiveShell shell(*this, "bash");
        start(shell, "bash", timer + rest);
        shell.type("true one");
        EXPECT_EQ(shell.type("echo $last"), "true one") << rest;
    }
}

// VS Code's terminal does this.
TEST_F(Dotfiles, ATrapThatCallsTheHooksOnlyOnceALineIsJoined) {
    LiveShell shell(*this, "bash");
    start(
        shell, "bash",
        "INIT; eval \"old=($(trap -p DEBUG))\"; once() { [[ $waiting ]] || return 0; waiting=; eval \"${old[2]}\"; }; "
        "trap once DEBUG; PROMPT_COMMAND=waiting=1");
    EXPECT_EQ(shell.type("cd a; echo 10.2 >.cuda-version && nvcc"), cuda("10.2"));
}

TEST_F(Dotfiles, AReadOnlyPromptCommandIsReportedOnce) {
    LiveShell shell(*this, "bash");
    EXPECT_THAT(start(shell, "bash", "readonly PROMPT_COMMAND=true; INIT"),
                HasSubstr("cudaenv: PROMPT_COMMAND is read-only"));
    EXPECT_EQ(shell.type("cd a; echo 10.2 >.cuda-version && nvcc"), cuda("10.2"));
}

TEST_F(Dotfiles, ZshChecksWithinALineAndPrintsNothing) {
    NEEDS_PROGRAM("zsh");
    for (const std::string set_up :
         {"INIT; TMPPREFIX=~/gone/zsh", "INIT; preexec_functions=(true)", "setopt warn_create_global; INIT",
          "emulate sh; INIT", "setopt ignore_braces; INIT", "alias -g DEBUG='| less' CC='| wc -c'; INIT"}) {
        SCOPED_TRACE(set_up);
        write_file(home / "a/.cuda-version", "12.4\n");
        LiveShell shell(*this, "zsh");
        EXPECT_EQ(start(shell, "zsh", set_up), "");
        EXPECT_EQ(shell.type("cd a; echo 11.8 >.cuda-version; nvcc"), cuda("11.8"));
    }
}

}  // namespace
}  // namespace cudaenv::test
