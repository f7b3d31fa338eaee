#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/script.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {
namespace {

class CMakeReader {
public:
    explicit CMakeReader(Tree& tree) : tree_(&tree) {}

    Script read(const Strings& lists) {
        top_ = folder_of(lists.front());
        for (const auto file : tree_->files_under(top_)) {
            if (starts_with(name_of(file), "Find")) find_modules_.emplace(name_of(file), file);
        }
        read_file(lists.front(), Condition::always(), 0);
        // A folder that is added under a computed name is for CUDA if its name says so.
        const auto* main =
            find_first(options_, [](const Switch& it) { return is_main_switch_name(it.name); });
        const auto for_cuda = main != nullptr ? script_.test_switch(*main).if_true : Condition::unknown();
        for (const auto& file : lists) {
            const bool is_for_cuda = contains(lower(name_of(folder_of(file))), "cuda");
            read_file(file, is_for_cuda ? for_cuda : Condition::unknown(), 0);
        }
        return std::move(script_);
    }

private:
    void read_file(const std::string& file, const Condition& outer, int depth) {
        static const Pattern command(R"((?s)^\s*(\w+)\s*\((.*)\))");
        constexpr int deepest_include = 32;
        if (depth > deepest_include || !tree_->has(file) || !seen_.insert(file).second) return;
        Branches branches;
        std::string last_test;
        for (auto& statement : split_statements(file, tree_->read(file), "\"")) {
            const auto match = command.first_in(statement.text);
            if (!match) continue;
            const auto name = lower((*match)[1]);
            const auto test = [&] {
                return evaluate_test((*match)[2], [&](std::string_view it) { return judge(it); });
            };
            if (name == "if") last_test = (*match)[2];
            if (name == "endif") last_test.clear();
            if (name == "if") branches.open(test());
            if (name == "elseif") branches.else_if(test());
            if (name == "else") branches.otherwise();
            if (name == "endif") branches.close();
            if (ends_with(name, "if") || name == "message") continue;
            const auto condition = statement.condition = both(outer, branches.current());
            std::string other;
            if (name == "set" || ends_with(name, "option"))
                read_assignment(name, words_of((*match)[2]), last_test, statement);
            if (name == "add_subdirectory" || name == "include")
                other = included_file(name, words_of((*match)[2]), file);
            if (name == "find_package") other = find_module(words_of((*match)[2]));
            script_.statements.push_back(std::move(statement));
            if (!other.empty() && !is_vendored(other))
                read_file(other, name == "find_package" ? both(condition, Condition::unknown()) : condition,
                          depth + 1);
        }
    }

    /// The project's own module for a package, which may look for it in a fixed toolkit.
    [[nodiscard]] std::string find_module(const Strings& words) const {
        const auto found =
            words.empty() ? find_modules_.end() : find_modules_.find("Find" + words.front() + ".cmake");
        return found != find_modules_.end() ? found->second : "";
    }

    [[nodiscard]] std::string included_file(std::string_view command, const Strings& words,
                                            std::string_view file) const {
        if (words.empty()) return "";
        const auto& path = words.front();
        const bool is_from_top = starts_with(path, "${") && !contains(path, "_CURRENT_");
        const auto relative = std::string(starts_with(path, "${") ? after(path, "}/") : path);
        const auto folder = is_from_top ? std::string_view(top_) : folder_of(file);
        if (command == "add_subdirectory")
            return resolve_path(folder, relative + "/CMakeLists.txt").value_or("");
        return (ends_with(path, ".cmake") ? resolve_path(folder, relative)
                                          : resolve_path(top_, "cmake/" + path + ".cmake"))
            .value_or("");
    }

    void read_assignment(std::string_view command, const Strings& words, std::string_view last_test,
                         Statement& statement) {
        if (words.empty() || statement.condition.is_never()) return;
        const auto& name = words.front();
        const auto cache = std::find(words.begin() + 1, words.end(), "CACHE");
        const bool is_option = command != "set" || (cache != words.end() && is_one_of("BOOL", words));
        const auto value =
            command != "set" ? (words.size() > 2 ? words[2] : "") : join({words.begin() + 1, cache}, ";");
        if (command == "set") {
            statement.variable = name;
            statement.value = value;
            const bool is_default =
                (cache != words.end() && words.back() != "FORCE") || contains(last_test, name);
            statement.override_by = is_default ? Override::command_line : Override::none;
        }
        if (is_option && values_.count(name) == 0 && is_off_value(value)) {
            constexpr std::size_t most_options = 2000;
            if (options_.size() < most_options)
                options_.push_back({Switch::Kind::cmake_option, name, "ON", statement.where});
        } else if (contains(value, "$") || !(is_option || statement.condition.holds())) {
            values_[name] = Outcome::unknown();
        } else {
            values_[name] = Outcome::known(!is_off_value(value));
        }
    }

    Outcome judge(std::string_view test) {
        static const Pattern has_toolkit("CUDA_FOUND|CUDAToolkit_FOUND|CMAKE_CUDA_COMPILER");
        static const Pattern build_type(R"re(^\W*CMAKE_BUILD_TYPE\W+(?:STREQUAL|MATCHES)\s+"?(\w+)"?$)re");
        if (starts_with(test, "${") && ends_with(test, "}")) test = test.substr(2, test.size() - 3);
        if (has_toolkit.is_all_of(test)) return Outcome::known(true);
        if (const auto system = judge_system(test)) return *system;
        // `cudaenv build` asks for Release.
        if (const auto type = build_type.first_in(test))
            return Outcome::known(starts_with("Release", (*type)[1]));
        if (const auto* option = find_first(options_, [&](const Switch& it) { return it.name == test; }))
            return script_.test_switch(*option);
        if (const auto found = values_.find(test); found != values_.end())
            return found->second.is_unknown() ? judge_by_name(test) : found->second;
        if (test == "DEFINED CMAKE_CUDA_ARCHITECTURES" || test == "CMAKE_CUDA_ARCHITECTURES")
            return Outcome::known(false);
        return is_made_of(test, "_") && names_other_platform(test) ? Outcome::known(false)
                                                                   : judge_by_name(test);
    }

    Tree* tree_;
    std::string top_;
    Script script_;
    std::vector<Switch> options_;  ///< those that are off
    std::map<std::string, Outcome, std::less<>> values_;
    std::map<std::string, std::string> find_modules_;  ///< paths by file name
    std::set<std::string> seen_;
};

}  // namespace

Script read_cmake(Tree& tree, const Strings& lists) {
    return CMakeReader(tree).read(lists);
}

}  // namespace cudaenv::project
