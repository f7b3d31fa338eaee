#include <fmt/format.h>

#include "core/compat/cuda_releases.hpp"
#include "core/compat/host_quirks.hpp"
#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"

namespace cudaenv::doctor {
namespace {

std::string fix_for_default_gcc(const Facts& facts, const ToolkitFacts& in_use) {
    const auto series = in_use.series().str();
    if (facts.choice && facts.choice->pin.gcc)
        return "change or delete the gcc= line in " + facts.choice->origin.str();
    // With a toolkit chosen, cudaenv would have given it the gcc that fits.
    if (!in_use.alternatives.empty())
        return fmt::format("cudaenv local {}   # gives nvcc {}", series, in_use.alternatives.front().name());
    const auto install = fmt::format("cudaenv install {} --with gcc", series);
    return facts.has_chosen_toolkit() ? install : install + " && cudaenv local " + series;
}

/// The newest g++ that the PyTorch in play agrees to build with, if it has a limit.
std::optional<int> pytorch_gcc_limit(const Facts& facts, const ToolkitFacts& in_use) {
    // Older ones do not check.
    const auto version =
        facts.torch_cuda() ? Version::leading(facts.torch()->framework.build().version) : std::nullopt;
    return version >= Version{1, 12} ? host_quirks(in_use.series()).newest_gcc_for_pytorch : std::nullopt;
}

std::string fix_for_cxx(const Facts& facts, const ToolkitFacts& in_use) {
    return in_use.fitting_cxx.empty() ? fix_for_default_gcc(facts, in_use)
                                      : set_variable(facts, "CXX", in_use.fitting_cxx.string());
}

/// PyTorch checks the build's C++ compiler, whichever gcc nvcc has. Returns whether it would refuse.
bool check_pytorch_cxx(const Facts& facts, const ToolkitFacts& in_use, const Compiler& cxx,
                       Findings& findings) {
    const auto limit = pytorch_gcc_limit(facts, in_use);
    if (!limit || cxx.family != Compiler::Family::gcc || cxx.level() <= *limit) return false;
    findings.push_back(
        {FindingCode::host_compiler_unsupported, Severity::error,
         fmt::format("with CUDA {}, PyTorch refuses a g++ newer than {}, and {} {} ({})",
                     in_use.series().str(), *limit, cxx.forced_by.empty() ? "without CXX it takes" : "CXX is",
                     cxx.name(), cxx.program.string()),
         fix_for_cxx(facts, in_use)});
    return true;
}

void check_unix_compiler(const Facts& facts, const ToolkitFacts& in_use, const Compiler& compiler,
                         Findings& findings) {
    const bool is_cxx = compiler.forced_by == "CXX";
    if (is_cxx && check_pytorch_cxx(facts, in_use, compiler, findings)) return;
    const bool is_gcc = compiler.family == Compiler::Family::gcc;
    const auto limit = is_gcc ? in_use.limits.newest_gcc : in_use.limits.newest_clang;
    const int pinned = facts.choice ? facts.choice->pin.gcc.value_or(0) : 0;
    const bool is_forced = !compiler.forced_by.empty();
    const bool too_new = limit && compiler.level() > *limit;
    if (!too_new && !(is_forced && !is_cxx && pinned != 0 && (!is_gcc || compiler.level() != pinned))) return;
    // The trial had this compiler too, perhaps with -allow-unsupported-compiler.
    const bool was_tried = !is_forced || starts_with(compiler.forced_by, "NVCC_");
    if (too_new && was_tried && in_use.trial && in_use.trial->compiled) return;

    auto message = too_new ? fmt::format("CUDA {} accepts {} up to {}", in_use.series().str(),
                                         is_gcc ? "gcc" : "clang", *limit)
                           : fmt::format("the pin asks for gcc {}", pinned);
    message += is_forced
                   ? fmt::format(", but {} forces {} ({})", compiler.forced_by, compiler.name(),
                                 compiler.program.string())
                   : fmt::format(", but nvcc would use {} ({})", compiler.name(), compiler.program.string());
    // CC, CXX and CUDAHOSTCXX reach nvcc only through PyTorch, Makefiles and CMake.
    if (compiler.forced_by == "CC") message += " on PyTorch's builds";
    if (is_cxx) message += " on Makefiles that give it to nvcc";
    const bool breaks = too_new && (compiler.forced_by == "CC" ? facts.torch_cuda().has_value() : was_tried);
    const auto fix = is_cxx      ? fix_for_cxx(facts, in_use)
                     : is_forced ? stop_forcing(facts, compiler.forced_by)
                                 : fix_for_default_gcc(facts, in_use);
    findings.push_back(
        {FindingCode::host_compiler_unsupported, breaks ? Severity::error : Severity::warning, message, fix});
}

void check_glibc(const Facts& facts, const ToolkitFacts& in_use, Findings& findings) {
    const auto accepts = [&](const Version& series) {
        const auto* release = newest_release_of(series);
        return release == nullptr || !release->newest_glibc || in_use.glibc <= release->newest_glibc;
    };
    // People patch the toolkit's header, so the compile has the last word.
    if (accepts(in_use.series()) || in_use.headers_suit_glibc || (in_use.trial && in_use.trial->compiled))
        return;
    findings.push_back(
        {FindingCode::glibc_unsupported, Severity::error,
         fmt::format(
             "the headers of glibc {} clash with those of CUDA {} (over cospi or rsqrt), whichever system gcc is used",
             in_use.glibc->str(), in_use.series().str()),
         join_alternatives(
             {fmt::format("cudaenv local {}   # a chosen toolkit gets a corrected copy of its header",
                          in_use.series().str()),
              facts.torch_cuda() ? "" : use_toolkit_that(facts, accepts)})});
}

}  // namespace

Findings check_host_compiler(const Facts& facts) {
    Findings findings;
    if (!facts.in_use) return findings;
    const auto& in_use = *facts.in_use;
    for (const auto& compiler : in_use.compilers) {
        if (compiler.family != Compiler::Family::msvc) check_unix_compiler(facts, in_use, compiler, findings);
    }
    if (in_use.default_cxx) check_pytorch_cxx(facts, in_use, *in_use.default_cxx, findings);
    if (const auto& absent = in_use.absent_compiler; absent && !(in_use.trial && in_use.trial->compiled)) {
        findings.push_back(
            {FindingCode::host_compiler_unsupported, Severity::error,
             fmt::format("{} forces {} on nvcc, and that does not run", absent->variable, absent->command),
             stop_forcing(facts, absent->variable)});
    }
    check_glibc(facts, in_use, findings);
    return findings;
}

}  // namespace cudaenv::doctor
