#include "switching/machine/windows_variables.hpp"

#include <fmt/format.h>

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/platform/process.hpp"
#include "switching/activation/state.hpp"
#include "toolkits/discovery/identify.hpp"

namespace cudaenv {
namespace {

using Hive = RegistryKey::Hive;

constexpr const char* edits_name = "Undo";

/// What a .reg file says for a value: its bytes in hex, which need no escaping.
std::string regedit_line(const std::string& name, const std::optional<RegistryText>& value) {
    if (!value) return fmt::format("\"{}\"=-\r\n", name);
    std::string bytes;
    for (const unsigned unit : to_utf16(value->text))
        bytes += fmt::format("{:02x},{:02x},", unit & 0xffU, unit >> 8U);
    return fmt::format("\"{}\"=hex({}):{}00,00\r\n", name, value->expands ? 2 : 1, bytes);
}

std::string regedit_section(const RegistryKey& key, const RegistryValues& values) {
    auto text = "\r\n[" + key.str() + "]\r\n";
    for (const auto& [name, value] : values) text += regedit_line(name, value);
    return text;
}

/// What %NAME% means in the machine's Path, which cannot use a user's variables.
Environment with_machine_homes(Environment env) {
    for (const auto* name : {"CUDA_HOME", "CUDA_PATH"}) {
        const auto value = read_registry(variables_key(Hive::machine), name);
        env.set(name, value ? OptionalString(expand_variables(value->text, env)) : std::nullopt);
    }
    return env;
}

}  // namespace

RegistryKey variables_key(Hive hive) {
    return {hive, hive == Hive::user ? "Environment"
                                     : R"(SYSTEM\CurrentControlSet\Control\Session Manager\Environment)"};
}

RegistryKey edits_key(Hive hive) {
    return {hive, R"(Software\cudaenv)"};
}

WindowsSwitch::WindowsSwitch(const Host& host, Hive hive, const OptionalString& toolkit_root)
    : host_(host), hive_(hive) {
    RegistryVariables now;
    for (const auto* name : {"CUDA_HOME", "CUDA_PATH", "Path"}) {
        if (const auto& value = before_[name] = read_registry(variables_key(hive), name))
            now.values.set(name, value->text);
    }
    const auto& edits = edits_before_[edits_name] = read_registry(edits_key(hive), edits_name);
    if (edits) now.undo = State::decode(edits->text).undo;

    const auto next = plan_registry_variables(now, toolkit_root, host.env, FileQueries::of(host));
    for (const auto& [name, old] : before_) {
        const auto text = next.values.get(name);
        if (text == now.values.get(name)) continue;
        after_[name] =
            text ? std::optional(RegistryText{*text, old ? old->expands : name == "Path"}) : std::nullopt;
    }
    State record;
    record.undo = next.undo;
    const auto encoded = record.encode();
    edits_after_[edits_name] = encoded ? std::optional(RegistryText{*encoded}) : std::nullopt;
}

std::string WindowsSwitch::describe() const {
    const auto shown = [](const std::optional<RegistryText>& value) {
        return value ? printable(value->text) : "(not set)";
    };
    std::string text;
    for (const auto& [name, value] : after_) {
        text += fmt::format("{} in {}\n  before: {}\n  after:  {}\n", name, variables_key(hive_).str(),
                            shown(before_.at(name)), shown(value));
    }
    return text;
}

fs::path WindowsSwitch::back_up() const {
    const auto text = "Windows Registry Editor Version 5.00\r\n" +
                      regedit_section(variables_key(hive_), before_) +
                      regedit_section(edits_key(hive_), edits_before_);
    for (int number = 1;; ++number) {
        auto file = host_.in_root("backups") /
                    fmt::format("{}-{}.reg", hive_ == Hive::user ? "user" : "machine", number);
        if (path_exists(file)) continue;
        write_atomically(file, Document{text, Encoding::utf16_little}.encode());
        return file;
    }
}

fs::path WindowsSwitch::apply() const {
    if (!may_write_registry(variables_key(hive_))) {
        throw Error(
            "you may not change " + variables_key(hive_).str() + ", so nothing was changed",
            {"run it again in a terminal that was opened with \"Run as administrator\"",
             "without those rights, the PowerShell hook and `cudaenv exec` still override the machine's Path"});
    }
    auto backup = back_up();
    write_registry(edits_key(hive_), edits_after_);
    try {
        write_registry(variables_key(hive_), after_);
    } catch (const Error&) {
        write_registry(edits_key(hive_), edits_before_);
        write_registry(variables_key(hive_), before_);
        throw;
    }
    announce_new_environment();
    return backup;
}

std::optional<fs::path> nvcc_on_machine_path(const Host& host) {
    const auto path = read_registry(variables_key(Hive::machine), "Path");
    if (!path) return std::nullopt;
    auto env = with_machine_homes(host.env);
    env.set("PATH", path->expands ? expand_variables(path->text, env) : path->text);
    return find_on_path(env, "nvcc");
}

std::optional<fs::path> shadowing_nvcc(const Host& host, const fs::path& chosen) {
    const auto nvcc = nvcc_on_machine_path(host);
    const auto toolkit = nvcc ? toolkit_of_nvcc(host, *nvcc) : std::nullopt;
    return toolkit && same_file(toolkit->folder(), chosen) ? std::nullopt : nvcc;
}

}  // namespace cudaenv
