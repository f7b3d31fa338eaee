#include "switching/activation/activation.hpp"

#include "switching/activation/flags.hpp"
#include "switching/activation/selectors.hpp"

namespace cudaenv {
namespace {

/// The name that the classic layout has for `relative`: targets/<t>/lib/stubs is lib64/stubs.
std::string classic_name(const std::string& relative) {
    auto parts = split(relative, '/');
    if (parts.size() > 2 && parts[0] == "targets") parts.erase(parts.begin(), parts.begin() + 2);
    if (parts[0] == "lib") parts[0] = "lib64";
    return parts[0] == "stubs" ? "lib64/stubs" : join(parts, "/");
}

class Activator {
public:
    Activator(const ActivationTarget& target, const Environment& env, const FileQueries& disk)
        : target_(target), env_(env), rules_(env.rules()), disk_(disk) {}

    Patch patch(const std::string& shims) {
        patch_["CUDA_HOME"] = patch_["CUDA_PATH"] = target_.toolkit_root;
        lead_program_path(shims);
        for (const auto& [name, kind] : toolkit_selectors) {
            if (kind == Selector::Kind::command) retarget_command(name);
            if (kind == Selector::Kind::folders) edit_list(name, &Activator::retargeted);
        }
        edit_flags(xla_flags_variable, {"--xla_gpu_cuda_data_dir="}, &Activator::retargeted);
        for (const auto& path : cmake_search_paths) lead_cmake_search_path(path);
        for (const auto& [name, value] : target_.defaults) {
            if (env_.text(name).empty()) patch_[name] = value;
        }
        for (const auto name : search_path_variables) edit_list(name, &Activator::moved);
        for (const auto name : flag_variables) edit_flags(name, {"-I", "-isystem", "-L"}, &Activator::moved);
        if (const std::string_view name = rules_.conventions().library_path_variable; !name.empty())
            clean_library_path(name);
        return patch_;
    }

private:
    /// What a folder becomes; nothing drops it.
    using Move = OptionalString (Activator::*)(const std::string& folder) const;

    [[nodiscard]] std::string in_root(std::string_view relative) const {
        return rules_.under(target_.toolkit_root, relative);
    }

    [[nodiscard]] std::optional<PathInToolkit> place_in_other_toolkit(const std::string& entry) const {
        auto place = disk_.locate_in_toolkit(entry);
        if (!place || disk_.same_folder(place->toolkit, target_.toolkit_root)) return std::nullopt;
        const bool behind_view =
            target_.folder != target_.toolkit_root && disk_.same_folder(place->toolkit, target_.folder);
        return behind_view ? std::nullopt : place;
    }

    /// What `entry` becomes: itself, its like in this toolkit, or nothing.
    [[nodiscard]] OptionalString moved(const std::string& entry) const {
        const auto place = place_in_other_toolkit(entry);
        if (!place) return entry;
        for (const auto& relative : {place->relative, classic_name(place->relative)}) {
            if (disk_.exists(in_root(relative))) return in_root(relative);
        }
        return std::nullopt;
    }

    void set_list(std::string_view name, const Strings& entries) {
        if (entries == env_.list(name)) return;
        // To a compiler and to the loader, an empty list can mean the working directory.
        patch_[std::string(name)] =
            entries.empty() ? std::nullopt : OptionalString(rules_.join_list(entries));
    }

    void put_first(Strings& entries, const Strings& leaders) const {
        remove_where(entries, [&](const std::string& entry) {
            return any_of(leaders,
                          [&](const std::string& leader) { return rules_.same_path(entry, leader); });
        });
        entries.insert(entries.begin(), leaders.begin(), leaders.end());
    }

    void lead_program_path(const std::string& shims) {
        auto leaders = program_folders(target_.toolkit_root, rules_, disk_);
        if (!shims.empty() && !is_one_of(rules_.list_separator(), shims)) leaders.push_back(shims);
        // With no PATH at all, programs search a default one; nvcc still needs it for gcc.
        auto entries = rules_.split_list(env_.get("PATH").value_or(rules_.conventions().default_path));
        // A root that could not be written has no nvcc to stand in front of the others.
        if (target_.folder.empty()) {
            remove_where(entries,
                         [&](const std::string& it) { return disk_.locate_in_toolkit(it).has_value(); });
        }
        put_first(entries, leaders);
        patch_["PATH"] = rules_.join_list(entries);
    }

    [[nodiscard]] bool has_file(const std::string& folder, std::string_view relative) const {
        return rules_.is_absolute(folder) && disk_.exists(disk_.resolved(rules_.under(folder, relative)));
    }

    [[nodiscard]] bool has_nvcc(const std::string& folder, const std::string& subfolder) const {
        return has_file(folder, subfolder + rules_.program("nvcc"));
    }

