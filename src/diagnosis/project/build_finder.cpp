#include "diagnosis/project/build_finder.hpp"

#include <fmt/format.h>

#include "diagnosis/project/build_contents.hpp"
#include "diagnosis/project/toml_readers.hpp"

namespace cudaenv::project {
namespace {

using BuildTool = Build::Tool;
constexpr std::size_t most_builds = 100;

const Statement* statement_with(const Script& script, const Pattern& pattern) {
    return find_first(script.statements, [&](const Statement& it) {
        return !it.condition.is_never() && pattern.is_in(it.text);
    });
}

/// Where all of a script's CUDA code lies behind tests that cannot be judged, a build for CUDA passes them.
void assume_cuda_is_built(Script& script) {
    if (any_of(script.statements,
               [](const Statement& it) { return it.condition.is_certain() && builds_cuda(it); }))
        return;
    for (auto& statement : script.statements) {
        if (!statement.condition.is_never() && builds_cuda(statement))
            statement.condition = Condition::always();
    }
}

/// Without a pyproject.toml, only its imports tell what setup.py needs. An indented one may be optional.
void add_imported_requirements(const Script& script, Build& build) {
    static const Pattern imported(
        R"(^(?:import|from)\s+(setuptools|numpy|Cython|pybind11|packaging|psutil|tensorflow)\b)");
    for (const auto& statement : script.statements) {
        if (const auto match = imported.first_in(statement.text))
            add_once(build.requirements, std::string((*match)[1]));
    }
    if (!build.requirements.empty()) add_once(build.requirements, std::string("setuptools"));
}

/// A build file that compiles CUDA code.
struct Candidate {
    BuildTool tool;
    std::string folder;
    SourceLocation where;
    Script script;
    bool is_preferred;  ///< over the others of its folder
};

/// A tool whose build has a file of one name in each of its folders.
struct NativeTool {
    BuildTool tool;
    std::vector<std::string_view> file_names;
    Script (*read)(Tree&, const Strings&);
};

const std::vector<NativeTool>& native_tools() {
    static const std::vector<NativeTool> tools = {
        {BuildTool::cmake, {"CMakeLists.txt"}, read_cmake},
        {BuildTool::meson, {"meson.build"}, read_meson},
        {BuildTool::make, {"Makefile", "makefile", "GNUmakefile"}, read_makefiles}};
    return tools;
}

bool calls_make(std::string_view makefile) {
    static const Pattern call(R"(\$[({]MAKE[)}]|\bmake\s+(?:-C|--directory)|\bcd\s.*\bmake\b)");
    return call.is_in(makefile);
}

class BuildFinder {
public:
    BuildFinder(Tree& tree, const Strings& submodules, Declarations& declarations)
        : tree_(&tree), submodules_(&submodules), declarations_(&declarations), sources_(tree) {}

    std::vector<Build> find(std::string_view part) {
        consider_folder(part);
        while (!top_.empty() && !stands_alone()) consider_folder(folder_of(top_));
        std::stable_sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
            return std::pair(depth_of(a.folder), !a.is_preferred) <
                   std::pair(depth_of(b.folder), !b.is_preferred);
        });
        for (const auto& candidate : candidates_) describe(candidate);
        std::stable_partition(builds_.begin(), builds_.end(),
                              [](const Build& it) { return !it.is_optional; });
        return std::move(builds_);
    }

private:
    void consider_folder(std::string_view folder) {
        top_ = folder;
        candidates_.clear();
        for (const auto& file : files_named({"setup.py"})) consider_setup(file);
        for (const auto& native : native_tools()) consider_native(native);
        for (const auto& file : python_beside_cuda()) consider_import(file);
    }

