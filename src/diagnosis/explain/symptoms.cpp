#include "diagnosis/explain/symptoms.hpp"

#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include "core/compat/components.hpp"
#include "embedded/symptoms.hpp"

namespace cudaenv::doctor {
namespace {

/// A regular expression for any name in one column of the component table.
std::string any_name_in(Strings Component::*column, bool (*is_wanted)(const Component&)) {
    Strings names;
    for (const auto* component : all_components()) {
        if (!is_wanted(*component)) continue;
        for (const auto& name : component->*column) {
            // Without its extension, a header's prefix would also match the library's functions.
            const bool needs_extension = column == &Component::headers && !contains(name, "/");
            const auto* rest = needs_extension ? R"([\w/]*\.\w+)" : R"([\w/.]*)";
            names.push_back(RE2::QuoteMeta(name.substr(0, name.find_first_of("*?"))) +
                            (contains(name, "*") ? rest : ""));
        }
    }
    return "(?:" + join(names, "|") + ")";
}

using Abbreviations = std::vector<std::pair<std::string, std::string>>;

/// In the order in which they are replaced.
Abbreviations read_abbreviations() {
    const auto any = [](const Component&) { return true; };
    const auto is_addon = [](const Component& it) { return it.is_addon(); };
    const auto runs_from_toolkit = [](const Component& it) {
        return !it.is_addon() && !it.comes_with_driver();
    };
    Abbreviations all = {{"@headers@", any_name_in(&Component::headers, any)},
                         {"@libraries@", any_name_in(&Component::libraries, any)},
                         {"@toolkit_libraries@", any_name_in(&Component::libraries, runs_from_toolkit)},
                         {"@addon_libraries@", any_name_in(&Component::libraries, is_addon)},
                         {"@targets@", any_name_in(&Component::cmake_targets, any)}};
    const auto lines = YAML::Load(std::string(embedded::lines_yaml));
    for (const auto& entry : lines["abbreviations"])
        all.emplace_back("@" + entry.first.as<std::string>() + "@",
                         "(?:" + entry.second.as<std::string>() + ")");
    // A line break leaves nothing, and quotes differ from one locale to the next.
    all.emplace_back(" ", R"((?:[\s'"`\x80-\xff]*))");
    return all;
}

std::string to_regex(std::string pattern) {
    static const auto abbreviations = read_abbreviations();
    for (const auto& [name, text] : abbreviations) pattern = replace_all(pattern, name, text);
    return pattern;
}

Strings patterns_in(const YAML::Node& list) {
    Strings patterns;
    for (const auto& item : list) patterns.push_back(to_regex(item.as<std::string>()));
    return patterns;
}

FindingCode finding_code_named(const std::string& name) {
    for (const auto code : all_finding_codes()) {
        if (name_of(code) == name) return code;
    }
    throw std::logic_error("no finding is called " + name);
}

Symptom symptom_in(const YAML::Node& entry) {
    Symptom symptom;
    symptom.cause = cause_named(entry["cause"].as<std::string>());
    symptom.errors = patterns_in(entry["errors"]);
    symptom.effects = patterns_in(entry["effects"]);
    symptom.only_with = patterns_in(entry["only_with"]);
    symptom.or_with_a_gpu = entry["or_with_a_gpu"].as<bool>(false);
    for (const auto& name : entry["findings"])
        symptom.findings.push_back(finding_code_named(name.as<std::string>()));
    symptom.message = entry["message"].as<std::string>("");
    symptom.fix = entry["fix"].as<std::string>("");
    return symptom;
}

}  // namespace

const SymptomTable& symptom_table() {
    static const auto table = [] {
        const auto lines = YAML::Load(std::string(embedded::lines_yaml));
        SymptomTable read{{},
                          patterns_in(lines["harmless"]),
                          patterns_in(lines["any_error"]),
                          patterns_in(lines["summaries"])};
        for (const auto file : {embedded::driver_yaml, embedded::compilers_yaml, embedded::toolkit_yaml,
                                embedded::sources_yaml, embedded::linking_yaml, embedded::python_yaml,
                                embedded::libraries_yaml, embedded::windows_yaml, embedded::running_yaml}) {
            for (const auto& entry : YAML::Load(std::string(file)))
                read.symptoms.push_back(symptom_in(entry));
        }
        return read;
    }();
    return table;
}

}  // namespace cudaenv::doctor
