#include <boost/filesystem/operations.hpp>
#include <fcntl.h>
#include <poll.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "core/base/error.hpp"
#include "core/platform/console.hpp"
#include "core/platform/foreground.hpp"
#include "core/platform/trace.hpp"

namespace cudaenv {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted{false};
std::atomic<bool> started_ignoring_children{false};

/// While SIGCHLD is ignored, which a process can inherit, the kernel throws away the status of every child.
void keep_exit_statuses() {
    if (std::signal(SIGCHLD, SIG_DFL) == SIG_IGN) started_ignoring_children = true;
}

/// The two null-terminated arrays of `execve`. The second points into the environment that it was made from.
class ExecArguments {
public:
    ExecArguments(const fs::path& program, const Strings& arguments, const Environment& env)
        : envp_(env.assignments()) {
        // nvcc finds nvcc.profile from argv[0], so it must be the full path.
        words_.push_back(program.string());
        append(words_, arguments);
        argv_ = pointers_to(words_);
    }

    /// Returns only on failure.
    void exec() const { ::execve(argv_[0], argv_.data(), const_cast<char* const*>(envp_.data())); }

private:
    static std::vector<char*> pointers_to(Strings& texts) {
        std::vector<char*> pointers;
        pointers.reserve(texts.size() + 1);
        for (auto& text : texts) pointers.push_back(text.data());
        pointers.push_back(nullptr);
        return pointers;
    }

    Strings words_;
    std::vector<char*> argv_;
    std::vector<const char*> envp_;
};

class Pipe {
public:
    Pipe() {
        if (::pipe2(ends_.data(), O_CLOEXEC) != 0)
            throw Error("cannot make a pipe: " + lower(std::strerror(errno)));
    }
    ~Pipe() {
        ::close(ends_[0]);
        close_writer();
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    [[nodiscard]] int reader() const { return ends_[0]; }
    [[nodiscard]] int writer() const { return ends_[1]; }
    void close_writer() {
        if (ends_[1] >= 0) ::close(std::exchange(ends_[1], -1));
    }

private:
    std::array<int, 2> ends_{-1, -1};
};

enum class ChildRole {
    helper,
    /// In our process group, where the terminal's signals reach it.
    at_terminal,
    /// In a group of its own, so that one signal reaches all that it starts.
    in_batch
};

/// A running job, which never outlives this object.
class Child {
public:
    explicit Child(const ProcessRequest& job, ChildRole role = ChildRole::helper)
        : in_own_group_(role == ChildRole::helper ? job.time_limit.has_value()
                                                  : role == ChildRole::in_batch) {
        const ExecArguments arguments(job.program, job.arguments, job.env);
        Pipe exec_failed;
        keep_exit_statuses();
        id_ = ::fork();
        at_process_limit_ = id_ < 0 && errno == EAGAIN;
        if (id_ == 0) {
            // A job without a time limit stays in our group, where Ctrl-C reaches it.
            // The others also leave the terminal, where an interactive shell would wait for its turn.
            if (in_own_group_) ::setsid();
            if (role == ChildRole::helper) ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
            if (role != ChildRole::helper) ::prctl(PR_SET_PDEATHSIG, SIGTERM);
            ::dup2(output_.writer(), STDOUT_FILENO);
            ::dup2(errors_.writer(), STDERR_FILENO);
            if (job.folder.empty() || ::chdir(job.folder.c_str()) == 0) arguments.exec();
            ::_exit(static_cast<int>(::write(exec_failed.writer(), "!", 1)));
        }
        for (auto* pipe : {&exec_failed, &output_, &errors_}) pipe->close_writer();
        char mark = 0;
        started_ = id_ > 0 && ::read(exec_failed.reader(), &mark, 1) <= 0;
    }
    ~Child() {
        if (id_ <= 0) return;
        ::kill(in_own_group_ ? -id_ : id_, SIGKILL);
        ProcessResult ignored;
        // A process stuck in a driver cannot be killed, so the wait is bounded.
        for (int tries = 0; tries < 100 && !reap(ignored); ++tries) ::usleep(1000);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    [[nodiscard]] bool started() const { return started_; }
    [[nodiscard]] bool at_process_limit() const { return at_process_limit_; }
    [[nodiscard]] std::array<pollfd, 2> streams() const {
        return {{{output_.reader(), POLLIN, 0}, {errors_.reader(), POLLIN, 0}}};
    }
    void send(int signal) const { ::kill(in_own_group_ ? -id_ : id_, signal); }
    /// If it has ended, puts how in `result`, and returns true.
    bool reap(ProcessResult& result) {
        int status = 0;
        const auto ended = ::waitpid(id_, &status, WNOHANG);
        if (ended == 0) return false;
        id_ = 0;
        if (ended < 0) {
            result.end = ProcessResult::End::lost;
        } else {
            result.end = WIFEXITED(status) ? ProcessResult::End::exited : ProcessResult::End::killed;
            result.status = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
        }
        return true;
    }

private:
    Pipe output_, errors_;
    bool in_own_group_;
    bool started_ = false;
    bool at_process_limit_ = false;
    pid_t id_ = 0;
};

/// What `stream` has ready. Retires the stream at its end.
std::string_view read_ready(pollfd& stream, std::string& buffer) {
    if (stream.revents == 0) return {};
    const auto size = ::read(stream.fd, buffer.data(), buffer.size());
    if (size > 0) return {buffer.data(), static_cast<std::size_t>(size)};
    if (size == 0 || errno != EINTR) stream.fd = -1;
    return {};
}

std::atomic<int> signal_to_pass_on{0};

void catch_signals_to_pass_on() {
    struct sigaction action {};
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    action.sa_sigaction = [](int number, siginfo_t* info, void*) {
        interrupted = true;
        // The terminal sends its own to the whole group.
        if (info->si_code != SI_KERNEL) signal_to_pass_on = number;
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        if (std::signal(number, SIG_IGN) != SIG_IGN) ::sigaction(number, &action, nullptr);
    }
}

bool has_terminal() {
    const int terminal = ::open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return terminal >= 0 && ::close(terminal) == 0;
}

}  // namespace

Invocation start_process(int argc, char** argv) {
    return {argc > 0 ? Strings(argv, argv + argc) : Strings(1),
            Environment::of_process(OsRules::posix(), environ)};
}

fs::path own_program() {
    ErrorCode error;
    static const auto program = fs::read_symlink("/proc/self/exe", error);
    if (!program.empty()) return program;
    // Where /proc is not mounted, the kernel still says what it ran.
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return fs::canonical(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)), error);
}

