#include "workflows/visual_studio.hpp"

#include <fmt/format.h>

#include "core/base/encoding.hpp"
#include "core/platform/process.hpp"
#include "diagnosis/doctor/cmake_cache.hpp"
#include "diagnosis/doctor/toolsets.hpp"

namespace cudaenv {

std::optional<doctor::Compiler> toolset_to_enter(const doctor::ToolkitFacts& in_use) {
    if (!in_use.visual_studio || in_use.visual_studio->prompt == doctor::VisualStudioFacts::Prompt::ready)
        return std::nullopt;
    const auto* toolset = fitting_toolset(in_use);
    return toolset != nullptr ? std::optional(*toolset) : std::nullopt;
}

Environment enter_toolset(const Host& host, const Environment& env, const doctor::Compiler& toolset) {
    const auto vcvarsall = vcvarsall_of(toolset);
    const TemporaryFolder folder(host.temporary_folder());
    const auto script = folder.path() / "enter.cmd";
    // It runs in vcvarsall's folder, so that no path is read as code. /u prints UTF-16, in any code page.
    write_atomically(script, fmt::format("@echo off\r\ncall .\\vcvarsall.bat {} 1>&2\r\n"
                                         "\"%SystemRoot%\\System32\\cmd.exe\" /d /u /c set\r\n",
                                         vcvarsall_arguments(toolset)));
    const auto result = run({script, {}, env, vcvarsall.parent_path(), std::chrono::minutes(2)});

    auto entered = env;
    const auto listing = Document::decode("\xff\xfe" + result.output).text;
    for (const auto line : lines_of(listing)) {
        if (const auto name = before(line, "="); !name.empty() && contains(line, "="))
            entered.set(name, std::string(after(line, "=")));
    }
    // It reports some failures only in words.
    if (find_on_path(entered, "cl") && entered.text("INCLUDE") != env.text("INCLUDE")) return entered;
    Strings hints;
    for (const auto line : lines_of(result.errors)) {
        if (starts_with(line, "[ERROR")) hints.push_back(printable(line));
    }
    hints.emplace_back("repair Visual Studio in its installer, with \"Desktop development with C++\"");
    throw Error(fmt::format("{} did not set up {}", vcvarsall.string(), toolset.name()), hints);
}

Strings generator_options(const doctor::Facts& facts, const fs::path& tree) {
    if (!facts.in_use->visual_studio) return {};
    auto generator = facts.env.text("CMAKE_GENERATOR");
    auto fields = split(facts.env.text("CMAKE_GENERATOR_TOOLSET"), ',');
    for (const auto& entry : doctor::read_cmake_cache(tree)) {
        if (entry.name == "CMAKE_GENERATOR") generator = entry.value;
        if (entry.name == "CMAKE_GENERATOR_TOOLSET") fields = split(entry.value, ',');
    }
    const auto cuda = cuda_for_generator(*facts.in_use);
    // Ninja also follows the toolset that was chosen. Visual Studio usually brings a ninja.
    if (generator.empty() && (!cuda || find_on_path(facts.env, "ninja"))) return {"-G", "Ninja"};
    if (!generator.empty() && !starts_with(generator, "Visual Studio")) return {};
    if (!cuda) {
        throw Error(fmt::format("the generator {} cannot use this CUDA {}, which has no build customisation",
                                generator, facts.in_use->series().str()),
                    {"delete " + tree.string() + " and unset CMAKE_GENERATOR, so that the build uses Ninja"});
    }
    remove_where(fields, [](const std::string& it) { return it.empty() || starts_with(it, "cuda="); });
    fields.push_back("cuda=" + *cuda);
    return {"-T", join(fields, ",")};
}

}  // namespace cudaenv
