#include "toolkits/toolkit/version_files.hpp"

#include "core/base/encoding.hpp"
#include "core/base/json_search.hpp"
#include "core/home/store.hpp"
#include "core/platform/streams.hpp"
#include "core/platform/trace.hpp"

namespace cudaenv {
namespace {

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t largest_version_json = 64 * kibibyte;

std::string text_of(const fs::path& file, std::size_t limit) {
    return Document::decode(read_head(file, limit).value_or("")).text;
}

/// Rules out what is a version of something else, or of nothing.
std::optional<Version> plausible(const std::optional<Version>& version) {
    return version && version->size() >= 2 && version->major_number() >= 4 && version->major_number() < 100
               ? version
               : std::nullopt;
}

std::optional<Version> series_of(const std::optional<Version>& version) {
    return plausible(version) ? std::optional(version->series()) : std::nullopt;
}

std::optional<Version> version_of(std::string_view component, const std::string& json) {
    return plausible(Version::leading(find_json_string(json, component, "version").value_or("")));
}

std::optional<Version> read_version_txt(const fs::path& folder) {
    return plausible(
        Version::leading(trim(after(text_of(folder / "version.txt", kibibyte), "CUDA Version"))));
}

std::optional<Version> series_in_header(const fs::path& header, std::string_view macro) {
    std::optional<int> number;
    std::string cut_line;
    // The macro is in the first 16 KiB of every release so far, in a header of a megabyte.
    scan_head(header, 512 * kibibyte, [&](std::string_view piece) {
        const auto first_end = piece.find('\n');
        cut_line += piece.substr(0, first_end);
        if (first_end == std::string_view::npos) return true;
        const auto last_end = piece.rfind('\n');
        number = defined_number(cut_line, macro);
        if (!number) number = defined_number(piece.substr(first_end, last_end - first_end), macro);
        cut_line = piece.substr(last_end + 1);
        return !number;
    });
    if (!number) number = defined_number(cut_line, macro);
    return number ? plausible(Version{*number / 1000, *number % 1000 / 10}) : std::nullopt;
}

std::optional<Version> cudart_file_version(const Layout& layout) {
    constexpr std::string_view stem = "libcudart.so.";
    const auto names = names_in(layout.libraries.front(), stem);
    const auto longest = std::max_element(names.begin(), names.end(),
                                          [](const auto& a, const auto& b) { return a.size() < b.size(); });
    return longest == names.end() ? std::nullopt : Version::leading(longest->substr(stem.size()));
}

/// Looks for "Cuda compilation tools, release 12.4, V12.4.131". Empty if it is not there.
std::string search_nvcc(const fs::path& nvcc) {
    constexpr std::string_view marker = "Cuda compilation tools, release ";
    constexpr std::size_t overlap = 80;
    std::string window;
    std::optional<Version> build;
    const auto search = [&](std::size_t room) {
        for (auto at = window.find(marker); !build && at != std::string::npos;
             at = window.find(marker, at + 1)) {
            if (at + room <= window.size())
                build = Version::leading(after(window.substr(at, overlap), ", V"));
        }
    };
    read_in_pieces(nvcc, [&](std::string_view piece) {
        window.erase(0, window.size() - std::min(window.size(), overlap));
        window += piece;
        search(overlap);
        return !build;
    });
    search(0);
    return build ? build->str() : "";
}

}  // namespace

std::optional<int> defined_number(std::string_view header, std::string_view name) {
    for (auto at = header.find(name); at != std::string_view::npos; at = header.find(name, at + 1)) {
        const auto rest = header.substr(at + name.size(), 64);
        const auto line_start = header.rfind('\n', at) + 1;
        if (rest.empty() || !is_space(rest.front()) ||
            !ends_with(trim(header.substr(line_start, at - line_start)), "define"))
            continue;
        if (const auto number = Version::leading(trim(rest))) return number->major_number();
    }
    return std::nullopt;
}

std::optional<Version> stated_series(const fs::path& folder) {
    std::string bytes;
    std::optional<Version> version;
    // The shim asks this of every toolkit, so only nvcc's own entry is parsed.
    scan_head(folder / "version.json", largest_version_json, [&](std::string_view piece) {
        const auto entry = (bytes += piece).find("\"cuda_nvcc\"");
        if (entry != std::string::npos) version = version_of("cuda_nvcc", "{" + bytes.substr(entry));
        return !version;
    });
    if (!version) version = version_of("cuda", Document::decode(bytes).text);
    return series_of(version ? version : read_version_txt(folder));
}

std::optional<Version> header_series(const Layout& layout) {
    const auto& include = layout.includes.front();
    const auto series = series_in_header(include / "cuda.h", "CUDA_VERSION");
    return series ? series : series_in_header(include / "cuda_runtime_api.h", "CUDART_VERSION");
}

std::optional<Version> inferred_series(const Host& host, const Layout& layout) {
    // Packages can put one release's nvcc over another's headers.
    auto series =
        layout.packaged_version != nullptr ? series_of(layout.packaged_version(layout)) : std::nullopt;
    if (!series) series = header_series(layout);
    if (!series) series = series_of(nvcc_build(host, layout.nvcc));
    if (!series && !layout.shares_libraries) series = series_of(cudart_file_version(layout));
    return series;
}

std::optional<Version> nvcc_build(const Host& host, const fs::path& nvcc) {
    if (!is_file(nvcc)) return std::nullopt;
    try {
        return plausible(
            Version::parse(*cached(host, "nvcc", file_stamp(nvcc), [&] { return search_nvcc(nvcc); })));
    } catch (const Error& error) {
        trace_survived(error);  // executable, but not readable
        return std::nullopt;
    }
}

ExactVersions exact_versions(const Host& host, const Layout& layout) {
    const auto json = text_of(layout.folder / "version.json", largest_version_json);
    ExactVersions exact{version_of("cuda", json), version_of("cuda_nvcc", json)};
    if (!exact.release) exact.release = read_version_txt(layout.folder);
    if (!exact.build && exact.release && exact.release->major_number() < 11) exact.build = exact.release;
    if (!exact.build && layout.packaged_version != nullptr)
        exact.build = plausible(layout.packaged_version(layout));
    if (!exact.build) exact.build = nvcc_build(host, layout.nvcc);
    return exact;
}

}  // namespace cudaenv