    /// As `moved`, but `folder` may be a whole toolkit too.
    [[nodiscard]] OptionalString retargeted(const std::string& folder) const {
        if (!rules_.is_absolute(folder)) return folder;
        if (!disk_.locate_in_toolkit(folder) &&
            (has_nvcc(folder, "bin/") || disk_.locate_in_toolkit(rules_.under(folder, "include"))))
            return target_.toolkit_root;
        return has_nvcc(folder, "") ? in_root("bin") : moved(folder);
    }

    /// The command may be clang, or have options after the program.
    void retarget_command(std::string_view name) {
        const auto command = env_.text(name);
        if (command.empty()) return;
        const auto program = before(command, " -");
        if (const auto normalized = lower(rules_.normalize(program));
            ends_with(normalized, "/nvcc") || ends_with(normalized, "/nvcc.exe")) {
            // A launcher such as ccache may come first.
            const auto gap = program.rfind(" /");
            const auto launcher = gap != std::string_view::npos ? command.substr(0, gap + 1) : "";
            patch_[std::string(name)] =
                launcher + in_root("bin/" + rules_.program("nvcc")) + command.substr(program.size());
        }
    }

    void lead_cmake_search_path(const CMakeSearchPath& path) {
        auto entries = env_.list(path.name);
        const auto* first = find_first(entries, [&](const std::string& entry) {
            return any_of(split_views(path.signs, ' '), [&](auto sign) { return has_file(entry, sign); });
        });
        if (first == nullptr) return;
        const auto own = path.subfolder.empty() ? target_.toolkit_root : in_root(path.subfolder);
        if (rules_.same_path(*first, own)) return;
        put_first(entries, {own});
        set_list(path.name, entries);
    }

    void edit_list(std::string_view name, Move move) {
        const auto entries = env_.list(name);
        if (entries.empty()) return;
        Strings kept;
        for (const auto& entry : entries) {
            if (auto folder = (this->*move)(entry)) kept.push_back(std::move(*folder));
        }
        set_list(name, kept);
    }

    void edit_flags(std::string_view name, std::initializer_list<std::string_view> options, Move move) {
        const auto flags = env_.text(name);
        if (flags.empty()) return;
        auto edited = with_folders_moved(flags, {options.begin(), options.end()}, rules_,
                                         [&](const std::string& folder) { return (this->*move)(folder); });
        if (edited != flags) patch_[std::string(name)] = std::move(edited);
    }

    void clean_library_path(std::string_view name) {
        auto entries = env_.list(name);
        // `compat` holds a driver library, which belongs to no toolkit in particular.
        remove_where(entries, [&](const std::string& entry) {
            const auto place = place_in_other_toolkit(entry);
            return place && !starts_with(place->relative, "compat");
        });
        if (target_.add_libraries) {
            if (const auto nvvm = in_root("nvvm/lib64"); disk_.exists(nvvm)) put_first(entries, {nvvm});
            put_first(entries, {in_root("lib64")});
        }
        put_first(entries, target_.library_folders);
        set_list(name, entries);
    }

    const ActivationTarget& target_;
    const Environment& env_;
    OsRules rules_;
    const FileQueries& disk_;
    Patch patch_;
};

}  // namespace

FileQueries FileQueries::of(const Host& host) {
    const auto resolved = [&host](const std::string& path) {
        return host.sysroot.empty() ? path : host.real_path(path).value_or(path).string();
    };
    return {[&host, resolved](const std::string& entry) {
                const auto place = cudaenv::locate_in_toolkit(host, entry);
                return place || host.sysroot.empty() ? place
                                                     : cudaenv::locate_in_toolkit(host, resolved(entry));
            },
            [](const std::string& path) { return path_exists(path); },
            [resolved](const std::string& a, const std::string& b) {
                return a == b || same_file(resolved(a), b);
            },
            resolved};
}

Strings variables_read_by_activation() {
    Strings names{"PATH", "CUDA_HOME", "CUDA_PATH", "LD_LIBRARY_PATH", std::string(xla_flags_variable)};
    for (const auto& path : cmake_search_paths) names.emplace_back(path.name);
    for (const auto& selector : toolkit_selectors) names.emplace_back(selector.name);
    for (const auto name : search_path_variables) names.emplace_back(name);
    for (const auto name : flag_variables) names.emplace_back(name);
    return names;
}

Strings program_folders(const std::string& toolkit_root, OsRules rules, const FileQueries& disk) {
    Strings folders;
    for (const auto& relative : split(rules.conventions().program_folders, ',')) {
        auto folder = rules.under(toolkit_root, relative);
        if (folders.empty() || disk.exists(folder)) folders.push_back(std::move(folder));
    }
    return folders;
}

Patch activate(const ActivationTarget& target, const Environment& env, const FileQueries& disk,
               const std::string& shims) {
    return Activator(target, env, disk).patch(shims);
}

}  // namespace cudaenv
