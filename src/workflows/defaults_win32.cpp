#include <fmt/format.h>

#include "diagnosis/doctor/fixes.hpp"
#include "switching/machine/windows_variables.hpp"
#include "workflows/os_defaults.hpp"

namespace cudaenv {
namespace {

using Hive = RegistryKey::Hive;

DefaultReport switch_variables(const Host& host, Hive hive, const OptionalString& toolkit_root,
                               RunMode mode) {
    const WindowsSwitch change(host, hive, toolkit_root);
    const std::string whose = hive == Hive::user ? "your" : "the machine's";
    if (mode == RunMode::dry_run)
        return {change.changes_anything() ? change.describe() : whose + " variables would not change\n", {}};
    if (!change.changes_anything()) return {};
    const auto backup = change.apply();
    return {
        "",
        {Notice::info(fmt::format("{} {} CUDA_PATH, CUDA_HOME and Path; the old values are in {}",
                                  toolkit_root ? "set" : "took cudaenv's edits out of", whose,
                                  backup.string())),
         Notice::info(
             "restart your terminals and editors, such as PyCharm: a running program keeps its old variables")}};
}

/// The global version with its keys, as it will be once it says `spec`.
Pin global_pin_with(const Host& host, const Spec& spec) {
    const auto file = global_version_file(host);
    return parse_pin(with_spec(read_user_file(file, largest_pin).value_or(""), spec), file.string());
}

}  // namespace

std::optional<fs::path> machine_nvcc(const Host& host) {
    return nvcc_on_machine_path(host);
}

std::optional<DefaultReport> export_own_default(const Session& caller, const std::optional<Spec>& spec,
                                                RunMode mode) {
    auto session = caller;
    const auto& host = session.host();
    const TemporaryFolder scratch(host.temporary_folder());
    if (mode == RunMode::dry_run) session.set_scratch(scratch.path());
    Notices warnings;
    std::optional<ActivationTarget> target;
    try {
        const auto pin = spec ? global_pin_with(host, *spec) : Pin{};
        target = session.target_of(resolve(host, session.config(), {pin, {Origin::Kind::argument}}));
    } catch (const NotInstalled&) {
        // Under --force. Variables that still led to the earlier default would give the wrong toolkit.
        warnings.push_back(Notice::warning("your Windows variables cannot name it yet",
                                           {"run this again once it is installed"}));
    }
    if (const auto rival = target ? shadowing_nvcc(host, target->folder) : std::nullopt) {
        warnings.push_back(Notice::warning(
            fmt::format("the machine's Path comes before yours, and still puts {} first", rival->string()),
            {doctor::fix_for_machine_path(target->version)}));
    }
    auto report = switch_variables(host, Hive::user,
                                   target ? OptionalString(target->toolkit_root) : std::nullopt, mode);
    append(report.notices, warnings);
    return report;
}

std::string how_to_share(const Host& /*host*/, const fs::path& /*folder*/) {
    return "move it under Program Files";
}

DefaultReport set_machine_default(Session& session, const Spec& spec, RunMode mode) {
    const auto& host = session.host();
    const auto toolkit_root = spec.kind == Spec::Kind::system
                                  ? std::nullopt
                                  : OptionalString(shareable_toolkit(session, spec).string());
    auto report = switch_variables(host, Hive::machine, toolkit_root, mode);
    for (const std::string name : {"CUDA_HOME", "CUDA_PATH"}) {
        const auto own = toolkit_root ? read_registry(variables_key(Hive::user), name) : std::nullopt;
        if (!own || same_file(expand_variables(own->text, host.env), *toolkit_root)) continue;
        report.notices.push_back(
            Notice::warning(fmt::format("your own {} is {}, and overrides the machine's", name, own->text),
                            {"run `cudaenv global " + spec.str() + "` too"}));
    }
    return report;
}

}  // namespace cudaenv
