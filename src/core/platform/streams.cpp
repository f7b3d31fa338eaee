#include "core/platform/streams.hpp"

#include <utility>

#include "core/platform/os_files.hpp"

namespace cudaenv {
namespace {

const char* fopen_mode(OutputFile::Mode mode) {
    if (mode == OutputFile::Mode::create) return "wbx";
    return mode == OutputFile::Mode::append ? "ab" : "wb";
}

}  // namespace

InputFile::InputFile(fs::path file) : file_(std::move(file)), stream_(open_stream(file_, "rb")) {
    if (stream_ == nullptr) throw FileError("read", file_, last_c_error());
}

InputFile::~InputFile() {
    std::fclose(stream_);
}

void InputFile::seek(std::uint64_t offset) {
#ifdef _WIN32
    // The `long` that fseek takes has only 32 bits here.
    const int result = ::_fseeki64(stream_, static_cast<std::int64_t>(offset), SEEK_SET);
#else
    const int result = std::fseek(stream_, static_cast<long>(offset), SEEK_SET);
#endif
    if (result != 0) throw FileError("read", file_, last_c_error());
}

std::size_t InputFile::read(std::string& buffer) {
    return std::fread(buffer.data(), 1, buffer.size(), stream_);
}

void InputFile::check() const {
    if (std::ferror(stream_) != 0) throw FileError("read", file_, last_c_error());
}

OutputFile::OutputFile(fs::path file, Mode mode)
    : file_(std::move(file)), stream_(open_stream(file_, fopen_mode(mode))) {
    if (stream_ == nullptr) throw FileError("write", file_, last_c_error());
    // A buffer would cut each large piece in two. Linux then caches the file in smaller runs of pages, and a
    // shim that was written that way is a tenth slower.
    std::setvbuf(stream_, nullptr, _IONBF, 0);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) std::fclose(stream_);
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
        throw FileError("write", file_, last_c_error());
    }
}

void OutputFile::sync() {
    if (!sync_stream(stream_)) throw FileError("write", file_, last_c_error());
}

void OutputFile::close() {
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) throw FileError("write", file_, last_c_error());
}

void read_in_pieces(const fs::path& file, const ConsumePiece& consume) {
    InputFile input(file);
    std::string piece(piece_size, '\0');
    while (const auto size = input.read(piece)) {
        if (!consume({piece.data(), size})) break;
    }
    input.check();
}

}  // namespace cudaenv
