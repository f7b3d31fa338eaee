#include "install/download.hpp"

#include <fmt/format.h>

#include "core/platform/sha256.hpp"
#include "core/platform/streams.hpp"
#include "core/platform/trace.hpp"

namespace cudaenv::install {
namespace {

void add_file(Sha256& hash, const fs::path& file) {
    read_in_pieces(file, [&](std::string_view piece) {
        stop_if_interrupted();
        hash.add(piece);
        return true;
    });
}

/// Fetches what `file` lacks, and returns the digest of it all.
std::string complete_file(const Mirror& mirror, const Archive& archive, const fs::path& file,
                          std::atomic<std::uint64_t>& received, const std::atomic<bool>& cancelled) {
    Sha256 hash;
    received = info_of(file).value_or(FileInfo{}).size;
    if (received > 0) add_file(hash, file);
    if (archive.size != 0 && received >= archive.size) return hash.finish();

    OutputFile output(file, OutputFile::Mode::append);
    mirror.fetch(archive.address, received, [&](std::string_view piece) {
        if (cancelled) throw Error("cancelled");
        output.write(piece);
        hash.add(piece);
        received += piece.size();
        return archive.size == 0 || received <= archive.size;
    });
    output.close();
    // Without a Content-Length, a cut connection looks like the end.
    if (received < archive.size) {
        throw TransferError(TransferError::Kind::passing,
                            fmt::format("the download of {} ended early", archive.component),
                            {"run the command again to continue it"});
    }
    return hash.finish();
}

}  // namespace

void download(const Mirror& mirror, const Archive& archive, const fs::path& file,
              std::atomic<std::uint64_t>& received, const std::atomic<bool>& cancelled) {
    std::uint64_t furthest = 0;
    for (int failures = 0;;) {
        const bool resumes = is_file(file) && info_of(file)->size > 0;
        try {
            const auto digest = complete_file(mirror, archive, file, received, cancelled);
            if (digest == archive.sha256) return;
            remove_file(file);
            // What was there before may be the bad part, so one whole download decides.
            if (resumes) continue;
            throw Error(fmt::format("{} does not have the SHA-256 that it should, and was not unpacked",
                                    archive.component),
                        {"expected " + archive.sha256, "received " + digest,
                         "the mirror or a proxy has a damaged or changed copy"});
        } catch (const TransferError& error) {
            if (error.kind() == TransferError::Kind::absent) throw;
            trace_survived(error);
            // With no size to go by, a file that is already whole can only be told from the server's refusal.
            if (resumes && archive.size == 0 && sha256_of(file) == archive.sha256) return;
            if (error.kind() == TransferError::Kind::no_ranges) {
                remove_file(file);
                continue;
            }
            failures = received > furthest ? 1 : failures + 1;
            furthest = std::max<std::uint64_t>(furthest, received);
            if (!pause_for_retry(failures)) throw;
        }
    }
}

std::string sha256_of(const fs::path& file) {
    Sha256 hash;
    add_file(hash, file);
    return hash.finish();
}

}  // namespace cudaenv::install
