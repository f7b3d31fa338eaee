#pragma once

#include <chrono>
#include <functional>

#include "core/env/environment.hpp"
#include "core/platform/files.hpp"

namespace cudaenv {

/// What this process was started with.
struct Invocation {
    Strings arguments;  ///< with the program's name first
    Environment env;
};

/// Call once, first thing in `main`.
Invocation start_process(int argc, char** argv);

/// The running executable, with links resolved.
fs::path own_program();
/// The lower-case name of the program that started this one, without folder or suffix.
std::string parent_program_name();
/// The variables that this program's parent was started with, whatever it has set since. Only Linux tells.
std::optional<Environment> parents_first_environment();

std::uint64_t process_id();
bool is_running(std::uint64_t process);

/// Replaces this process with `program`. Where the system cannot, runs it and exits as it did.
[[noreturn]] void exec_program(const fs::path& program, const Strings& arguments, const Environment& env);

/// As `exec_program`, with this process's own arguments exactly as it got them.
[[noreturn]] void forward_to(const fs::path& program, const Invocation& invocation, const Environment& env);

/// A program to run with no input, and with its output captured.
struct ProcessRequest {
    fs::path program;
    Strings arguments;
    Environment env;
    fs::path folder = {};  ///< where it runs; empty for here
    /// When this is over, the program and its children are killed.
    std::optional<std::chrono::milliseconds> time_limit = std::chrono::seconds(4);
    /// If set, gets the standard output as it comes, and empty text when there has been none for a moment.
    /// Returning false ends the program.
    std::function<bool(std::string_view)> on_output = {};
};

struct ProcessResult {
    enum class End {
        exited,
        killed,
        timed_out,
        not_started,
        process_limit,  ///< not started, since this user may not have another process
        lost            ///< it ran, but the system would not say how it ended
    };

    End end = End::not_started;
    int status = -1;
    std::string output;  ///< the first megabyte
    std::string errors;  ///< the first megabyte

    [[nodiscard]] bool succeeded() const { return end == End::exited && status == 0; }
    /// Why it did not succeed, as in "nvidia-smi <did not answer in time>".
    [[nodiscard]] std::string failure() const;
    /// Keeps `piece` unless `text` is full.
    static void collect(std::string& text, std::string_view piece);
};

ProcessResult run(const ProcessRequest& job);

/// The programs called `name` on the PATH of `env`, in order, until `visit` returns false. Relative
/// entries are passed over: they would take a program from whichever project one stands in.
void for_each_on_path(const Environment& env, std::string_view name,
                      const std::function<bool(const fs::path&)>& visit);
/// The first of them, or the first that `accept` takes.
std::optional<fs::path> find_on_path(const Environment& env, std::string_view name,
                                     const std::function<bool(const fs::path&)>& accept = {});

/// What a word such as the value of CXX names: a path if it has a slash, else a program on PATH.
std::optional<fs::path> program_named(const Environment& env, const std::string& word);

/// From now on Ctrl-C and a request to terminate only set `was_interrupted`.
void defer_interrupts();
bool was_interrupted();

}  // namespace cudaenv
