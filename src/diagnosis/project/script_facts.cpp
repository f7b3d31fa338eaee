#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/script.hpp"

namespace cudaenv::project {
namespace {

/// What comes before a variable's name where Python or CMake reads it from the environment.
constexpr const char* reads_environment = R"re((?:getenv\(|environ\.get\(|environ\[)\s*['"]|\$ENV\{)re";

/// What CMake's find_library puts in each variable.
using FoundLibraries = std::map<std::string_view, ComponentUse>;

/// A library that is only looked for may be optional, so it counts where its variable is linked.
void add_found_libraries(const Statement& statement, FoundLibraries& found, Build& build) {
    static const Pattern search(R"re(^\s*(?i:find_library)\s*\(\s*(\w+)\s+(?:NAMES?\s+)?"?([\w.-]+))re");
    static const Pattern link(R"(^\s*(?i:target_link_libraries)\b)");
    static const Pattern variable(R"(\$\{(\w+)\})");
    if (const auto match = search.first_in(statement.text)) {
        if (const auto* component = component_of_library((*match)[2]))
            found[(*match)[1]] = {component, statement.where, statement.condition};
    }
    if (found.empty() || !link.is_in(statement.text)) return;
    for (const auto& match : variable.all_in(statement.text)) {
        if (const auto it = found.find(match[1]); it != found.end()) {
            auto use = it->second;
            use.condition = both(use.condition, statement.condition);
            add_component_use(build, std::move(use));
        }
    }
}

/// Returns whether it links one of them by name alone, and so leaves the search to the linker.
bool add_linked_libraries(const Statement& statement, Build& build) {
    static const Pattern library(
        R"re((?:^|[\s"'=(])-l(\w[\w-]*)|(CUDA::\w+)|\bCUDA_(\w+?)_LIBRAR(?:Y|IES)\b)re");
    static const Pattern list(
        R"((?s)\b(?:libraries|modules)\s*(?:\+?=|:)\s*\[([^\]]*)\]|(?i:target_link_libraries)\s*\(\s*\S+(.*))");
    static const Pattern name(R"re((?:^|[\s"'])(\w[\w-]*)\b)re");
    const auto add = [&](const Component* component, std::string_view part) {
        if (component != nullptr)
            add_component_use(build, {component, statement.where, statement.condition},
                              [&] { return statement.locate(part); });
    };
    bool links_by_name = false;
    const auto add_by_name = [&](std::string_view it) {
        const auto* component = component_of_library(it);
        add(component, it);
        if (component != nullptr && !component->comes_with_driver()) links_by_name = true;
    };
    for (const auto& match : library.all_in(statement.text)) {
        if (!match[1].empty()) add_by_name(match[1]);
        if (!match[2].empty()) add(component_of_cmake_target(match[2]), match[2]);
        if (!match[3].empty() && lower(match[3]) != "cuda")
            add(component_of_library(lower(match[3])), match[3]);
    }
    for (const auto& match : list.all_in(statement.text)) {
        for (const auto& item : name.all_in(match[1].empty() ? match[2] : match[1])) {
            // A longer name is usually one of the project's own targets.
            if (!contains(item[1], "_")) add_by_name(item[1]);
        }
    }
    return links_by_name;
}

/// By a folder, by a target that stands for the library, or by leaving the work to CMake.
bool locates_libraries(const Statement& statement) {
    static const Pattern other_way(
        R"re((?i:link_directories|library_dirs)|[\s"'=(]-L|\bIMPORTED\b|(?:^|[\s@;&])cmake\s)re");
    return other_way.is_in(statement.text);
}

/// The groups are the toolkit's folder, and the rest of the path.
std::optional<Match> toolkit_path_in(const Statement& statement) {
    // A path that follows a variable or a scheme is not absolute.
    static const std::string start = R"re((?:^|[\s"'=(,;]|-[IL]))re";
    static const std::string rest = R"(((?:/[\w./-]*)?)(?:$|[^\w-]))";
    static const Pattern paths[] = {
        Pattern(R"((/usr/local/cuda(?:-[\d.]*\d)?|/opt/cuda))" + rest),
        Pattern(start + R"((/[\w./+-]*/(?i:cuda(?:toolkit)?)[-_/]?\d+\.\d[\d.]*))" + rest),
        Pattern(start + R"((/[\w./+-]+)(/bin/nvcc)\b)")};
    static const Pattern home_variable(R"((?i)cuda\w*(?:home|root|path|dir))");
    static const Pattern home(start + R"((/[\w./+-]*/cuda[\w.-]*)/?[\s"')]*$)");
    for (const auto& path : paths) {
        if (auto match = path.first_in(statement.text)) return match;
    }
    return home_variable.is_all_of(statement.variable) ? home.first_in(statement.text) : std::nullopt;
}

void add_fixed_toolkit(const Statement& statement, Build& build) {
    // The path is only the last place to look, or is only talked about.
    static const Pattern harmless(
        R"(environ\.get|getenv|exists|isdir|\.append\(./usr/local/cuda.\)|wildcard|\becho\b|\bprint\b|\braise\b|\$\((?:error|warning|info|shell|or|if) )");
    static const Pattern searches(R"(\b(?:HINTS|PATHS)\b|^\s*(?i:find_(?:path|library|program))|'nvcc',)");
    const auto match = toolkit_path_in(statement);
    const bool is_search = searches.is_in(statement.text);
    const bool may_count = statement.condition.is_certain() || is_search || build.tool == Build::Tool::make;
    if (!match || !may_count || harmless.is_in(statement.text)) return;
    FixedToolkit fixed{statement.locate((*match)[1]), statement.condition, std::string((*match)[1]), {}, {}};
    if (is_search) fixed.condition = Condition::unknown();
    if (statement.value == fixed.root + std::string((*match)[2])) {
        fixed.variable = statement.variable;
        fixed.suffix = (*match)[2];
        fixed.override_by = statement.override_by;
    }
    if (build.fixed_toolkits.size() < most_obstacles_of_a_kind)
        build.fixed_toolkits.push_back(std::move(fixed));
}

void add_addon_variables(const Statement& statement, Build& build) {
    static const Pattern read(std::string("(?:") + reads_environment +
                              R"re(|\$[({])(([A-Z]+)_(?:HOME|ROOT_DIR|ROOT|PATH|DIR))\b)re");
    for (const auto& match : read.all_in(statement.text)) {
        const auto* component = find_component(match[2]);
        // CMake's own ${NAME} does not come from the environment.
        const bool is_from_environment = build.tool == Build::Tool::make || !starts_with(match[0], "${");
        if (component != nullptr && component->is_addon() && is_from_environment)
            build.addon_variables.emplace(match[1], component);
    }
}

void add_toolkit_variables(const Statement& statement, Build& build) {
    static const Pattern read(std::string("(?:") + reads_environment +
                              R"re()(CUDA_?(?:TOOLKIT_|INSTALL_)?(?:HOME|ROOT_DIR|ROOT|PATH|DIR))\b)re");
    for (const auto& match : read.all_in(statement.text))
        add_once(build.toolkit_variables, std::string(match[1]));
}

}  // namespace

void add_component_use(Build& build, ComponentUse use, const std::function<SourceLocation()>& locate) {
    // Many makers ship OpenCL, so using it does not ask for the toolkit's copy.
    if (use.condition.is_never() || use.component->name == "opencl") return;
    const auto covers = [](const ComponentUse& a, const ComponentUse& b) {
        return a.component == b.component && a.condition.covers(b.condition);
    };
    if (any_of(build.components, [&](const ComponentUse& it) { return covers(it, use); })) return;
    remove_where(build.components, [&](const ComponentUse& it) { return covers(use, it); });
    if (locate) use.where = locate();
    build.components.push_back(std::move(use));
}

void add_script_facts(const Script& script, Build& build) {
    static const Pattern architecture(
        R"((?:^|[\s=])--?(?:arch|code|gencode|gpu-architecture|generate-code)\b|\b(?:sm|compute)_|)"
        R"((?i:nvcc_arch|(?:enable_language|project)\s*\((?:[^)]*\s)?CUDA[\s)]))");
    static const Pattern one_gpu_output(
        R"(\s--?(?:ptx|cubin|optix-ir)(?:$|\s)|(?i:cuda_compile_(?:ptx|cubin)))");
    FoundLibraries found;
    bool links_by_name = false;
    for (const auto& statement : script.statements) {
        if (statement.condition.is_never()) continue;
        if (add_linked_libraries(statement, build)) links_by_name = true;
        add_found_libraries(statement, found, build);
        add_fixed_toolkit(statement, build);
        add_toolkit_variables(statement, build);
        add_addon_variables(statement, build);
        if (architecture.is_in(statement.text)) build.sets_architectures = true;
        if (one_gpu_output.is_in(statement.text)) build.compiles_for_one_gpu = true;
    }
    build.links_without_folder = links_by_name && !any_of(script.statements, locates_libraries);
    build.fixed_architectures = fixed_architectures_of(script);
    if (build.fixed_architectures.empty()) build.default_architectures = replaceable_architectures_of(script);
}

}  // namespace cudaenv::project