    /// Whether the top folder can be built without the rest of the project, as one of many samples can.
    [[nodiscard]] bool stands_alone() const {
        const bool has_build_above =
            !files_above({"setup.py"}).empty() ||
            any_of(native_tools(), [&](const NativeTool& it) { return !files_above(it.file_names).empty(); });
        return any_of(candidates_, [&](const Candidate& it) {
            if (it.tool == BuildTool::first_import || is_aside_here(it.folder)) return false;
            return !has_build_above || it.folder == top_;
        });
    }

    /// Those in the folders above the top folder.
    [[nodiscard]] Strings files_above(const std::vector<std::string_view>& names) const {
        Strings files;
        for (auto folder = top_; !folder.empty();) {
            folder = folder_of(folder);
            for (const auto name : names) {
                if (auto file = resolve_path(folder, name); file && tree_->has(*file))
                    files.push_back(std::move(*file));
            }
        }
        return files;
    }

    /// Such a file may get its toolkit and its flags from one of `outer`. An example is apart, if it is
    /// complete.
    bool is_piece_of(const Strings& outer, BuildTool tool, const std::string& file) {
        static const Pattern complete(R"((?ims)^\s*cmake_minimum_required\b.*^\s*project\b)");
        const auto takes_it_in = [&](const std::string& it) {
            return name_of(it) == name_of(file) &&
                   (tool != BuildTool::make || !is_aside(file.substr(folder_of(it).size())));
        };
        if (!any_of(outer, takes_it_in)) return false;
        return tool == BuildTool::make || !is_aside(file) || !complete.is_in(tree_->read(file));
    }

    /// To someone who works in `examples`, the examples are the builds.
    [[nodiscard]] bool is_aside_here(const std::string& folder) const {
        return is_aside(folder.substr(top_.size()) + "/");
    }

    /// Those in the top folder, nearest to it first.
    [[nodiscard]] Strings files_named(const std::vector<std::string_view>& names) const {
        Strings files;
        for (const auto file : tree_->files_under(top_)) {
            if (is_one_of(name_of(file), names)) files.emplace_back(file);
        }
        std::stable_sort(files.begin(), files.end(),
                         [](const auto& a, const auto& b) { return depth_of(a) < depth_of(b); });
        return files;
    }

    [[nodiscard]] bool is_foreign(std::string_view file) const {
        return is_vendored(file) ||
               any_of(*submodules_, [&](const std::string& it) { return is_under(file, it); });
    }

    [[nodiscard]] bool is_in_a_build(std::string_view file) const {
        return any_of(builds_, [&](const Build& it) {
            return !it.is_optional && it.tool != BuildTool::first_import && is_under(file, it.folder);
        });
    }

    /// Where a folder has both CMake and Make, its README says which one its authors use.
    bool readme_prefers_make(std::string_view folder) {
        static const Pattern make(R"((?m)(?:^[\s$]*|`)make\b)");
        const auto readme = resolve_path(folder, "README.md").value_or("");
        const auto text = tree_->has(readme) ? tree_->read(readme) : "";
        return make.is_in(text) && !contains(lower(text), "cmake");
    }

    void add(BuildTool tool, const SourceLocation& where, Script script, std::string_view folder) {
        if (candidates_.size() >= most_builds) {
            tree_->note(Note::Kind::limit, {"."},
                        fmt::format("only the first {} builds were read", most_builds));
            return;
        }
        assume_cuda_is_built(script);
        const bool is_preferred =
            tool == BuildTool::pip || (tool == BuildTool::make && readme_prefers_make(folder));
        candidates_.push_back({tool, std::string(folder), where, std::move(script), is_preferred});
    }

    /// Such as a viewer in a subfolder of a project whose own CUDA code is for Python.
    [[nodiscard]] bool is_side_program(const Candidate& candidate) const {
        if (candidate.folder == top_ || candidate.tool == BuildTool::pip ||
            candidate.tool == BuildTool::first_import)
            return false;
        return any_of(candidates_, [&](const Candidate& it) {
            return it.tool == BuildTool::pip && !is_aside_here(it.folder);
        });
    }

