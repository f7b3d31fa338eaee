#include "diagnosis/project/build_contents.hpp"

namespace cudaenv::project {
namespace {

void allow_under(ConditionsByName& conditions, std::string_view name, const Condition& condition) {
    auto& known = conditions.emplace(name, Condition::never()).first->second;
    known = either(known, condition);
}

ConditionsByName macros_of(const Script& script) {
    static const Pattern flag(
        R"re((?:^|[\s"'=(])-D(\w+)(=0|=OFF)?|\(\s*['"]([A-Z_\d]+)['"]\s*,\s*(?:None|['"]?1))re");
    static const Pattern command(R"((?is)^\s*(?:add|target)_compile_definitions\s*\((.*))");
    static const Pattern word(R"(\b([A-Z]\w+)(=0)?)");
    ConditionsByName macros;
    for (const auto& statement : script.statements) {
        const auto listed = command.first_in(statement.text);
        for (const auto& it : listed ? word.all_in((*listed)[1]) : flag.all_in(statement.text)) {
            if (it[2].empty()) allow_under(macros, it[1].empty() ? it[3] : it[1], statement.condition);
        }
    }
    return macros;
}

/// The sources that the script names, and those of the folders where it takes whatever is there.
ConditionsByName units_of(const Tree& tree, const Sources& sources, const Script& script,
                          const Build& build) {
    static const Pattern named(R"(([\w./+-]*\w)\.(cu|cpp|cc|cxx|c|o)\b)");
    static const Pattern wildcard(R"([*%]\.(?:cu|cpp|cc|c)\b|(?i:aux_source_directory))");
    ConditionsByName units;
    ConditionsByName swept;
    for (const auto& statement : script.statements) {
        const auto folder = folder_of(statement.where.file);
        if (wildcard.is_in(statement.text)) allow_under(swept, folder, statement.condition);
        for (const auto& match : named.all_in(statement.text)) {
            const auto stem = std::string(match[1].substr(starts_with(match[1], "/") ? 1 : 0)) + ".";
            for (const auto& extension :
                 match[2] == "o" ? Strings{"cu", "cpp", "c"} : Strings{std::string(match[2])}) {
                const auto file = sources.find(stem + extension, folder);
                if (!file.empty()) allow_under(units, file, statement.condition);
            }
        }
    }
    if (units.empty() && swept.empty()) swept[build.folder] = Condition::always();
    const auto listed = units;
    for (const auto& [folder, condition] : swept) {
        for (const auto file : tree.files_under(folder)) {
            const auto inner = file.substr(folder.size());
            if (!is_compiled_source(file) || listed.count(file) != 0 || is_vendored(inner) ||
                names_other_platform(inner))
                continue;
            allow_under(units, file, is_aside(inner) ? both(condition, Condition::unknown()) : condition);
        }
    }
    return units;
}

/// The statements that compile or link CUDA code.
std::vector<const Statement*> cuda_statements(const Script& script, Build::Tool tool) {
    std::vector<const Statement*> found;
    for (const auto& statement : script.statements) {
        // A Makefile has its rules for .cu files whether or not anything asks for them.
        const bool is_rule = tool == Build::Tool::make && !contains(statement.text, "-lcud");
        if (statement.condition.is_certain() && !is_rule && builds_cuda(statement))
            found.push_back(&statement);
    }
    return found;
}

/// It takes both CUDA sources and a tool that compiles them, so a main switch before either one is needed.
bool needs_a_switch(std::vector<const Statement*> statements) {
    const auto is_behind_main = [](const Statement* it) {
        return any_of(it->condition.switches, is_main_switch_name);
    };
    const auto are_all_behind_main = [&](auto first, auto last) {
        return first != last && std::all_of(first, last, is_behind_main);
    };
    const auto tools = std::partition(statements.begin(), statements.end(),
                                      [](const Statement* it) { return contains(it->text, ".cu"); });
    return are_all_behind_main(statements.begin(), tools) || are_all_behind_main(tools, statements.end()) ||
           (!statements.empty() &&
            all_of(statements, [](const Statement* it) { return !it->condition.holds(); }));
}

void add_switches(const Script& script, Build& build) {
    const auto statements = cuda_statements(script, build.tool);
    std::set<std::string> for_components;
    std::set<std::string> for_code;
    for (const auto& use : build.components)
        for_components.insert(use.condition.switches.begin(), use.condition.switches.end());
    for (const auto* it : statements)
        for_code.insert(it->condition.switches.begin(), it->condition.switches.end());
    const auto weight = [&](const Switch& it) {
        return std::pair(it.is_main, for_components.count(it.name) != 0);
    };
    build.switches = script.switches;
    remove_where(build.switches, [&](const Switch& it) {
        return !it.is_main && for_components.count(it.name) + for_code.count(it.name) == 0;
    });
    std::stable_sort(build.switches.begin(), build.switches.end(),
                     [&](const Switch& a, const Switch& b) { return weight(a) > weight(b); });
    build.needs_switch = needs_a_switch(statements);
}

void add_outdated_setup(const Script& script, Build& build) {
    for (const auto& rule : removal_rules()) {
        if (!rule.is_for_setup || !build.uses_pytorch) continue;
        for (const auto& statement : script.statements) {
            const auto match = rule.pattern.first_in(statement.text);
            if (!match || !statement.condition.is_certain() || !ends_with(statement.where.file, ".py") ||
                contains(statement.text, " else "))
                continue;
            build.outdated.push_back({&rule.removal, statement.locate(match->front()), statement.condition});
            break;
        }
    }
}

}  // namespace

void describe_build(Tree& tree, Sources& sources, const Script& script, Build& build) {
    build.looks_for_gpu = script.looks_for_gpu && build.tool == Build::Tool::pip;
    add_script_facts(script, build);
    add_source_facts(sources, units_of(tree, sources, script, build), macros_of(script), build);
    add_outdated_setup(script, build);
    add_switches(script, build);
}

}  // namespace cudaenv::project
