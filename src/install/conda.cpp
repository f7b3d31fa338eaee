#include "install/conda.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <exception>

#include "core/compat/cuda_releases.hpp"
#include "core/platform/console.hpp"
#include "core/platform/process.hpp"
#include "core/platform/trace.hpp"
#include "install/transfer.hpp"
#include "toolkits/host_compiler/cxx_library.hpp"

namespace cudaenv::install {
namespace {

fs::path find_conda(const Host& host, const std::string& purpose) {
    for (const auto* name : {"micromamba", "mamba", "conda"}) {
        if (auto program = find_on_path(host.env, name)) return std::move(*program);
    }
    // In a shell they are often only functions, which leave the program's path in a variable.
    for (const auto* variable : {"MAMBA_EXE", "CONDA_EXE"}) {
        if (auto program = host.path_in(variable); program && is_program(*program))
            return std::move(*program);
    }
    throw Error(purpose + " comes from conda-forge, and needs micromamba, mamba or conda on PATH",
                {"micromamba is one file, and needs no root"});
}

/// The solver's own words, from wherever this conda puts them.
Strings solver_message(const nlohmann::json& answer, const ProcessResult& outcome) {
    constexpr std::size_t most_lines = 6;
    std::string text = outcome.errors;
    if (const auto problems = answer.find("solver_problems");
        problems != answer.end() && !problems->empty() && problems->front().is_string()) {
        text = problems->front().get<std::string>();
    } else if (const auto message = answer.find("message"); message != answer.end() && message->is_string()) {
        text = message->get<std::string>();
    }
    Strings lines;
    for (const auto line : lines_of(text)) {
        if (!trim(line).empty() && lines.size() < most_lines) lines.emplace_back(trim(line));
    }
    return lines;
}

enum class CondaAction { solve, create };

/// `conda create`, with its JSON answer.
nlohmann::json run_create(const Host& host, const CondaPlan& plan, const fs::path& prefix,
                          CondaAction action) {
    const bool dry_run = action == CondaAction::solve;
    ProcessRequest job{plan.program,
                       {"create", "--yes", "--quiet", "--json", "--prefix", prefix.string(),
                        "--override-channels", "--channel", "conda-forge"},
                       host.env,
                       {},
                       std::nullopt};
    if (dry_run) job.arguments.emplace_back("--dry-run");
    append(job.arguments, plan.packages);
    std::string output;
    job.on_output = [&](std::string_view piece) {
        output += piece;
        return !was_interrupted();
    };
    const auto outcome = run(job);
    stop_if_interrupted();
    auto answer =
        nlohmann::json::parse(output.substr(std::min(output.find('{'), output.size())), nullptr, false);
    if (outcome.succeeded()) return answer;
    auto hints = solver_message(answer, outcome);
    // All that micromamba says of a version that does not exist.
    remove_where(hints, [](const std::string& it) { return it == "unsupported request"; });
    if (dry_run)
        hints.emplace_back("conda-forge may lack one of them for this version, so try another version");
    throw CondaRefusal(
        fmt::format("{} cannot install {}", plan.program.filename().string(), join(plan.packages, " ")),
        hints);
}

std::string conda_platform() {
    return "linux-" + (processor_name() == "x86_64" ? "64" : processor_name());
}

/// The solver's answer; nothing if `packages` cannot be had together.
std::optional<nlohmann::json> try_to_solve(const Host& host, const Strings& packages) {
    const TemporaryFolder scratch(host.temporary_folder());
    try {
        return run_create(host, {find_conda(host, "CUDA"), packages, ""}, scratch.path() / "plan",
                          CondaAction::solve);
    } catch (const CondaRefusal& error) {
        trace_survived(error);
        return std::nullopt;
    }
}

/// The versions that packages have in one release. conda-forge pins only X.Y, which gives its last update,
/// but for the others it has a package that depends on exactly their libraries.
std::map<std::string, std::string> versions_in_release(const Host& host, const Version& version) {
    std::map<std::string, std::string> versions;
    if (version.size() < 3) return versions;
    const auto* release = find_first(
        cuda_releases(), [&](const CudaRelease& it) { return it.release == version || it.nvcc == version; });
    versions["cuda-nvcc-impl"] = (release != nullptr && release->nvcc ? *release->nvcc : version).str();
    const auto answer = release != nullptr
                            ? try_to_solve(host, {"cuda-libraries-dev=" + release->release.str()})
                            : std::nullopt;
    const auto links = nlohmann::json::json_pointer("/actions/LINK");
    if (!answer || !answer->is_object() || !answer->contains(links)) return versions;
    for (const auto& package : answer->at(links)) {
        if (package.contains("name") && package["name"].is_string() && package.contains("version") &&
            package["version"].is_string())
            versions.emplace(package["name"].get<std::string>(), package["version"].get<std::string>());
    }
    return versions;
}

Strings named_packages(const Order& order) {
    Strings names;
    for (const auto& name : order.packages) {
        if (!is_letter(name.front()) || !is_made_of(name, "_-"))
            throw UsageError(name + " is not the name of a package");
        names.push_back(replace_all(name, "_", "-") +
                        (starts_with(name, "lib") && !contains(name, "-") ? "-dev" : ""));
    }
    return names;
}

using Solvable = std::function<bool(const Strings&)>;

/// Adds to `names` those of `more` that can be had with them. Most can, so it tries them by halves.
void add_solvable(Strings& names, const Strings& more, const Solvable& is_solvable) {
    auto all = names;
    append(all, more);
    if (more.empty() || is_solvable(all)) {
        names = all;
    } else if (more.size() > 1) {
        const auto middle = more.begin() + static_cast<std::ptrdiff_t>(more.size() / 2);
        add_solvable(names, {more.begin(), middle}, is_solvable);
        add_solvable(names, {middle, more.end()}, is_solvable);
    }
}

/// `cuda` is an X.Y or a major. `package` is a name, perhaps with a limit such as `<0.8`.
Strings addon_packages(const AddonRange& range, const Version& cuda, std::string_view package) {
    Strings bounds;
    if (range.prefix.size() > 0) bounds.push_back(range.prefix.str() + ".*");
    if (range.newest)
        bounds.push_back(
            fmt::format("<{}.{}", range.newest->major_number(), range.newest->minor_number() + 1));
    if (contains(package, "<")) bounds.push_back(fmt::format("<{}", after(package, "<")));
    const std::string name(before(package, "<"));
    // `cuda-version` starts at 11.
    return {(cuda.major_number() < 11 ? "cudatoolkit=" : "cuda-version=") + cuda.str(),
            bounds.empty() ? name : fmt::format("{}[version='{}']", name, join(bounds, ","))};
}

CondaPlan plan_newest_addon(const Host& host, const AddonRange& range, const Version& series) {
    const auto& library = *range.library;
    // A build for a later X.Y of the same major mostly works, so it is better than none.
    std::vector<Strings> choices;
    for (const auto& cuda : {series, series.major_number() < 11 ? series : Version{series.major_number()}}) {
        for (const auto& package : {library.conda_packages.front(), library.older_conda_package}) {
            if (!package.empty()) add_once(choices, addon_packages(range, cuda, package));
        }
    }
    // The user asked for the first, so its refusal is the one to report.
    std::exception_ptr first_refusal;
    for (const auto& choice : choices) {
        try {
            return plan_conda(host, choice, range.title());
        } catch (const CondaRefusal& error) {
            if (!first_refusal) first_refusal = std::current_exception();
            trace_survived(error);
        }
    }
    std::rethrow_exception(first_refusal);
}

}  // namespace

CondaPlan plan_conda(const Host& host, const Strings& packages, const std::string& purpose) {
    CondaPlan plan{find_conda(host, purpose), packages, purpose};
    const TemporaryFolder scratch(host.temporary_folder());
    const auto answer = run_create(host, plan, scratch.path() / "plan", CondaAction::solve);
    const auto fetches = nlohmann::json::json_pointer("/actions/FETCH");
    if (!answer.is_object() || !answer.contains(fetches)) return plan;
    for (const auto& package : answer[fetches]) {
        if (package.contains("size") && package["size"].is_number_unsigned())
            plan.download_size += package["size"].get<std::uint64_t>();
    }
    return plan;
}

void create_conda_environment(const Host& host, const CondaPlan& plan, const fs::path& prefix) {
    write_to(Stream::errors,
             fmt::format("{} is fetching {}\n", plan.program.filename().string(), plan.purpose));
    run_create(host, plan, prefix, CondaAction::create);
}

ChosenPackages choose_packages(const Host& host, const Version& version, const Order& order,
                               const Strings& present) {
    if (version < Version{12}) {
        throw Error("conda-forge has a CUDA compiler and its components only from 12.0",
                    {"use `--from nvidia`"});
    }
    const auto purpose = "CUDA " + version.str();
    find_conda(host, purpose);
    const auto versions = versions_in_release(host, version);
    const auto specs_of = [&](Strings names) {
        for (auto& name : names) {
            if (const auto pinned = versions.find(name); pinned != versions.end())
                name += "=" + pinned->second;
        }
        return names;
    };

    ChosenPackages chosen;
    auto& names = chosen.names;
    // The runtime's headers are small, and give every environment the same layout.
    names = {"cuda-version=" + version.series().str(), "cuda-cudart-dev"};
    auto required = present;
    for (const auto* component : order.required) append(required, component->conda_packages_for(version));
    append(required, named_packages(order));
    for (const auto& name : required) add_once(names, name);

    Strings usual;
    for (const auto* component : order.usual) append(usual, component->conda_packages_for(version));
    if (order.tools == Order::Tools::all)
        append(usual, {"cuda-command-line-tools", "cuda-cuobjdump", "cuda-nvprune"});
    remove_where(usual, [&](const std::string& it) { return is_one_of(it, names); });
    try {
        auto all = names;
        append(all, usual);
        chosen.plan = plan_conda(host, specs_of(all), purpose);
        names = all;
    } catch (const CondaRefusal&) {
        if (usual.empty()) throw;
        plan_conda(host, specs_of(names), purpose);  // throws if the fault is in what is required
        add_solvable(names, usual,
                     [&](const Strings& it) { return try_to_solve(host, specs_of(it)).has_value(); });
        chosen.plan = plan_conda(host, specs_of(names), purpose);
    }

    chosen.components = order.required;
    for (const auto* component : order.usual) {
        const bool is_in = all_of(component->conda_packages_for(version),
                                  [&](const std::string& it) { return is_one_of(it, names); });
        (is_in ? chosen.components : chosen.left_out).push_back(component);
    }
    return chosen;
}

CondaPlan plan_conda_addon(const Host& host, const AddonRange& range, const Version& series) {
    constexpr int oldest_cxx_package = 12;
    constexpr int gccs_to_try = 3;
    auto newest = plan_newest_addon(host, range, series);
    const auto system =
        range.library->is_compiled_by_conda() ? gcc_of_system_cxx_library(host) : std::nullopt;
    if (!system) return newest;
    // The nearer its gcc is to the system's, the fewer symbols can be missing.
    for (int step = 1; step <= gccs_to_try; ++step) {
        auto bounded = newest.packages;
        bounded.push_back(fmt::format("libstdcxx<{}", std::max(*system, oldest_cxx_package) + step));
        try {
            return plan_conda(host, bounded, range.title());
        } catch (const CondaRefusal& error) {
            trace_survived(error);
        }
    }
    return newest;
}

Strings gcc_packages(GccRange range) {
    const auto bound =
        range.is_exact() ? fmt::format("={}", range.newest) : fmt::format("<{}", range.newest + 1);
    return {"gxx_impl_" + conda_platform() + bound, fmt::format("sysroot_{}<=2.28", conda_platform())};
}

}  // namespace cudaenv::install
