#include "diagnosis/advice/match.hpp"

#include <fmt/format.h>

#include <functional>

#include "diagnosis/advice/setups.hpp"

namespace cudaenv::doctor {
namespace {

using Builds = std::vector<FrameworkBuild>;
using Verdict = MatchAnswer::Verdict;

bool has_version(const FrameworkBuild& build, const MatchRequest& request) {
    // As for pip, 1.7 is 1.7.0. Some tables know only X.Y.
    return !request.version ||
           build.version == (build.version.size() == 2 ? request.version->series() : *request.version);
}

bool has_cuda(const FrameworkBuild& build, const MatchRequest& request) {
    return !request.cuda || build.cuda.starts_with(*request.cuda);
}

bool has_python(const FrameworkBuild& build, const MatchRequest& request) {
    return build.has_python(request.python);
}

/// The one of `fitting` that the advice puts first. If none of them runs here, the newest.
FrameworkBuild best_of(const Builds& fitting, const MatchRequest& request) {
    Situation situation;
    situation.driver = request.driver;
    situation.platform = request.platform;
    situation.framework = FrameworkNeed{fitting.front().framework};
    for (const auto& setup : rank_setups(situation)) {
        const auto& build = *setup.framework;
        if (has_version(build, request) && has_cuda(build, request) && has_python(build, request))
            return build;
    }
    const auto rank = [](const FrameworkBuild& it) {
        return std::tie(it.version, it.is_default, it.has_wheel, it.cuda);
    };
    return *std::max_element(fitting.begin(), fitting.end(),
                             [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

/// Why the tables cannot answer; empty if they can.
std::string beyond_the_tables(const MatchRequest& request, const Builds& builds) {
    if (builds.empty()) return "the tables cover torch, tensorflow and mxnet, not " + request.package;
    if (request.platform != platform_of_tables)
        return fmt::format("the tables cover {}, not {}", platform_of_tables, request.platform);
    if (!any_of(builds, [&](const auto& it) { return has_version(it, request); })) {
        return fmt::format("the tables do not know {} {}; they go from {} to {}", request.package,
                           request.version->str(), builds.front().version.str(), builds.back().version.str());
    }
    const auto& newest_pythons = builds.back().pythons;
    if (request.python && !newest_pythons.empty() && request.python > newest_pythons.back())
        return "the tables do not know Python " + request.python->str();
    if (request.cuda && request.cuda->series() > known_series().back())
        return "the tables do not know CUDA " + request.cuda->str();
    return "";
}

std::string describe_request(const MatchRequest& request) {
    Strings parts;
    if (request.cuda) parts.push_back("CUDA " + request.cuda->str());
    if (request.python) parts.push_back("Python " + request.python->str());
    return request.package + (request.version ? " " + request.version->str() : "") +
           (parts.empty() ? "" : " for " + format_list(parts));
}

/// The builds that differ least: first in CUDA alone, then in the version alone, then in Python alone.
Builds nearest_to(const MatchRequest& request, const Builds& builds) {
    const auto distance = [](const Version& a, const std::optional<Version>& b) {
        const auto number = [](const Version& it) {
            return (std::int64_t{it[0]} * 100 + it[1]) * 100 + it[2];
        };
        return b ? std::abs(number(a) - number(*b)) : -number(a);
    };
    Builds nearest;
    enum class NearestIn { cuda, version };
    const auto add_best = [&](NearestIn first, const std::function<bool(const FrameworkBuild&)>& qualifies) {
        const bool cuda_first = first == NearestIn::cuda;
        const auto rank = [&](const FrameworkBuild& it) {
            const auto by_cuda = distance(it.cuda, request.cuda);
            const auto by_version = distance(it.version, request.version);
            return std::make_tuple(!objections_to(it, request.driver).empty(),
                                   cuda_first ? by_cuda : by_version, cuda_first ? by_version : by_cuda);
        };
        const FrameworkBuild* best = nullptr;
        for (const auto& build : builds) {
            const bool listed = any_of(nearest, [&](const auto& it) {
                return it.version == build.version && it.cuda == build.cuda;
            });
            if (!listed && qualifies(build) && (best == nullptr || rank(build) < rank(*best))) best = &build;
        }
        if (best != nullptr) nearest.push_back(*best);
    };
    add_best(NearestIn::cuda,
             [&](const auto& it) { return has_version(it, request) && has_python(it, request); });
    if (request.version)
        add_best(NearestIn::version,
                 [&](const auto& it) { return has_cuda(it, request) && has_python(it, request); });
    add_best(NearestIn::version, [&](const auto& it) {
        return has_version(it, request) && has_cuda(it, request) && !has_python(it, request);
    });
    if (nearest.empty())
        add_best(NearestIn::version, [&](const auto& it) { return has_python(it, request); });
    return nearest;
}

MatchAnswer never_published(std::string message, const MatchRequest& request, const Builds& builds) {
    MatchAnswer answer{Verdict::never_published, std::move(message), {}, {}, nearest_to(request, builds)};
    for (const auto& build : answer.nearest) {
        for (const auto& objection : objections_to(build, request.driver))
            add_once(answer.caveats, objection);
    }
    return answer;
}

}  // namespace

std::string describe(const FrameworkBuild& build) {
    auto text =
        fmt::format("{} {} for CUDA {}", package_of(build.framework), build.version.str(), build.cuda.str());
    if (build.pythons.empty()) return text;
    const auto* first = find_first(build.pythons, [](const Version& it) { return it.major_number() == 3; });
    return fmt::format("{} and Python {}{} to {}", text, first == &build.pythons.front() ? "" : "2.7 or ",
                       first->str(), build.pythons.back().str());
}

MatchAnswer match(const MatchRequest& request) {
    const auto framework = framework_with_package(request.package);
    const auto builds = framework ? framework_builds(*framework) : Builds();
    if (auto reason = beyond_the_tables(request, builds); !reason.empty())
        return {Verdict::unknown, std::move(reason)};

    auto fitting = builds;
    remove_where(fitting, [&](const auto& it) {
        return !has_version(it, request) || !has_cuda(it, request) || !has_python(it, request);
    });
    if (fitting.empty())
        return never_published("no " + describe_request(request) + " was ever published", request, builds);

    const auto best = best_of(fitting, request);
    auto objections = objections_to(best, request.driver);
    if (!objections.empty() && !request.version) {
        return never_published(
            fmt::format("no {} runs here: {}", describe_request(request), format_list(objections)), request,
            builds);
    }
    for (const auto& gpu : request.driver.gpus) {
        if (gpu.sm && series_for_architecture(*gpu.sm).empty())
            add_once(objections,
                     fmt::format("the tables do not know {} (sm_{}), so this build may not run on it",
                                 gpu.name, *gpu.sm));
    }
    const bool is_finer = request.version && best.version != *request.version;
    const auto doubt = is_finer ? "; the tables do not list its patch releases, so pip may not find " +
                                      request.version->str()
                                : "";
    return {Verdict::published, describe(best) + " was published" + doubt, best, std::move(objections)};
}

}  // namespace cudaenv::doctor
