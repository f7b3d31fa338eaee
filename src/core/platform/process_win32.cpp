#include <windows.h>

#include <boost/nowide/filesystem.hpp>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <tlhelp32.h>

#include <array>
#include <atomic>
#include <map>

#include "core/base/error.hpp"
#include "core/platform/command_line.hpp"
#include "core/platform/console.hpp"
#include "core/platform/foreground.hpp"
#include "core/platform/trace.hpp"
#include "core/platform/win32.hpp"

namespace cudaenv {
namespace {

constexpr DWORD pipe_size = 1U << 20U;

std::atomic<bool> interrupted{false};

/// Sorted by name in upper case, as Windows requires.
std::wstring environment_block(const Environment& env) {
    std::map<std::wstring, std::wstring> sorted;
    for (const auto& [name, value] : env.variables()) {
        const auto wide_name = widen(std::string(name));
        auto key = wide_name;
        ::CharUpperW(key.data());
        sorted[key] = wide_name + L'=' + widen(std::string(value));
    }
    std::wstring block;
    for (const auto& entry : sorted) block.append(entry.second).push_back(L'\0');
    return block + L'\0';
}

/// A program and its command line.
struct Launch {
    fs::path program;
    std::wstring line;

    static Launch of(fs::path program, const Strings& arguments) {
        Strings words{program.make_preferred().string()};
        append(words, arguments);
        const auto suffix = lower(program.extension().string());
        if (suffix != ".bat" && suffix != ".cmd") return {program, widen(windows_command_line(words))};
        std::wstring system(MAX_PATH, L'\0');
        system.resize(::GetSystemDirectoryW(system.data(), MAX_PATH));
        return {fs::path(system) / "cmd.exe", widen(batch_command_line(words))};
    }
};

/// A running program. It and all that it starts end with this object, or with this process.
class Child {
public:
    Child(Launch launch, const Environment& env, const fs::path& folder, STARTUPINFOW startup) {
        auto block = environment_block(env);
        startup.cb = sizeof startup;
        PROCESS_INFORMATION started{};
        // Suspended, so that it starts nothing before it is in the job.
        if (::CreateProcessW(launch.program.c_str(), launch.line.data(), nullptr, nullptr, TRUE,
                             CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT, block.data(),
                             folder.empty() ? nullptr : folder.c_str(), &startup, &started) == 0) {
            start_error_ = ::GetLastError();
            return;
        }
        process_ = owned(started.hProcess);
        set_limits(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK);
        ::AssignProcessToJobObject(job_.get(), process_.get());
        ::ResumeThread(owned(started.hThread).get());
    }

    /// Its files are free only once it has gone.
    ~Child() {
        if (process_ && ::TerminateProcess(process_.get(), 1) != 0)
            ::WaitForSingleObject(process_.get(), 1000);
    }

    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// Zero if it started.
    [[nodiscard]] DWORD start_error() const { return start_error_; }

    /// Its exit code, if it ends within `milliseconds`. A wait that fails counts as a failure of the program.
    std::optional<DWORD> wait(DWORD milliseconds) {
        DWORD code = 0;
        const auto waited = ::WaitForSingleObject(process_.get(), milliseconds);
        if (waited == WAIT_TIMEOUT) return std::nullopt;
        if (waited != WAIT_OBJECT_0 || ::GetExitCodeProcess(process_.get(), &code) == 0) return 1;
        // What it chose to leave running stays: parallel MSVC builds share one mspdbsrv.
        set_limits(JOB_OBJECT_LIMIT_BREAKAWAY_OK);
        return code;
    }

private:
    void set_limits(DWORD flags) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = flags;
        ::SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    }

