#pragma once

#include "diagnosis/project/declared_file.hpp"

namespace cudaenv::project {

/// Packages that are installed together: one file's, or one command's.
class PackageGroup {
public:
    explicit PackageGroup(DeclaredFile file) : file_(std::move(file)) {}

    /// A line of a requirements file, a word of a pip command, or an option with its URL.
    void add_pip(std::string_view requirement, int line);
    /// A conda package, as in `pytorch=2.0.1=py3.9_cuda11.8_cudnn8_0` or `nvidia::cuda >=12`.
    void add_conda(std::string_view spec, int line);
    /// An index, a page of wheels, a wheel or a conda channel.
    void add_source(std::string_view url, int line);

    /// The tool takes PyTorch's wheels for this CUDA.
    void choose_wheels(const Version& cuda, std::string_view quote, int line);

    /// Adds to the file's declarations what the packages say together.
    void finish() const;

private:
    enum class Installer { pip, conda };
    struct Package {
        Installer installer;
        std::string name;
        std::string version;
        std::string build;  ///< a wheel's local tag, or conda's build string
        std::string quote;
        int line;
    };
    struct Index {
        Version cuda;
        std::string quote;
        int line;
    };
    struct FrameworkPackage {
        const Package* package;
        FrameworkRequirement requirement;
    };

    void add(Package package);
    [[nodiscard]] std::vector<FrameworkPackage> frameworks() const;
    void declare_framework(FrameworkPackage framework) const;
    void declare_cuda_package(const Package& package) const;

    DeclaredFile file_;
    std::vector<Package> packages_;
    std::optional<Index> index_;  ///< of PyTorch's wheels
    bool is_cpu_only_ = false;
};

/// Reads the pip, uv and conda commands in a line of a shell script or a document. Returns whether it has
/// one.
bool read_install_commands(const DeclaredFile& file, std::string_view text, int first_line);

/// Whether a requirement's marker limits it to macOS or to an optional extra.
bool is_excluded_by_marker(std::string_view marker);

}  // namespace cudaenv::project
