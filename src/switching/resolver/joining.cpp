#include "switching/resolver/joining.hpp"

#include <fmt/format.h>

#include "core/platform/trace.hpp"
#include "toolkits/components/presence.hpp"
#include "toolkits/host_compiler/c_headers.hpp"

namespace cudaenv {
namespace {

constexpr const char* how_to_meet_keys = "run `cudaenv sync`, or run `cudaenv install` here";

/// `item` is as `--with` and `uninstall` take it.
[[noreturn]] void reject_deleted(const std::string& title, const std::string& item, const Version& series) {
    throw NotInstalled(fmt::format("{} was joined to CUDA {}, but its files are gone", title, series.str()),
                       {fmt::format("run `cudaenv install {} --with {}` to get it again", series.str(), item),
                        fmt::format("or run `cudaenv uninstall {}` to go on without it", item)});
}

std::optional<HostCompiler> chosen_gcc(const Host& host, const Toolkit& toolkit, const Choice& choice,
                                       const Joins& joins) {
    const auto pinned = choice.pin.gcc;
    if (joins.gcc && pinned.value_or(*joins.gcc) == joins.gcc) {
        if (auto installed = managed_gcc(host, *joins.gcc)) return installed;
        if (!pinned)
            reject_deleted(fmt::format("gcc {}", *joins.gcc), fmt::format("gcc={}", *joins.gcc),
                           *toolkit.series);
    }
    if (!pinned) return replacement_gcc(host, toolkit);
    if (auto compiler = find_gcc(host, *pinned)) return compiler;
    throw NotInstalled(
        fmt::format("gcc {} is not installed{}", *pinned, choice.origin.suffix()),
        {fmt::format("both gcc-{0} and g++-{0} are needed, on PATH or in a conda environment", *pinned),
         "run `cudaenv sync` to install them without root"});
}

std::optional<HostCompiler> joined_compiler(const Host& host, const Toolkit& toolkit, const Choice& choice,
                                            const Joins& joins) {
    // A pin is shared between systems, and nvcc on Windows has no use for gcc.
    if (host.os().host_compiler != OsConventions::Compiler::gcc) return std::nullopt;
    const auto gcc = chosen_gcc(host, toolkit, choice, joins);
    if (!gcc) return std::nullopt;
    return with_c_headers(host, *gcc, *toolkit.series, c_headers_for(host, *gcc, *toolkit.series));
}

std::vector<InstalledLibrary> joined_libraries(const Host& host, const Toolkit& toolkit, const Choice& choice,
                                               const Joins& joins) {
    const auto& series = *toolkit.series;
    const auto pinned = choice.pin.all_addons();
    std::vector<InstalledLibrary> libraries;
    for (const auto& wanted : pinned) {
        if (available_in({wanted.library}, series, host.platform).empty()) continue;
        const auto range = addon_range(wanted, {series, oldest_gpu(choice.pin.architectures)});
        // A copy that another project has installed must not displace the toolkit's own.
        if (find_addon(joins.addons, *wanted.library) == nullptr && has_own_addon(toolkit, wanted)) continue;
        if (auto installed = addon_for(host, range, series, joins)) {
            libraries.push_back(std::move(*installed));
        } else if (!has_own_addon(toolkit, wanted)) {
            const auto title = wanted.library->title + " " + wanted.version.str();
            throw NotInstalled(fmt::format("{} for CUDA {} is not installed{}", trim(title),
                                           addon_cuda(series).str(), choice.origin.suffix()),
                               {how_to_meet_keys});
        }
    }
    for (const auto& [library, version] : joins.addons) {
        if (find_addon(pinned, *library) != nullptr) continue;
        auto installed = find_installed_addon(host, {library, version}, series);
        if (!installed)
            reject_deleted(library->title + " " + version.str(), library->name + "=" + version.str(), series);
        libraries.push_back(std::move(*installed));
    }
    return libraries;
}

void require_components(const Host& host, const Toolkit& toolkit, const Choice& choice) {
    auto wanted = choice.pin.components;
    remove_where(wanted, [](const Component* it) { return it->is_addon(); });
    const auto missing = missing_components(host, toolkit, wanted);
    if (missing.empty()) return;
    throw NotInstalled(fmt::format("CUDA {} lacks {}{}", toolkit.series->str(), format_titles(missing),
                                   choice.origin.suffix()),
                       {how_to_meet_keys});
}

}  // namespace

std::optional<HostCompiler> compiler_for(const Host& host, const Toolkit& toolkit, const Choice& choice) {
    return joined_compiler(host, toolkit, choice, read_joins(host, *toolkit.series));
}

std::optional<InstalledLibrary> addon_for(const Host& host, const AddonRange& range, const Version& series,
                                          const Joins& joins) {
    if (const auto* joined = find_addon(joins.addons, *range.library);
        joined != nullptr && range.contains(joined->version)) {
        if (auto installed = find_installed_addon(host, {range.library, joined->version}, series))
            return installed;
    }
    return find_installed_addon(host, range, series);
}

JoinedParts joined_parts(const Host& host, const Toolkit& toolkit, const Choice& choice) {
    require_components(host, toolkit, choice);
    const auto joins = read_joins(host, *toolkit.series);
    JoinedParts joined{joined_compiler(host, toolkit, choice, joins),
                       joined_libraries(host, toolkit, choice, joins)};
    if (joined.compiler) trace("joined with {}", joined.compiler->gcc.string());
    for (const auto& library : joined.libraries) trace("joined with {}", library.folder.string());
    return joined;
}

void reject_keys_under_system(const Choice& choice) {
    Strings keys = choice.pin.gcc ? Strings{"gcc="} : Strings{};
    for (const auto& addon : choice.pin.addons) keys.push_back(addon.library->name + "=");
    if (!choice.pin.components.empty()) keys.emplace_back("with=");
    if (keys.empty()) return;
    throw Error(format_list(keys) + " cannot be used with the version `system`" + choice.origin.suffix(),
                {"name a version, or remove the keys"});
}

}  // namespace cudaenv
