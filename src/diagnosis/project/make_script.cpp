#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/script.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {
namespace {

class MakeReader {
public:
    explicit MakeReader(Tree& tree) : tree_(&tree) {}

    Script read(const Strings& makefiles) {
        for (const auto& file : makefiles) read_file(file, Condition::always(), 0);
        return std::move(script_);
    }

private:
    struct Variable {
        std::string value;
        SourceLocation where;
        bool is_known = false;
    };

    void read_file(const std::string& file, const Condition& outer, int depth) {
        static const Pattern directive(R"(^(else\b)?\s*(?:(ifeq|ifneq|ifdef|ifndef|endif)\b\s*(.*))?$)");
        static const Pattern include(R"(^-?include\s+(\S+))");
        constexpr int deepest_include = 8;
        if (depth > deepest_include || !seen_.insert(file).second) return;
        Branches branches;
        std::string_view guarded;
        const auto lines = joined_lines(tree_->read(file));
        for (const auto& [whole, line] : lines) {
            const auto text = trim(before(whole, "#"));
            if (text.empty()) continue;
            where_ = {file, line};
            const auto condition = both(outer, branches.current());
            if (const auto match = directive.first_in(text)) {
                guarded = (*match)[2] == "ifndef" ? (*match)[3] : "";
                if ((*match)[2] == "endif") {
                    branches.close();
                } else if ((*match)[1].empty()) {
                    branches.open(judge((*match)[2], (*match)[3]));
                } else {
                    branches.else_if((*match)[2].empty() ? Outcome::known(true)
                                                         : judge((*match)[2], (*match)[3]));
                }
            } else if (const auto named = include.first_in(text)) {
                const auto other = resolve_path(folder_of(file), (*named)[1]);
                if (other && tree_->has(*other)) read_file(*other, condition, depth + 1);
            } else {
                Statement statement{where_, std::string(text), condition, {}, {}};
                read_assignment(statement, guarded);
                if (is_rule_for_nothing(text)) statement.condition = both(condition, Condition::unknown());
                script_.statements.push_back(std::move(statement));
            }
        }
    }

    void read_assignment(Statement& statement, std::string_view guarded) {
        static const Pattern assignment(R"((?s)^(?:export\s+)?(override\s+)?(\w+)\s*(\?=|:*=)\s*(.*))");
        static const Pattern addition(R"(^(\w+)\s*\+=)");
        const auto match = assignment.first_in(statement.text);
        if (!match) {
            if (const auto added = addition.first_in(statement.text); added && statement.condition.holds())
                variables_[std::string((*added)[1])].is_known = false;
            return;
        }
        statement.variable = (*match)[2];
        statement.value = (*match)[4];
        const bool is_default = (*match)[3] == "?=" || guarded == statement.variable;
        statement.override_by = is_default            ? Override::environment
                                : (*match)[1].empty() ? Override::command_line
                                                      : Override::none;
        const bool is_set = variables_.count(statement.variable) != 0;
        const auto& when = statement.condition;
        if (when.is_never() || (when.is_certain() && !when.holds()) || (is_set && is_default)) return;
        variables_[statement.variable] = {statement.value, where_,
                                          when.holds() && !contains(statement.value, "$")};
    }

    /// Whether it is a rule whose target is empty until some switch fills it in.
    [[nodiscard]] bool is_rule_for_nothing(std::string_view text) const {
        static const Pattern rule(R"(^\$[({](\w+)[)}]\s*:)");
        const auto match = rule.first_in(text);
        const auto* variable = match ? known_variable((*match)[1]) : nullptr;
        return variable != nullptr && variable->value.empty();
    }

    [[nodiscard]] const Variable* known_variable(std::string_view name) const {
        const auto found = variables_.find(name);
        return found != variables_.end() && found->second.is_known ? &found->second : nullptr;
    }

    Outcome judge(std::string_view keyword, std::string_view test) {
        static const Pattern comparison(
            R"re(\(\s*"?(?:\$\(strip )?\$[({](\w+)[)}]\)?"?\s*,\s*"?(\w*)"?\s*\))re");
        const bool is_negated = starts_with(keyword, "ifn");
        Outcome outcome;
        if (const auto system = judge_system(test); system && !contains(test, "findstring")) {
            outcome = *system;
        } else if (ends_with(keyword, "def")) {
            outcome = equals(test, "").negated();
        } else if (const auto match = comparison.first_in(test); match && (*match)[0] == test) {
            outcome = equals((*match)[1], (*match)[2]);
        }
        return is_negated ? outcome.negated() : outcome;
    }

    Outcome equals(std::string_view name, std::string_view wanted) {
        static const Pattern on_value("(?i)1|on|yes|y|true");
        const auto* variable = known_variable(name);
        if (variable == nullptr && variables_.count(name) != 0) return Outcome::unknown();
        const auto value = variable != nullptr ? variable->value : "";
        if (!is_off_value(value)) return Outcome::known(value == wanted);
        if (value != wanted && !on_value.is_all_of(wanted))
            return is_off_value(wanted) ? Outcome::known(false) : Outcome::unknown();
        const auto turned_on = script_.test_switch({Switch::Kind::make_variable, std::string(name),
                                                    std::string(value == wanted ? "1" : wanted),
                                                    variable != nullptr ? variable->where : where_});
        return value == wanted ? turned_on.negated() : turned_on;
    }

    Tree* tree_;
    Script script_;
    std::map<std::string, Variable, std::less<>> variables_;
    std::set<std::string> seen_;
    SourceLocation where_;
};

}  // namespace

Script read_makefiles(Tree& tree, const Strings& makefiles) {
    return MakeReader(tree).read(makefiles);
}

}  // namespace cudaenv::project
