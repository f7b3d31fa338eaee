#include "toolkits/views/view.hpp"

#include <fmt/format.h>

#include "core/compat/host_quirks.hpp"
#include "core/env/quoting.hpp"
#include "core/home/store.hpp"
#include "core/platform/trace.hpp"
#include "toolkits/host_compiler/glibc.hpp"

namespace cudaenv {
namespace {

/// Raise this when `plan_view` changes, so that cached names are not used.
constexpr const char* view_format = "3\n";
constexpr const char* failure_file = "failure.txt";
constexpr std::size_t largest_marker = std::size_t{16} * 1024;

/// What a view's marker file says. Its fields end in NUL, which no path holds.
struct ViewRecord {
    std::string host;
    fs::path folder;
    fs::path nvcc;
    std::string nvcc_size;

    static std::string size_of(const fs::path& file) {
        return std::to_string(info_of(file).value_or(FileInfo{}).size);
    }

    static std::optional<ViewRecord> read(const fs::path& view) {
        const auto fields = split(read_head(view / view_marker, largest_marker).value_or(""), '\0');
        if (fields.size() < 4) return std::nullopt;
        return ViewRecord{fields[0], fields[1], fields[2], fields[3]};
    }

    [[nodiscard]] std::string text() const {
        return join({host, folder.string(), nvcc.string(), nvcc_size, ""}, std::string(1, '\0'));
    }
};

void write_script(const fs::path& file, const std::string& body) {
    write_atomically(file, "#!/bin/sh\n" + body + "\n");
    make_executable(file);
}

void build_view(const ViewPlan& plan, const fs::path& view) {
    for (const auto& [name, entry] : plan) {
        const auto path = (view / name).make_preferred();
        make_folders(path.parent_path());
        if (entry.kind == ViewEntry::Kind::link) make_link(entry.content, path);
        if (entry.kind == ViewEntry::Kind::text) write_atomically(path, entry.content);
        if (entry.kind == ViewEntry::Kind::script) write_script(path, entry.content);
    }
}

/// Named after what it holds, so a view never changes under a build that uses it.
std::string view_name(const Toolkit& toolkit, const JoinedParts& joined, const ViewPlan& plan) {
    std::string content = ViewRecord::size_of(toolkit.layout.nvcc);
    for (const auto& [name, entry] : plan)
        content += fmt::format("\n{} {} {}", name, static_cast<int>(entry.kind), entry.content);
    auto name = fmt::format("{}-{}", toolkit.series->str(), name_of(toolkit.layout.kind));
    if (joined.compiler) name += fmt::format("-gcc{}", joined.compiler->major_number);
    for (const auto& library : joined.libraries)
        name += "-" + library.component->name + library.version.str();
    return name + "-" + fingerprint(content);
}

/// Differs whenever the plan may.
std::string view_inputs(const Host& host, const Layout& layout, const JoinedParts& joined) {
    auto key = view_format + host.platform + file_stamp(layout.folder) + file_stamp(layout.nvcc) +
               file_stamp(layout.tools) + file_stamp(layout.tools / "nvcc.profile");
    for (const auto& folder : layout.includes) key += file_stamp(folder);
    for (const auto& folder : layout.libraries) key += file_stamp(folder);
    if (joined.compiler)
        key += fmt::format("{} {} {}\n", joined.compiler->gxx.string(), joined.compiler->major_number,
                           join(joined.compiler->flags, " "));
    for (const auto& library : joined.libraries) key += file_stamp(library.folder);
    return key;
}

/// Empty if the toolkit's headers suit the system's glibc. Otherwise it differs whenever their correction
/// may.
std::string header_correction_inputs(const Host& host, const Toolkit& toolkit) {
    const auto glibc = system_glibc(host);
    if (!glibc || host_quirks(*toolkit.series, glibc).clashing_functions.empty()) return "";
    const auto& include = toolkit.layout.includes.front();
    const auto key = glibc->str() + file_stamp(include / math_header);
    const auto clashes = cached(host, "clash", key, [&] {
        return corrected_math_header(include, *toolkit.series, glibc) ? "yes" : "no";
    });
    return clashes == "yes" ? key : "";
}

/// Scratch disks purge old files and leave the folders, and root may have made a view that others cannot
/// read. Without its nvcc, the next one on PATH would run.
bool has_marker_and_nvcc(const fs::path& view) {
    return is_file(view / view_marker) &&
           (is_program(view / "bin" / "nvcc") || is_file(view / "bin" / "nvcc.exe"));
}

/// A missing ptxas or header would be taken from another toolkit too. There are hundreds of entries, so they
/// are looked at only when one of the view's main folders has changed.
bool has_all_entries(const Host& host, const fs::path& view, const std::function<ViewPlan()>& plan) {
    auto key = file_stamp(view);
    for (const auto* folder : {"bin", "include", host.os().toolkit_libraries, "include/crt", "lib64/stubs",
                               "lib64/cmake", joined_libraries_folder, host_compiler_folder})
        key += file_stamp(view / folder);
    const auto is_there = [&](const auto& entry) { return link_info_of(view / entry.first).has_value(); };
    return cached(host, "whole", key,
                  [&] { return all_of(plan(), is_there) ? OptionalString("yes") : std::nullopt; })
        .has_value();
}

}  // namespace

fs::path toolkit_root_of(const Host& host, const Toolkit& toolkit, const JoinedParts& joined) {
    const auto& layout = toolkit.layout;
    const auto correction = header_correction_inputs(host, toolkit);
    if (layout.is_classic && layout.supplements.empty() && joined.empty() && correction.empty())
        return layout.folder;
    const auto plan = [&] { return plan_view(host, toolkit, joined); };
    const auto name = cached(host, "view", view_inputs(host, layout, joined) + correction,
                             [&] { return view_name(toolkit, joined, plan()); });
    const auto is_whole = [&](const fs::path& view) {
        return has_marker_and_nvcc(view) && has_all_entries(host, view, plan);
    };
    return stored_folder(host, fs::path("views") / *name, is_whole, [&](const fs::path& view) {
        trace("making the view {}", *name);
        build_view(plan(), view);
        write_atomically(
            view / view_marker,
            ViewRecord{host_name(), layout.folder, layout.nvcc, ViewRecord::size_of(layout.nvcc)}.text());
    });
}

fs::path failing_toolkit_root(const Host& host, const std::string& message,
                              const std::optional<fs::path>& shim) {
    return stored_folder(host, fs::path("views") / ("broken-" + fingerprint(message)), has_marker_and_nvcc,
                         [&](const fs::path& view) {
                             write_atomically(view / view_marker, ViewRecord{host_name(), {}, {}, {}}.text());
                             write_atomically(view / "bin" / failure_file, message);
                             if (!host.is_windows()) {
                                 write_script(view / "bin" / "nvcc",
                                              "printf %s " + quote_posix(message) + " >&2\nexit 1");
                             } else if (shim) {
                                 make_link(*shim, view / "bin" / "nvcc.exe");
                             }
                         });
}

OptionalString failure_beside(const fs::path& program) {
    return read_head(program.parent_path() / failure_file, largest_marker);
}

std::optional<fs::path> toolkit_behind_view(const fs::path& root) {
    const auto record = ViewRecord::read(root);
    return record && !record->folder.empty() ? std::optional(record->folder) : std::nullopt;
}

std::string contents_of_view(const fs::path& root) {
    const auto name = root.filename().string();
    return name.substr(0, name.rfind('-'));
}

std::optional<ViewCompiler> compiler_of_view(const fs::path& root) {
    const auto folder = root / host_compiler_folder;
    if (auto gcc = link_target_of(folder / gcc_behind_script); !gcc.empty())
        return ViewCompiler{std::move(gcc), folder / "gcc", folder / "g++", CHeaders::system};
    const HostCompiler linked{link_target_of(folder / "gcc"), link_target_of(folder / "g++")};
    if (linked.gcc.empty()) return std::nullopt;
    return ViewCompiler{linked.gcc, linked.gcc, linked.gxx,
                        has_own_c_headers(linked) ? CHeaders::own : CHeaders::system};
}

std::size_t prune_views(const Host& host) {
    std::size_t removed = 0;
    for (const auto& folder : stored_folders(host, "views")) {
        remove_abandoned_temporaries(folder);
        for (const auto& view : glob(folder, "*")) {
            const auto record = ViewRecord::read(view);
            // Another host that shares this home has toolkits that cannot be seen from here.
            if (!record || record->host != host_name() ||
                record->nvcc_size == ViewRecord::size_of(record->nvcc))
                continue;
            removed += remove_atomically(view) ? 1U : 0U;
        }
    }
    return removed;
}

}  // namespace cudaenv