    void describe(const Candidate& candidate) {
        static const Pattern pytorch(R"(\btorch\b.*cpp_extension|CUDAExtension|find_package\s*\(\s*Torch\b)");
        const auto& file = candidate.where.file;
        Build build;
        build.tool = candidate.tool;
        build.folder = candidate.folder;
        build.where = candidate.where;
        // A package in a submodule is one that the project needs, and that its own build does not make.
        const bool is_needed_package = build.tool == BuildTool::pip && is_foreign(file);
        build.is_optional = is_aside_here(build.folder) ||
                            (is_in_a_build(build.folder) && !is_needed_package) || is_side_program(candidate);
        build.uses_pytorch = statement_with(candidate.script, pytorch) != nullptr;
        if (build.tool == BuildTool::pip) add_requirements(candidate.script, build);
        describe_build(*tree_, sources_, candidate.script, build);
        if (!build.is_optional) add_lower_bound(candidate.script);
        builds_.push_back(std::move(build));
    }

    [[nodiscard]] bool has_candidate(BuildTool tool, std::string_view folder) const {
        return any_of(candidates_,
                      [&](const Candidate& it) { return it.tool == tool && it.folder == folder; });
    }

    void add_requirements(const Script& script, Build& build) {
        static const Pattern list(R"(setup_requires\s*=\s*[\[(]((?:"[^"]*"|'[^']*'|[\s,])*))");
        static const Pattern item(R"re("([^"]*)"|'([^']*)')re");
        build.requirements = build_system_in(build.folder).requirements;
        if (build.requirements.empty()) add_imported_requirements(script, build);
        const auto* statement = statement_with(script, list);
        const auto match = statement != nullptr ? list.first_in(statement->text) : std::nullopt;
        for (const auto& it : item.all_in(match ? (*match)[1] : ""))
            add_once(build.requirements, std::string(it[1].empty() ? it[2] : it[1]));
    }

    BuildSystem build_system_in(std::string_view folder) {
        const auto file = resolve_path(folder, "pyproject.toml").value_or("");
        return tree_->has(file) ? read_build_system(*tree_, file) : BuildSystem();
    }

    void add_lower_bound(const Script& script) {
        static const Pattern bound(
            R"(find_package\s*\(\s*CUDA(?:Toolkit)?\s+"?(\d[\d.]*)|dependency\('cuda'[^)]*'>=\s*(\d[\d.]*))");
        for (const auto& statement : script.statements) {
            const auto match =
                statement.condition.is_certain() ? bound.first_in(statement.text) : std::nullopt;
            const auto version =
                match ? Version::leading((*match)[(*match)[1].empty() ? 2 : 1]) : std::nullopt;
            if (!version) continue;
            DeclaredFile(*tree_, *declarations_, {statement.where, Rank::build_file})
                .add_cuda(CudaEvidence::Basis::lower_bound, *version, statement.where.line,
                          std::string(match->front()) + " ...)");
        }
    }

    void consider_setup(const std::string& file) {
        static const Pattern extension(R"(CUDAExtension\s*\(|=\s*CUDAExtension|\.cu['"])");
        const auto script = read_python(*tree_, file);
        if (const auto* statement = statement_with(script, extension))
            add(BuildTool::pip, statement->where, script, folder_of(file));
    }

    /// Where pip runs CMake or Meson for this folder, the line that says so.
    std::optional<SourceLocation> pip_driver_of(std::string_view folder) {
        static const Pattern runs_cmake(R"re(['"]cmake['"]|skbuild|CMakeExtension)re");
        const auto system = build_system_in(folder);
        if (contains(system.backend, "scikit_build") || contains(system.backend, "mesonpy"))
            return SourceLocation{resolve_path(folder, "pyproject.toml").value_or(""), system.line};
        const auto setup = resolve_path(folder, "setup.py").value_or("");
        if (!tree_->has(setup) || has_candidate(BuildTool::pip, folder)) return std::nullopt;
        const auto script = read_python(*tree_, setup);
        const auto* statement = statement_with(script, runs_cmake);
        return statement != nullptr ? std::optional(statement->where) : std::nullopt;
    }

    void consider_native(const NativeTool& native) {
        const auto tool = native.tool;
        const auto files = files_named(native.file_names);
        if (files.empty()) return;
        auto outer = files_above(native.file_names);
        if (tool == BuildTool::make)
            remove_where(outer, [&](const std::string& it) { return !calls_make(tree_->read(it)); });
        std::set<std::string_view> taken;
        for (const auto& top : files) {
            if (taken.count(top) != 0 || is_foreign(top) || candidates_.size() > most_builds) continue;
            if (is_piece_of(outer, tool, top)) continue;
            const auto folder = folder_of(top);
            Strings parts{top};
            if (tool != BuildTool::make || calls_make(tree_->read(top))) {
                for (const auto file : tree_->files_under(folder)) {
                    if (name_of(file) != name_of(top) || file == top || is_foreign(file)) continue;
                    const bool is_apart = tool == BuildTool::make && is_aside(file.substr(folder.size()));
                    if (!is_apart && taken.insert(file).second) parts.emplace_back(file);
                }
                std::stable_sort(parts.begin(), parts.end(),
                                 [](const auto& a, const auto& b) { return depth_of(a) < depth_of(b); });
            }
            const auto script = native.read(*tree_, parts);
            const auto* cuda = find_first(script.statements, [](const Statement& it) {
                return !it.condition.is_never() && builds_cuda(it);
            });
            if (cuda == nullptr) continue;
            const auto driver = tool != BuildTool::make ? pip_driver_of(folder) : std::nullopt;
            add(driver ? BuildTool::pip : tool, driver.value_or(cuda->where), script, folder);
        }
    }

    /// Code that compiles at import lies near its sources, so the other Python files need no reading.
    [[nodiscard]] Strings python_beside_cuda() const {
        std::set<std::string_view> folders;
        for (const auto file : tree_->files_under(top_)) {
            if (!ends_with(file, ".cu")) continue;
            folders.insert(
                {folder_of(file), folder_of(folder_of(file)), folder_of(folder_of(folder_of(file)))});
        }
        Strings files;
        for (const auto file : tree_->files_under(top_)) {
            if (ends_with(file, ".py") && name_of(file) != "setup.py" &&
                folders.count(folder_of(file)) != 0 && !is_foreign(file))
                files.emplace_back(file);
        }
        return files;
    }

    void consider_import(const std::string& file) {
        static const Pattern may_compile(R"(cpp_extension|nvcc)");
        static const Pattern imports_load(R"(cpp_extension\s+import\s[^\n]*\bload)");
        static const Pattern qualified(R"(cpp_extension\.load(?:_inline)?\(|=\s*f?['"]nvcc )");
        static const Pattern bare(R"((?:^|[^\w.])load(?:_inline)?\()");
        const auto folder = folder_of(file);
        if (has_candidate(BuildTool::first_import, folder)) return;
        const auto text = tree_->read(file);
        if (!may_compile.is_in(text)) return;
        const auto script = read_python(*tree_, file);
        if (const auto* call = statement_with(script, imports_load.is_in(text) ? bare : qualified))
            add(BuildTool::first_import, call->where, script, folder);
    }

    Tree* tree_;
    const Strings* submodules_;
    Declarations* declarations_;
    Sources sources_;
    std::string_view top_;  ///< the folder whose builds are looked at
    std::vector<Candidate> candidates_;
    std::vector<Build> builds_;
};

}  // namespace

std::vector<Build> find_builds(Tree& tree, std::string_view part, const Strings& submodules,
                               Declarations& declarations) {
    return BuildFinder(tree, submodules, declarations).find(part);
}

}  // namespace cudaenv::project