std::string parent_program_name() {
    return lower(trim(read_head("/proc/" + std::to_string(::getppid()) + "/comm", 64).value_or("")));
}

std::optional<Environment> parents_first_environment() {
    constexpr std::size_t most_that_linux_allows = std::size_t{6} * 1024 * 1024;
    const auto text = read_head("/proc/" + std::to_string(::getppid()) + "/environ", most_that_linux_allows);
    if (!text) return std::nullopt;
    Environment::Variables variables;
    for (const auto entry : split_views(*text, '\0'))
        variables.emplace_back(before(entry, "="), after(entry, "="));
    return Environment(OsRules::posix(), variables);
}

std::uint64_t process_id() {
    return static_cast<std::uint64_t>(::getpid());
}

bool is_running(std::uint64_t process) {
    return ::kill(static_cast<pid_t>(process), 0) == 0 || errno == EPERM;
}

void exec_program(const fs::path& program, const Strings& arguments, const Environment& env) {
    trace("running {}", program.string());
    if (started_ignoring_children) std::signal(SIGCHLD, SIG_IGN);
    ExecArguments(program, arguments, env).exec();
    const int reason = errno;
    // A shell runs a script without a `#!` line itself, and people rely on that.
    if (reason == ENOEXEC && !is_one_of('\0', read_head(program, 80).value_or(""))) {
        Strings script{program.string()};
        append(script, arguments);
        ExecArguments("/bin/sh", script, env).exec();
    }
    throw Error("cannot run " + program.string() + ": " + lower(std::strerror(reason)), {},
                reason == ENOENT ? ExitCode::not_found : ExitCode::not_executable);
}

void forward_to(const fs::path& program, const Invocation& invocation, const Environment& env) {
    exec_program(program, {invocation.arguments.begin() + 1, invocation.arguments.end()}, env);
}

ProcessResult run(const ProcessRequest& job) {
    ProcessResult outcome;
    Child child(job);
    if (child.at_process_limit()) outcome.end = ProcessResult::End::process_limit;
    if (!child.started()) return outcome;
    const auto start = Clock::now();
    auto streams = child.streams();
    std::string buffer(std::size_t{64} * 1024, '\0');
    outcome.end = ProcessResult::End::timed_out;
    while (!job.time_limit || Clock::now() - start < *job.time_limit) {
        const bool open = streams[0].fd >= 0 || streams[1].fd >= 0;
        const int ready = ::poll(streams.data(), streams.size(), open ? 100 : 1);
        if (ready < 0) continue;
        ProcessResult::collect(outcome.errors, read_ready(streams[1], buffer));
        const auto piece = read_ready(streams[0], buffer);
        if (!job.on_output) {
            ProcessResult::collect(outcome.output, piece);
        } else if (!job.on_output(piece)) {
            break;
        }
        // Asked only when it is quiet, so no output is lost; a daemon that it left may hold the pipes open.
        if (ready == 0 && child.reap(outcome)) break;
    }
    trace("{} {}", job.program.string(), outcome.succeeded() ? "succeeded" : outcome.failure());
    return outcome;
}

ForegroundResult run_in_foreground(const fs::path& program, const Strings& arguments, const Environment& env,
                                   const std::function<void(std::string_view)>& watch) {
    catch_signals_to_pass_on();
    Child child({program, arguments, env}, has_terminal() ? ChildRole::at_terminal : ChildRole::in_batch);
    if (!child.started()) throw Error("cannot run " + program.string(), {}, ExitCode::not_executable);
    auto streams = child.streams();
    std::string buffer(std::size_t{64} * 1024, '\0');
    ProcessResult outcome;
    for (int ready = 1; ready != 0 || !child.reap(outcome);) {
        if (const int number = signal_to_pass_on.exchange(0)) child.send(number);
        ready = ::poll(streams.data(), streams.size(), streams[0].fd >= 0 || streams[1].fd >= 0 ? 100 : 1);
        for (std::size_t i = 0; ready > 0 && i < streams.size(); ++i) {
            const auto piece = read_ready(streams.at(i), buffer);
            write_to(i == 0 ? Stream::output : Stream::errors, piece);
            watch(piece);
        }
    }
    if (outcome.end == ProcessResult::End::lost) throw Error(program.string() + " " + outcome.failure());
    return {outcome.status + (outcome.end == ProcessResult::End::killed ? 128 : 0), interrupted};
}

void defer_interrupts() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // Under nohup a signal is ignored, and must stay so.
        if (std::signal(number, [](int) { interrupted = true; }) == SIG_IGN) std::signal(number, SIG_IGN);
    }
    // A limit on file size then shows as a failed write.
    std::signal(SIGXFSZ, SIG_IGN);
}

bool was_interrupted() {
    return interrupted;
}

}  // namespace cudaenv
