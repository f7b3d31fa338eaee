#include "diagnosis/project/decision.hpp"

#include <map>
#include <set>
#include <utility>

#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/tree.hpp"

namespace cudaenv::project {
namespace {

using Basis = CudaEvidence::Basis;
using Versions = std::vector<Version>;

/// What some lines allow together.
struct Verdict {
    Versions versions;
    std::vector<CudaEvidence> lines;

    [[nodiscard]] const CudaEvidence& strongest() const { return lines.front(); }

    void widen(const Verdict& other) {
        for (const auto& version : other.versions) add_once(versions, version);
        std::sort(versions.begin(), versions.end());
        append(lines, other.lines);
    }

    [[nodiscard]] bool allows(const Version& cuda) const {
        return strongest().basis == Basis::lower_bound ? cuda >= versions.front() : is_one_of(cuda, versions);
    }

    [[nodiscard]] bool agrees_with(const Verdict& other) const {
        return any_of(versions, [&](const Version& it) { return other.allows(it); });
    }

    /// Keeps the versions that `weaker` also allows, unless that would leave none.
    void narrow(const Verdict& weaker) {
        const auto count = versions.size();
        if (agrees_with(weaker))
            remove_where(versions, [&](const Version& it) { return !weaker.allows(it); });
        if (versions.size() < count) append(lines, weaker.lines);
    }
};

/// Lines of one basis are alternatives, and each weaker basis chooses among what is left.
Verdict verdict_of_file(const std::vector<CudaEvidence>& lines) {
    std::map<Basis, Verdict> by_basis;
    // `cudatoolkit=10.2` is a tag and also a package. It must not count twice against another choice.
    std::set<std::pair<int, Versions>> seen;
    for (const auto& line : lines) {
        if (seen.emplace(line.origin.where.line, line.versions).second)
            by_basis[line.basis].widen({line.versions, {line}});
    }
    auto verdict = by_basis.begin()->second;
    for (const auto& weaker : by_basis) verdict.narrow(weaker.second);
    return verdict;
}

/// Files such as requirements-cu118.txt and requirements-cu121.txt offer a choice, and do not conflict.
bool is_named_for_a_version(const Origin& origin) {
    static const Pattern version(R"((?i)(?:cu|cuda|torch|pt)[._-]?\d)");
    return version.is_in(origin.where.file);
}

bool is_same_level(const Origin& a, const Origin& b) {
    return a.rank == b.rank && a.placement == b.placement &&
           depth_of(folder_of(a.where.file)) == depth_of(folder_of(b.where.file));
}

/// One verdict for each file, strongest first.
std::vector<Verdict> verdicts_of(const std::vector<CudaEvidence>& evidence) {
    Strings files;
    std::map<std::string, std::vector<CudaEvidence>> lines;
    for (const auto& it : evidence) {
        add_once(files, it.origin.where.file);
        lines[it.origin.where.file].push_back(it);
    }
    std::vector<Verdict> verdicts;
    for (const auto& file : files) verdicts.push_back(verdict_of_file(lines[file]));
    return verdicts;
}

/// The verdicts of the strongest level, which must agree. Files that offer a choice count as one.
std::vector<Verdict> peers_of(const Verdict& leader, const std::vector<Verdict>& verdicts) {
    std::vector<Verdict> peers;
    Verdict choices;
    for (const auto& it : verdicts) {
        const auto& line = it.strongest();
        if (line.basis >= Basis::package_major || !is_same_level(line.origin, leader.strongest().origin))
            continue;
        if (is_named_for_a_version(line.origin) || line.origin.rank == Rank::instructions) {
            choices.widen(it);
        } else {
            peers.push_back(it);
        }
    }
    if (choices.lines.empty()) return peers;
    // The file with the plain name is one more choice.
    if (peers.size() == 1) choices.widen(std::exchange(peers, {}).front());
    peers.push_back(choices);
    return peers;
}

Decision conflict_among(const std::vector<Verdict>& peers) {
    Decision decision;
    Verdict all;
    for (const auto& it : peers) all.widen({it.versions, {it.strongest()}});
    decision.outcome = Decision::Outcome::conflict;
    decision.versions = all.versions;
    decision.deciding = all.lines;
    return decision;
}

/// With only lower bounds, the highest of the files counts.
Decision bound_among(const std::vector<Verdict>& verdicts) {
    Decision decision;
    for (const auto& it : verdicts) {
        if (decision.at_least && *decision.at_least >= it.versions.front()) continue;
        decision.at_least = it.versions.front();
        decision.deciding = {*find_first(
            it.lines, [&](const CudaEvidence& line) { return line.allows(it.versions.front()); })};
    }
    return decision;
}

/// The first line of each file that speaks for each version that is left.
std::vector<CudaEvidence> lines_that_decide(const Verdict& verdict) {
    std::vector<CudaEvidence> kept;
    for (const auto& line : verdict.lines) {
        const bool repeats = any_of(kept, [&](const CudaEvidence& it) {
            return it.origin.where.file == line.origin.where.file &&
                   (it.versions == line.versions || it.origin.where == line.origin.where);
        });
        if (!repeats && any_of(verdict.versions, [&](const Version& it) { return line.allows(it); }))
            kept.push_back(line);
    }
    return kept;
}

std::vector<CudaEvidence> lines_that_disagree(const std::vector<CudaEvidence>& lines,
                                              const Versions& decided) {
    const auto agrees = [&](const CudaEvidence& line) {
        return any_of(decided, [&](const Version& it) { return line.allows(it); });
    };
    // Lines of one kind in one file are choices, and so are all of a README's, so one that fits is enough.
    const auto kind_of = [](const CudaEvidence& line) {
        const bool is_advice = line.origin.rank == Rank::instructions && line.basis != Basis::lower_bound;
        return std::pair(line.origin.where.file, is_advice ? Basis::statement : line.basis);
    };
    std::set<std::pair<std::string, Basis>> agreeing;
    for (const auto& line : lines) {
        if (agrees(line)) agreeing.insert(kind_of(line));
    }
    std::set<std::string_view> listed_files;
    std::vector<CudaEvidence> found;
    for (const auto& line : lines) {
        if (agreeing.count(kind_of(line)) == 0 && listed_files.insert(line.origin.where.file).second)
            found.push_back(line);
    }
    return found;
}

}  // namespace

bool Decision::allows(const Version& cuda) const {
    if (outcome == Outcome::none) return !at_least || cuda >= *at_least;
    return is_one_of(cuda.series(), versions);
}

Decision decide_cuda(const Declarations& declarations) {
    const auto verdicts = verdicts_of(declarations.cuda);
    const auto first_stronger_than = [&](Basis basis) {
        return find_first(verdicts, [&](const Verdict& it) { return it.strongest().basis < basis; });
    };
    const auto* leader = first_stronger_than(Basis::package_major);
    const auto* only_major = first_stronger_than(Basis::lower_bound);
    if (only_major == nullptr) return bound_among(verdicts);

    const auto peers = leader != nullptr ? peers_of(*leader, verdicts) : std::vector{*only_major};
    auto verdict = peers.front();
    for (const auto& peer : peers) {
        if (!verdict.agrees_with(peer)) return conflict_among(peers);
        verdict.narrow(peer);
    }
    for (const auto& weaker : verdicts) {
        const auto& origin = weaker.strongest().origin;
        const bool is_peer = weaker.strongest().basis < Basis::package_major &&
                             is_same_level(origin, verdict.strongest().origin);
        if (!is_peer && origin.placement != Placement::subfolder) verdict.narrow(weaker);
    }

    Decision decision;
    decision.outcome = verdict.versions.size() == 1 ? Decision::Outcome::decided : Decision::Outcome::several;
    decision.versions = verdict.versions;
    decision.deciding = lines_that_decide(verdict);
    const auto* plain = find_first(
        decision.deciding, [&](const CudaEvidence& it) { return it.usual && decision.allows(*it.usual); });
    if (plain != nullptr && decision.outcome == Decision::Outcome::several) decision.preferred = plain->usual;
    decision.disagreeing = lines_that_disagree(declarations.cuda, decision.versions);
    return decision;
}

}  // namespace cudaenv::project
