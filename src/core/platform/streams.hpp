#pragma once

#include <cstdio>

#include "core/platform/files.hpp"

// Files that are read or written piece by piece. Errors name the file.
namespace cudaenv {

constexpr std::size_t piece_size = std::size_t{256} * 1024;

/// A file being read.
class InputFile {
public:
    explicit InputFile(fs::path file);
    ~InputFile();
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    void seek(std::uint64_t offset);
    /// Fills the start of `buffer`, and returns with how much; zero at the end, and after an error.
    std::size_t read(std::string& buffer);
    /// Throws if a read has failed.
    void check() const;

private:
    fs::path file_;
    std::FILE* stream_;
};

/// A file being written.
class OutputFile {
public:
    enum class Mode { create, append, overwrite };
    OutputFile(fs::path file, Mode mode);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    /// Waits until all is on the disk.
    void sync();
    /// Reports a full disk that only shows at the end, as on network file systems.
    void close();

private:
    fs::path file_;
    std::FILE* stream_;
};

/// Hands `file` to `consume` piece by piece, until it ends or `consume` returns false.
void read_in_pieces(const fs::path& file, const ConsumePiece& consume);

}  // namespace cudaenv
