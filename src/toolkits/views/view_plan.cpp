#include "toolkits/views/view_plan.hpp"

#include "core/env/quoting.hpp"
#include "toolkits/components/cuda_names.hpp"
#include "toolkits/host_compiler/glibc.hpp"
#include "toolkits/toolkit/version_files.hpp"

namespace cudaenv {
namespace {

using NameFilter = std::function<bool(std::string_view)>;

constexpr std::size_t largest_copy = std::size_t{1024} * 1024;

/// Builds a plan. The first entry for a path stays.
class ViewPlanner {
public:
    ViewPlanner(const Host& host, const Toolkit& toolkit, const JoinedParts& joined)
        : host_(host), toolkit_(toolkit), layout_(toolkit.layout), joined_(joined) {
        if (host.is_windows()) return;
        const auto own = target_folder(host, layout_.folder);
        target_ = "targets/" + (own ? own->filename().string() : target_name(host)) + "/";
    }

    ViewPlan plan() {
        add_tools();
        add_headers();
        add_libraries();
        add_top_level();
        if (!target_.empty()) add_posix_entries();
        if (layout_.amend_view != nullptr) layout_.amend_view(layout_, plan_);
        if (joined_.compiler) add_compiler(*joined_.compiler);
        return plan_;
    }

private:
    void link(const std::string& name, const fs::path& target) {
        plan_.emplace(name, ViewEntry{ViewEntry::Kind::link, target.string()});
    }

    void link_each(const std::string& place, const fs::path& folder, const NameFilter& wanted) {
        for (const auto& name : names_in(folder)) {
            if (!wanted(name)) continue;
            // Several sources may each have stubs and CMake packages, and Windows has DLLs one level down.
            if (name == "stubs" || name == "cmake" || name == "x64" || (name == "crt" && corrects_headers_)) {
                link_each((fs::path(place) / name).generic_string(), folder / name, any_name);
            } else {
                link(place.empty() ? name : (fs::path(place) / name).generic_string(), folder / name);
            }
        }
    }

    /// The files of each joined library that are in its folder `relative`.
    void link_joined(const std::string& place, const fs::path& relative) {
        for (const auto& library : joined_.libraries) {
            link_each(place, library.folder / relative, [&](std::string_view name) {
                return name == "x64" || library.component->has_file(name);
            });
            link_each(place + "/cmake", library.folder / relative / "cmake",
                      [&](std::string_view name) { return lower(name) == library.component->name; });
        }
    }

    /// The toolkit's own files, without a library that a joined one replaces.
    [[nodiscard]] NameFilter own_files(bool (*is_wanted)(std::string_view)) const {
        return [this, is_wanted](std::string_view name) {
            const auto replaces = [&](const InstalledLibrary& it) { return it.component->has_file(name); };
            return is_wanted(name) && !any_of(joined_.libraries, replaces);
        };
    }

    /// As `own_files`, for one of the layout's folders of headers or libraries.
    [[nodiscard]] NameFilter own_files_in(const fs::path& folder, bool (*is_cuda)(std::string_view)) const {
        return own_files(layout_.shares_libraries && !is_added(folder) ? is_cuda : any_name);
    }

    [[nodiscard]] bool is_added(const fs::path& path) const {
        return any_of(layout_.supplements, [&](const fs::path& it) { return is_inside(path, it); });
    }

    static bool any_name(std::string_view /*name*/) { return true; }

    /// A link to a whole folder follows later additions to it.
    [[nodiscard]] bool can_link_whole(const Paths& folders) const {
        return folders.size() == 1 && !layout_.shares_libraries && joined_.libraries.empty();
    }

    static bool belongs_in_bin(std::string_view name) {
        if (ends_with(name, ".dll")) return is_cuda_library(name);
        return name == "crt" || name == "x64" ||
               is_cuda_tool(ends_with(name, ".exe") ? name.substr(0, name.size() - 4) : name);
    }

    void add_tools() {
        link("bin/" + layout_.nvcc.filename().string(), layout_.nvcc);
        // A copy, so that a line can be added.
        plan_["bin/nvcc.profile"] = {ViewEntry::Kind::text,
                                     read_head(layout_.tools / "nvcc.profile", largest_copy).value_or("")};
        link_each("bin", layout_.tools, own_files(layout_.shares_tools ? belongs_in_bin : any_name));
        for (const auto& supplement : layout_.supplements)
            link_each("bin", layout_of(host_, supplement).tools, own_files(belongs_in_bin));
        link_joined("bin", "bin");
    }

    void add_headers() {
        const auto place = target_ + "include";
        const auto& own = layout_.includes.front();
        if (const auto corrected = corrected_math_header(own, *toolkit_.series, system_glibc(host_))) {
            corrects_headers_ = true;
            plan_[place + "/" + math_header] = {ViewEntry::Kind::text, *corrected};
            // Under -isystem gcc follows a link, and then takes the next header from beside its target.
            for (const std::string name : {"cuda_runtime.h", "crt/common_functions.h"}) {
                if (const auto text = read_head(own / name, largest_copy))
                    plan_[place + "/" + name] = {ViewEntry::Kind::text, *text};
            }
        } else if (can_link_whole(layout_.includes)) {
            return link(place, own);
        }
        for (const auto& folder : layout_.includes)
            link_each(place, folder, own_files_in(folder, is_cuda_header));
        link_joined(place, "include");
    }