    Handle job_ = owned(::CreateJobObjectW(nullptr, nullptr));
    Handle process_;
    DWORD start_error_ = 0;
};

class Pipe {
public:
    Pipe() {
        std::array<HANDLE, 2> ends{};
        if (::CreatePipe(&ends[0], &ends[1], nullptr, pipe_size) == 0)
            throw Error("cannot make a pipe: " + describe_windows_error(::GetLastError()));
        reader_ = owned(ends[0]);
        writer_ = owned(ends[1]);
        ::SetHandleInformation(writer(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }

    [[nodiscard]] HANDLE writer() const { return writer_.get(); }

    /// Never waits.
    std::string read_ready() {
        DWORD size = 0;
        ::PeekNamedPipe(reader_.get(), nullptr, 0, nullptr, &size, nullptr);
        std::string piece(size, '\0');
        if (size == 0 || ::ReadFile(reader_.get(), piece.data(), size, &size, nullptr) == 0) return {};
        return piece.substr(0, size);
    }

private:
    Handle reader_, writer_;
};

[[noreturn]] void run_and_exit(const Launch& launch, const Environment& env) {
    trace("running {}", launch.program.string());
    // Ctrl-C reaches the child too, and is the child's to handle. Ignoring it outright would be inherited.
    ::SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
    STARTUPINFOW startup{};
    ::GetStartupInfoW(&startup);
    Child child(launch, env, {}, startup);
    if (const auto error = child.start_error()) {
        const bool is_absent = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
        throw Error("cannot run " + launch.program.string() + ": " + describe_windows_error(error), {},
                    is_absent ? ExitCode::not_found : ExitCode::not_executable);
    }
    ::ExitProcess(child.wait(INFINITE).value_or(1));
}

std::optional<PROCESSENTRY32W> process_entry(DWORD id) {
    const auto snapshot = owned(::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof entry;
    for (BOOL more = ::Process32FirstW(snapshot.get(), &entry); more != FALSE;
         more = ::Process32NextW(snapshot.get(), &entry)) {
        if (entry.th32ProcessID == id) return entry;
    }
    return std::nullopt;
}

}  // namespace

Invocation start_process(int /*argc*/, char** /*argv*/) {
    boost::nowide::nowide_filesystem();
    ::_setmode(0, _O_BINARY);
    // No dialog about an empty card reader.
    ::SetThreadErrorMode(SEM_FAILCRITICALERRORS, nullptr);

    int count = 0;
    wchar_t** words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    Strings arguments;
    std::transform(words, words + count, std::back_inserter(arguments),
                   [](const wchar_t* word) { return narrow(word); });
    ::LocalFree(words);

    Strings entries;
    wchar_t* block = ::GetEnvironmentStringsW();
    for (const wchar_t* entry = block; *entry != L'\0'; entry += std::wcslen(entry) + 1)
        entries.push_back(narrow(entry));
    ::FreeEnvironmentStringsW(block);

    Environment::Variables variables;
    for (const std::string_view text : entries) {
        // cmd keeps each drive's folder under a name such as `=C:`.
        const auto equals = text.find('=', 1);
        if (equals != std::string::npos)
            variables.emplace_back(text.substr(0, equals), text.substr(equals + 1));
    }
    return {std::move(arguments), Environment(OsRules::windows(), variables)};
}

fs::path own_program() {
    constexpr DWORD longest_path = 32768;
    std::wstring path(longest_path, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), longest_path));
    return fs::path(path).lexically_normal().make_preferred();
}

std::optional<Environment> parents_first_environment() {
    return std::nullopt;
}

std::string parent_program_name() {
    const auto self = process_entry(::GetCurrentProcessId());
    const auto parent = self ? process_entry(self->th32ParentProcessID) : std::nullopt;
    return parent ? lower(fs::path(parent->szExeFile).stem().string()) : "";
}

std::uint64_t process_id() {
    return ::GetCurrentProcessId();
}

bool is_running(std::uint64_t process) {
    const auto handle = owned(::OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process)));
    return handle ? ::WaitForSingleObject(handle.get(), 0) == WAIT_TIMEOUT
                  : ::GetLastError() == ERROR_ACCESS_DENIED;
}

void exec_program(const fs::path& program, const Strings& arguments, const Environment& env) {
    run_and_exit(Launch::of(program, arguments), env);
}

void forward_to(const fs::path& program, const Invocation& /*invocation*/, const Environment& env) {
    auto launch = Launch::of(program, {});
    launch.line += after_program_name(::GetCommandLineW());
    run_and_exit(launch, env);
}

ProcessResult run(const ProcessRequest& job) {
    using Clock = std::chrono::steady_clock;
    Pipe output;
    Pipe errors;
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const auto no_input = owned(::CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                              &inherited, OPEN_EXISTING, 0, nullptr));
    STARTUPINFOW startup{};
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = no_input.get();
    startup.hStdOutput = output.writer();
    startup.hStdError = errors.writer();

    ProcessResult outcome;
    Child child(Launch::of(job.program, job.arguments), job.env, job.folder, startup);
    if (child.start_error() != 0) return outcome;
    outcome.end = ProcessResult::End::timed_out;
    const auto start = Clock::now();
    for (bool was_quiet = false; !job.time_limit || Clock::now() - start < *job.time_limit;) {
        // Asked before the pipes are read, so no output is lost.
        const auto code = child.wait(was_quiet ? 5 : 0);
        ProcessResult::collect(outcome.errors, errors.read_ready());
        const auto piece = output.read_ready();
        if (!job.on_output) {
            ProcessResult::collect(outcome.output, piece);
        } else if (!job.on_output(piece)) {
            break;
        }
        if (code) {
            outcome.end = ProcessResult::End::exited;
            outcome.status = static_cast<int>(*code);
            break;
        }
        was_quiet = piece.empty();
    }
    trace("{} {}", job.program.string(), outcome.succeeded() ? "succeeded" : outcome.failure());
    return outcome;
}

ForegroundResult run_in_foreground(const fs::path& program, const Strings& arguments, const Environment& env,
                                   const std::function<void(std::string_view)>& watch) {
    // The console sends Ctrl-C to the child too.
    defer_interrupts();
    Pipe output;
    Pipe errors;
    STARTUPINFOW startup{};
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = ::GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = output.writer();
    startup.hStdError = errors.writer();
    Child child(Launch::of(program, arguments), env, {}, startup);
    if (const auto error = child.start_error()) {
        throw Error("cannot run " + program.string() + ": " + describe_windows_error(error), {},
                    ExitCode::not_executable);
    }
    for (;;) {
        const auto code = child.wait(20);
        for (const auto& [stream, piece] : {std::pair(Stream::output, output.read_ready()),
                                            std::pair(Stream::errors, errors.read_ready())}) {
            write_to(stream, piece);
            watch(piece);
        }
        if (code) return {static_cast<int>(*code), interrupted};
    }
}

void defer_interrupts() {
    ::SetConsoleCtrlHandler([](DWORD) -> BOOL { return interrupted = true; }, TRUE);
}

bool was_interrupted() {
    return interrupted;
}

}  // namespace cudaenv
