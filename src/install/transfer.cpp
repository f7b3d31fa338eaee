#include "install/transfer.hpp"

#include <fmt/format.h>

#include <thread>

#include "core/platform/process.hpp"
#include "core/platform/streams.hpp"
#include "core/platform/trace.hpp"

namespace cudaenv::install {
namespace {

using Kind = TransferError::Kind;

constexpr std::string_view nvidia_server = "https://developer.download.nvidia.com/compute";
constexpr std::size_t largest_manifest = std::size_t{16} * 1024 * 1024;
constexpr std::uint64_t default_patience_seconds = 30;
constexpr int most_attempts = 4;

/// With a `url_file`, the address goes there, where other users cannot see it as they can see arguments.
ProcessRequest transfer_job(const Host& host, const std::string& url, std::uint64_t offset,
                            const fs::path& url_file) {
    const auto start = std::to_string(offset);
    // Only a mirror that the user gave as http may be plain, so no redirect can leave https.
    const bool plain = starts_with(url, "http://");
    if (const auto curl = find_on_path(host.env, "curl")) {
        Strings arguments{"--fail",    "--silent",    "--show-error",  "--location",
                          "--globoff", "--no-buffer", "--proto-redir", plain ? "=http,https" : "=https"};
        if (offset > 0) append(arguments, {"--continue-at", start});
        if (!url_file.empty())
            write_atomically(url_file,
                             "url = \"" + replace_all(replace_all(url, "\\", "\\\\"), "\"", "\\\"") + "\"\n");
        append(arguments, url_file.empty() ? Strings{"--url", url} : Strings{"--config", url_file.string()});
        return {*curl, arguments, host.env, {}, std::nullopt};
    }
    if (const auto wget = find_on_path(host.env, "wget")) {
        Strings arguments{"--no-verbose", "--tries=1", "--no-hsts", "--server-response",
                          "--output-document=-"};
        if (offset > 0) arguments.push_back("--start-pos=" + start);
        if (!url_file.empty()) write_atomically(url_file, url + "\n");
        append(arguments,
               url_file.empty() ? Strings{"--", url} : Strings{"--input-file=" + url_file.string()});
        return {*wget, arguments, host.env, {}, std::nullopt};
    }
    throw Error("downloading needs curl or wget, and neither is on PATH",
                {"install one, or give --mirror a folder"});
}

/// An address without the password that it may hold.
std::string shown(const std::string& address) {
    const auto rest = after(address, "://");
    const auto at = rest.substr(0, rest.find('/')).rfind('@');
    return at == std::string_view::npos ? address : replace_all(address, rest.substr(0, at + 1), "");
}

TransferError transfer_failure(const std::string& url, const ProcessRequest& job,
                               const ProcessResult& outcome) {
    constexpr int curl_range_error = 33;
    const auto lines = lines_of(trim(outcome.errors));
    const auto said = lines.empty() ? job.program.filename().string() + " " + outcome.failure()
                                    : replace_all(trim(lines.back()), url, shown(url));
    // Object stores answer 403 for what they do not have.
    const bool absent = any_of(Strings{"404", "403", "410"}, [&](const std::string& code) {
        return contains(lower(said), "error: " + code) || contains(said, "ERROR " + code);
    });
    return {
        absent                               ? Kind::absent
        : outcome.status == curl_range_error ? Kind::no_ranges
                                             : Kind::passing,
        fmt::format("cannot download {}: {}", shown(url), said),
        {absent
             ? "check that the mirror has this file"
             : "check the network and https_proxy, or set another mirror; run the command again to continue"}};
}

void fetch_url(const Host& host, const std::string& url, std::uint64_t offset, const Sink& sink) {
    using Clock = std::chrono::steady_clock;
    const std::chrono::seconds patience(
        parse_number(host.env.text("CUDAENV_TIMEOUT")).value_or(default_patience_seconds));
    auto last_data = Clock::now();
    bool stalled = false;
    std::optional<TemporaryFolder> secrets;
    if (shown(url) != url) secrets.emplace(host.temporary_folder());
    auto job = transfer_job(host, url, offset, secrets ? secrets->path() / "url" : fs::path());
    job.env.set("LC_ALL", "C");
    job.on_output = [&](std::string_view piece) {
        const bool wants_more = sink(piece);
        if (!piece.empty()) last_data = Clock::now();
        stalled = Clock::now() - last_data > patience;
        return wants_more && !stalled && !was_interrupted();
    };
    const auto outcome = run(job);
    stop_if_interrupted();
    if (outcome.end == ProcessResult::End::process_limit)
        throw ProcessLimitError(job.program.string() + " " + outcome.failure(),
                                {"close some programs, and try again"});
    if (stalled) {
        throw TransferError(
            Kind::passing,
            fmt::format("cannot download {}: nothing came for {} seconds", shown(url), patience.count()),
            {"run the command again to continue; CUDAENV_TIMEOUT sets how many seconds to wait"});
    }
    if (!outcome.succeeded() && contains(outcome.errors, "BusyBox v")) {
        throw Error("downloading needs curl or GNU wget, and " + job.program.string() + " is BusyBox's",
                    {"install curl, or give --mirror a folder"});
    }
    // wget cannot be told to refuse such a redirect, but it tells of it.
    if (starts_with(url, "https://") && contains(lower(outcome.errors), "location: http://"))
        throw Error(shown(url) + " redirects to plain http");
    if (!outcome.succeeded() && outcome.end != ProcessResult::End::timed_out)
        throw transfer_failure(url, job, outcome);
}

void fetch_file(const fs::path& file, std::uint64_t offset, const Sink& sink) {
    if (!is_file(file))
        throw TransferError(Kind::absent, "the mirror has no " + file.string(),
                            {"copy it there from NVIDIA's server"});
    read_in_pieces(file, [&](std::string_view piece) {
        stop_if_interrupted();
        const auto skipped = static_cast<std::size_t>(std::min<std::uint64_t>(offset, piece.size()));
        offset -= skipped;
        return sink(piece.substr(skipped));
    });
}

}  // namespace

Mirror::Mirror(const Host& host, const Config& config, const OptionalString& chosen)
    : host_(host), base_(chosen.value_or(host.env.text("CUDAENV_MIRROR"))) {
    if (base_.empty()) base_ = config.mirror.value_or(std::string(nvidia_server));
    if (starts_with(base_, "file://")) base_.erase(0, std::string_view("file://").size());
    while (base_.size() > 1 && base_.back() == '/') base_.pop_back();
    if (is_folder()) {
        base_ = absolute_path(base_).string();
    } else if (base_.find_first_of("\r\n") != std::string::npos) {
        throw Error("the mirror's address has a line break in it");
    } else if (!starts_with(base_, "https://") && !starts_with(base_, "http://")) {
        throw Error("the mirror " + shown(base_) + " is neither an http(s) URL nor a folder");
    }
}

std::string Mirror::address_like(const std::string& url) const {
    return base_ == nvidia_server ? url : address_of(std::string(after(url, "/compute/")));
}

void Mirror::fetch(const std::string& address, std::uint64_t offset, const Sink& sink) const {
    is_folder() ? fetch_file(address, offset, sink) : fetch_url(host_, address, offset, sink);
}

std::string Mirror::read_once(const std::string& address) const {
    std::string text;
    fetch(address, 0, [&](std::string_view piece) { return text.append(piece).size() <= largest_manifest; });
    if (text.size() > largest_manifest)
        throw Error(shown(address) + " is over 16 MiB, which is too large for a manifest",
                    {"check the mirror's address"});
    return text;
}

OptionalString Mirror::read(const std::string& relative) const {
    for (int failures = 1;; ++failures) {
        try {
            return read_once(address_of(relative));
        } catch (const TransferError& error) {
            if (error.kind() == Kind::absent) return std::nullopt;
            if (!pause_for_retry(failures)) throw;
            trace_survived(error);
        }
    }
}

OptionalString Mirror::listing(const std::string& relative) const {
    if (is_folder()) return join(names_in(address_of(relative)), "\n");
    try {
        return read_once(address_of(relative + "/"));
    } catch (const Error& error) {
        trace_survived(error);
        return std::nullopt;
    }
}

bool pause_for_retry(int failures) {
    if (failures >= most_attempts) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(100 * failures * failures));
    stop_if_interrupted();
    return true;
}

void stop_if_interrupted() {
    if (was_interrupted())
        throw Error("interrupted", {"run the command again to continue the downloads"},
                    ExitCode::interrupted);
}

}  // namespace cudaenv::install
