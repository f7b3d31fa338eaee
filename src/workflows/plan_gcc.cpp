#include "workflows/plan_gcc.hpp"

#include <fmt/format.h>

#include "core/compat/cuda_releases.hpp"
#include "core/compat/host_quirks.hpp"
#include "diagnosis/doctor/probes.hpp"
#include "toolkits/host_compiler/cxx_library.hpp"
#include "toolkits/host_compiler/host_limits.hpp"
#include "toolkits/views/view.hpp"
#include "workflows/plan_addons.hpp"

namespace cudaenv {
namespace {

using install::GccRange;

void join_gcc(const Host& host, const Version& series, int major_number) {
    update_joins(host, series, [&](Joins& joins) { joins.gcc = major_number; });
}

/// The libraries that come with a gcc. conda has others beside them, such as a zlib for the linker.
constexpr std::string_view gcc_libraries[] = {"stdc++", "gcc_s",  "gomp", "atomic", "quadmath", "itm",
                                              "asan",   "hwasan", "lsan", "tsan",   "ubsan"};

/// conda's gcc has the programs that it links load their libraries from its `lib`. That folder is about to be
/// renamed, and would hide the system's zlib.
void correct_run_path(const fs::path& tree, const fs::path& destination) {
    constexpr std::size_t largest_specs = std::size_t{1024} * 1024;
    make_folders(tree / "runtime");
    for (const auto library : gcc_libraries) {
        for (const auto& name : names_in(tree / "lib", fmt::format("lib{}.so", library)))
            make_link("../lib/" + name, tree / "runtime" / name);
    }
    for (const auto& file : glob(tree, "lib/gcc/*/*/specs")) {
        const auto text =
            replace_all(read_user_file(file, largest_specs).value_or(""), "-rpath " + (tree / "lib").string(),
                        "-rpath " + (tree / "runtime").string());
        write_atomically(file, replace_all(text, tree.string(), destination.string()));
    }
}

Notices warn_of_old_cxx_library(const Host& host, const Version& series, int major_number, JoinScope scope) {
    const auto system = gcc_of_system_cxx_library(host);
    if (!system || *system >= major_number) return {};
    return {Notice::warning(
        fmt::format(
            "gcc {} is newer than this system's libstdc++, so a program that the system's g++ links, as "
            "in CMake, may stop with `GLIBCXX not found`",
            major_number),
        {scope == JoinScope::pin_only
             ? fmt::format("if it does, write gcc={} in the pin", *system)
             : fmt::format("if it does, take an older one: `cudaenv install {} --with gcc={}`", series.str(),
                           *system)})};
}

Step download_gcc(const Host& host, const Version& series, GccRange range, JoinScope scope) {
    const auto publish = [&host, series, scope](const install::Staging& staging, const fs::path& tree,
                                                Notices& notices) {
        const auto records = names_in(tree / "conda-meta", "gxx_impl_");
        const auto version =
            records.empty() ? std::nullopt : Version::leading(after(after(records.front(), "-"), "-"));
        if (!version) throw Error("conda installed no g++, so nothing was installed");
        InstallRecord{gcc_product, *version, InstallSource::conda}.write(tree);
        const auto major_number = version->major_number();
        const auto folder = gcc_folder(host, major_number);
        correct_run_path(tree, folder);
        append(notices, warn_of_old_cxx_library(host, series, major_number, scope));
        if (!install::Staging::publish(tree, folder) && !managed_gcc(host, major_number))
            staging.swap(tree, folder);
        if (scope == JoinScope::every_project) join_gcc(host, series, major_number);
    };
    const auto title = fmt::format("gcc {}{}", range.newest, range.is_exact() ? "" : " or older");
    auto step = conda_step(host, install::plan_conda(host, install::gcc_packages(range), title), publish);
    step.licence.clear();
    return step;
}

Steps plan_gcc(const Host& host, const Version& series, GccRange range, JoinScope scope) {
    int present = range.newest;
    while (present >= range.oldest && !managed_gcc(host, present)) --present;
    if (present < range.oldest) return {download_gcc(host, series, range, scope)};
    if (scope == JoinScope::pin_only || read_joins(host, series).gcc == present) return {};
    return {{fmt::format("use gcc {} with CUDA {}", present, series.str()),
             [&host, series, present](Notices&) { join_gcc(host, series, present); }}};
}

/// The newest gcc that `series` accepts: by its toolkit if that is here, else by the table.
std::optional<int> newest_accepted_gcc(Session& session, const Version& series) {
    const auto found = session.discovery().best(Spec::of(series));
    if (const auto limit = found ? host_limits_of(found->toolkit).newest_gcc : std::nullopt) return limit;
    const auto* release = newest_release_of(series);
    return release != nullptr ? std::optional(release->newest_gcc) : std::nullopt;
}

int require_gcc_limit(Session& session, const Version& series) {
    if (const auto limit = newest_accepted_gcc(session, series)) return *limit;
    throw Error("cannot tell which gcc CUDA " + series.str() + " accepts before it is installed",
                {"install it first, or name one, as in --with gcc=13"});
}

/// The gccs that `series` accepts, and whose objects the system's g++ can link.
GccRange fitting_gccs(Session& session, const Version& series) {
    const auto limit = require_gcc_limit(session, series);
    return GccRange::up_to(std::min(limit, gcc_of_system_cxx_library(session.host()).value_or(limit)));
}

/// The gcc that the toolkits of `series` must be joined with in every project, if any.
std::optional<GccRange> gcc_to_join(Session& session, const EnvironmentRequest& request,
                                    const Version& series) {
    const auto& host = session.host();
    if (const auto& asked = request.extras.gcc)
        return asked->size() > 0 ? GccRange::exactly(asked->major_number()) : fitting_gccs(session, series);
    if (request.choice.pin.gcc) return std::nullopt;
    if (const auto joined = read_joins(host, series).gcc) {
        const bool is_bad_pair = host_quirks(series).limit_gcc(*joined) < *joined;
        return is_bad_pair ? fitting_gccs(session, series) : GccRange::exactly(*joined);
    }
    if (request.compiler == EnvironmentRequest::Compiler::if_asked) return std::nullopt;
    if (newest_gcc_up_to(host, require_gcc_limit(session, series))) return std::nullopt;
    return fitting_gccs(session, series);
}

}  // namespace

Steps plan_host_compiler(Session& session, const EnvironmentRequest& request, const Version& series) {
    const auto& host = session.host();
    if (host.os().host_compiler != OsConventions::Compiler::gcc) {
        if (!request.extras.gcc) return {};
        throw Error("on Windows nvcc needs Visual Studio's compiler, not gcc",
                    {"`cudaenv doctor` says which toolset fits"});
    }
    const auto joined = gcc_to_join(session, request, series);
    auto steps = joined ? plan_gcc(host, series, *joined, JoinScope::every_project) : Steps();
    const auto pinned = request.choice.pin.gcc;
    const bool is_planned = joined && joined->is_exact() && joined->newest == pinned;
    if (pinned && !is_planned && !find_gcc(host, *pinned))
        append(steps, plan_gcc(host, series, GccRange::exactly(*pinned), JoinScope::pin_only));
    return steps;
}

Notices warn_of_refused_gcc(Session& session, const EnvironmentRequest& request, const Version& series) {
    if (session.host().os().host_compiler != OsConventions::Compiler::gcc) return {};
    const auto& asked = request.extras.gcc;
    const auto named = asked && asked->size() > 0 ? asked->major_number() : request.choice.pin.gcc;
    const auto limit = named ? newest_accepted_gcc(session, series) : std::nullopt;
    if (!limit || *named <= *limit) return {};
    return {Notice::warning(fmt::format("CUDA {} does not work with gcc {}", series.str(), *named),
                            {fmt::format("ask for gcc={} or older", *limit)})};
}

Notices try_c_headers(Session& session, const Choice& choice) {
    const auto found = session.discovery().best(choice.pin.spec);
    const auto gcc = found ? compiler_for(session.host(), found->toolkit, choice) : std::nullopt;
    if (!gcc || !needs_c_headers_trial(session.host(), *gcc, *found->toolkit.series)) return {};

    const auto& series = *found->toolkit.series;
    const TemporaryFolder scratch(session.host().temporary_folder());
    auto host = session.host();
    host.scratch = scratch.path();
    // These would put another compiler in its place.
    for (const auto* name : {"NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"})
        host.env.set(name, std::nullopt);
    const auto trial_with = [&](CHeaders headers) {
        const auto root =
            toolkit_root_of(host, found->toolkit, {with_c_headers(host, *gcc, series, headers), {}});
        return doctor::trial_build(host, root / "bin" / "nvcc", host.env, {});
    };
    const auto trial = trial_with(CHeaders::system);
    if (!trial.compiled && !trial_with(CHeaders::own).compiled) return {};
    record_c_headers(host, *gcc, series, trial.compiled ? CHeaders::system : CHeaders::own);
    if (trial.compiled) return {};
    return {Notice::warning(
        fmt::format(
            "gcc {} and CUDA {} cannot read this system's headers, so they use older ones of their own",
            gcc->major_number, series.str()),
        {trial.first_error,
         "headers and libraries under /usr are then not found in .cu files; a newer CUDA avoids that"})};
}

}  // namespace cudaenv