    void add_libraries() {
        const auto place = target_ + host_.os().archive_libraries;
        const auto& first = layout_.libraries.front();
        if (can_link_whole(layout_.libraries) && path_exists(first / "libcudart.so"))
            return link(place, first);
        for (const auto& folder : layout_.libraries)
            link_each(place, folder, own_files_in(folder, is_cuda_library));
        link_joined(place, host_.os().archive_libraries);
        // Wheels lack the unversioned names that `-lcudart` needs.
        for (const auto& [name, entry] : ViewPlan(plan_)) {
            const auto suffix = name.find(".so.");
            if (suffix != std::string::npos && starts_with(name, place))
                link(name.substr(0, suffix + 3), entry.content);
        }
    }

    /// For the loader, when the toolkit's own libraries must stay off its path.
    void add_joined_libraries_folder() {
        Components joined;
        for (const auto& library : joined_.libraries) joined.push_back(library.component);
        if (joined.empty() && layout_.supplements.empty()) return;
        joined = with_needs(joined);
        const auto place = target_ + "lib/";
        for (const auto& [path, entry] : ViewPlan(plan_)) {
            const auto name = after(path, place);
            if (!contains(name, ".so") || contains(name, "/")) continue;
            const auto owns = [&](const Component* it) { return it->has_file(name); };
            if (any_of(joined, owns) || is_added(entry.content))
                link(joined_libraries_folder + ("/" + std::string(name)), entry.content);
        }
    }

    void add_posix_entries() {
        add_joined_libraries_folder();
        link("include", target_ + "include");
        link("lib64", target_ + "lib");
        link("lib", target_ + "lib");  // Debian's CMake does not look for packages in lib64
        link(target_ + "bin", "../../bin");
        link(target_ + "nvvm", "../../nvvm");
        for (auto& [name, entry] : plan_) {
            // clang takes the toolkit from ptxas's real path; profilers find their files from their own.
            const auto tool = after(name, "bin/");
            if (tool == "ptxas" || is_one_of(tool, inspection_tools)) entry.exec_instead();
        }
    }

    void add_top_level() {
        link_each("", layout_.tools.parent_path(), [&](std::string_view name) {
            constexpr std::string_view rebuilt[] = {"bin",   "include", "lib",
                                                    "lib64", "targets", "version.txt"};
            return layout_.shares_tools ? name == "nvvm" : name.front() != '.' && !is_one_of(name, rebuilt);
        });
        // Meson takes the version from here, and wants three numbers.
        auto version = exact_versions(host_, layout_).build;
        if (!version || version->series() != toolkit_.series) version = toolkit_.series;
        plan_["version.txt"] = {
            ViewEntry::Kind::text,
            "CUDA Version " + Version{(*version)[0], (*version)[1], (*version)[2]}.str() + "\n"};
    }

    void add_compiler_program(const std::string& name, const fs::path& program, const Strings& flags) {
        const auto path = host_compiler_folder + ("/" + name);
        if (flags.empty()) return link(path, program);
        // The flags go last, so that the system's libraries do not hide the toolkit's.
        auto script = "exec " + quote_posix(program.string()) + " \"$@\"";
        for (const auto& flag : flags) script += " " + quote_posix(flag);
        plan_[path] = {ViewEntry::Kind::script, script};
    }

    /// Only nvcc sees this PATH, so no other build changes, and the user's own -ccbin still wins.
    void add_compiler(const HostCompiler& compiler) {
        add_compiler_program("gcc", compiler.gcc, compiler.flags);
        add_compiler_program("g++", compiler.gxx, compiler.flags);
        if (!compiler.flags.empty()) add_compiler_program(gcc_behind_script, compiler.gcc, {});
        plan_["bin/nvcc.profile"].content += "\nPATH += $(_HERE_)/../hostcc:\n";
        // nvcc asks `gcc` for its version before it reads the profile, and would parse one gcc's headers
        // in the dialect of another. So a script sets PATH first, and the program runs from a twin of bin/.
        for (const auto& [name, entry] : ViewPlan(plan_)) {
            if (starts_with(name, "bin/")) plan_["nvcc-" + name] = entry;
        }
        // The comment tells this nvcc from others for ccache, which sees only the script.
        plan_["bin/nvcc"] = {
            ViewEntry::Kind::script,
            "# " + printable(layout_.nvcc.string() + " with " + compiler.gxx.string()) +
                "\nview=${0%/*}/..\nPATH=$view/hostcc:$PATH exec \"$view/nvcc-bin/nvcc\" \"$@\""};
    }

    const Host& host_;
    const Toolkit& toolkit_;
    const Layout& layout_;
    const JoinedParts& joined_;
    std::string target_;  ///< "targets/<t>/", or empty on Windows
    bool corrects_headers_ = false;
    ViewPlan plan_;
};

}  // namespace

ViewPlan plan_view(const Host& host, const Toolkit& toolkit, const JoinedParts& joined) {
    return ViewPlanner(host, toolkit, joined).plan();
}

}  // namespace cudaenv
