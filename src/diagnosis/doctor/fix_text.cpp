#include "diagnosis/doctor/fix_text.hpp"

#include <utility>

#include "core/env/quoting.hpp"
#include "switching/shell/shell.hpp"

namespace cudaenv::doctor {

std::string set_variable(const Facts& facts, const std::string& name, const OptionalString& value) {
    const auto login = find_shell(fs::path(facts.env.text("SHELL")).filename().string());
    const auto line =
        login.value_or(*find_shell(facts.env.rules().conventions().script_shell)).assign(name, value);
    return line.substr(0, line.rfind(';'));
}

std::string stop_forcing(const Facts& facts, const std::string& variable) {
    Strings kept;
    bool is_value = false;
    for (const auto& word :
         ends_with(variable, "_FLAGS") ? split(facts.env.text(variable), ' ') : Strings()) {
        const bool is_option = starts_with(word, "-ccbin") || starts_with(word, "--compiler-bindir");
        if (!word.empty() && !std::exchange(is_value, is_option && !contains(word, "=")) && !is_option)
            kept.push_back(word);
    }
    return set_variable(facts, variable, kept.empty() ? std::nullopt : OptionalString(join(kept, " ")));
}

std::string quote_path(const Facts& facts, const fs::path& path) {
    return quote_for_display(path.string(), facts.env.rules());
}

std::string join_alternatives(Strings fixes) {
    remove_where(fixes, [](const std::string& fix) { return fix.empty(); });
    return join(fixes, "\nor: ");
}

}  // namespace cudaenv::doctor
