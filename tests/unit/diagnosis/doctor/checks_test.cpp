#include "diagnosis/doctor/checks.hpp"

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

using doctor::FindingCode;

/// Facts that are written down, not probed.
class Checks : public testing::Test {
public:
    doctor::Facts facts;

    Checks() { facts.platform = "linux-x86_64"; }

    void driver(const Version& version, int sm) {
        facts.driver.version = version;
        facts.driver.label = version.str();
        facts.driver.gpus = {{"GPU", sm}};
    }
    void toolkit(const Version& series) {
        facts.selection.emplace();
        facts.in_use.emplace().toolkit.series = series;
    }
    void torch(const std::string& version, const std::optional<Version>& cuda) {
        const BuildInfo build{cuda ? BuildInfo::Kind::cuda : BuildInfo::Kind::cpu, version, cuda};
        facts.frameworks.emplace_back(Framework{FrameworkId::pytorch, {"site/torch", build}, {}});
    }

    static std::vector<FindingCode> codes(const doctor::Findings& findings) {
        std::vector<FindingCode> all;
        for (const auto& finding : findings) all.push_back(finding.code);
        return all;
    }
};

TEST_F(Checks, AMachineWhosePartsAgreeHasNoFindings) {
    driver({550, 144}, 80);
    toolkit({12, 4});
    torch("2.5.1", Version{12, 4});
    EXPECT_THAT(doctor::diagnose(facts), IsEmpty());
}

TEST_F(Checks, AnOldDriverIsAnErrorOnlyAcrossAMajor) {
    driver({535, 104}, 80);
    toolkit({12, 8});
    EXPECT_THAT(codes(doctor::check_driver(facts)), ElementsAre(FindingCode::driver_minor_compat));
    toolkit({13, 0});
    EXPECT_THAT(codes(doctor::check_driver(facts)), ElementsAre(FindingCode::driver_too_old));
}

TEST_F(Checks, AGccBeyondTheLimitIsForgivenIfTheTrialCompiles) {
    toolkit({12, 1});
    facts.in_use->limits.newest_gcc = 12;
    facts.in_use->compilers = {{doctor::Compiler::Family::gcc, "gcc", {13, 2}}};
    EXPECT_THAT(codes(doctor::check_host_compiler(facts)),
                ElementsAre(FindingCode::host_compiler_unsupported));
    facts.in_use->trial.emplace().compiled = true;
    EXPECT_THAT(doctor::check_host_compiler(facts), IsEmpty());
}

TEST_F(Checks, NoToolkitIsAdvisedForAFrameworkThatMustBeReplacedFirst) {
    torch("2.5.1+cpu", std::nullopt);
    EXPECT_THAT(doctor::check_toolkit(facts).at(0).fix, HasSubstr("after you change the framework"));
}

TEST_F(Checks, TheirOrderChangesNothing) {
    driver({470, 82}, 120);
    toolkit({11, 8});
    torch("2.5.1", Version{12, 4});
    facts.in_use->trial.emplace();
    facts.failed_probes = {"python hung"};
    const auto report = [&](const std::vector<doctor::Check>& checks) {
        Strings lines;
        for (const auto& it : doctor::diagnose(facts, checks)) lines.push_back(it.message + it.fix);
        return lines;
    };
    auto checks = doctor::all_checks();
    const auto expected = report(checks);
    ASSERT_GE(expected.size(), 5U);
    std::reverse(checks.begin(), checks.end());
    for (std::size_t turn = 0; turn < checks.size(); ++turn) {
        std::rotate(checks.begin(), checks.begin() + 1, checks.end());
        EXPECT_EQ(report(checks), expected);
    }
}

}  // namespace
}  // namespace cudaenv::test
