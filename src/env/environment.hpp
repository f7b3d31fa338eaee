#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "env/os_rules.hpp"

namespace cudaenv {

/// A variable's value. Unset is not the same as empty.
using Value = std::optional<std::string>;

/// New values by variable name.
using Patch = std::map<std::string, Value>;

/// A set of environment variables, under one system's rules.
class Environment {
public:
    using Variables = std::vector<std::pair<std::string, std::string>>;

    explicit Environment(OsRules rules, Variables variables = {})
        : rules_(rules), variables_(std::move(variables)) {}

    [[nodiscard]] OsRules rules() const { return rules_; }
    [[nodiscard]] const Variables& variables() const { return variables_; }

    [[nodiscard]] Value get(std::string_view name) const;
    /// The value, or empty text if it is unset.
    [[nodiscard]] std::string text(std::string_view name) const { return get(name).value_or(""); }
    /// The entries of a path list.
    [[nodiscard]] Strings list(std::string_view name) const { return rules_.split_list(text(name)); }

    void set(std::string_view name, Value value);
    [[nodiscard]] Environment with(const Patch& patch) const;
    /// The smallest patch that turns this into `target`.
    [[nodiscard]] Patch changes_to(const Environment& target) const;

private:
    [[nodiscard]] const std::string* find(std::string_view name) const;

    OsRules rules_;
    Variables variables_;
};

}  // namespace cudaenv
