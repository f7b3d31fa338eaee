#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/env/os_rules.hpp"

namespace cudaenv {

/// New values by variable name. Nothing unsets a variable.
using Patch = std::map<std::string, OptionalString>;

/// A set of environment variables, under one system's rules.
class Environment {
public:
    using Variables = std::vector<std::pair<std::string, std::string>>;

    explicit Environment(OsRules rules, const Variables& variables = {});
    /// From a null-terminated array of `NAME=value`, which must stay as it is for the rest of the program.
    static Environment of_process(OsRules rules, const char* const* assignments);

    [[nodiscard]] OsRules rules() const { return rules_; }
    [[nodiscard]] Variables variables() const;
    /// A null-terminated array of `NAME=value`, which points into this environment.
    [[nodiscard]] std::vector<const char*> assignments() const;

    [[nodiscard]] OptionalString get(std::string_view name) const;
    /// The value, or empty text if it is unset.
    [[nodiscard]] std::string text(std::string_view name) const {
        return std::string(find(name).value_or(""));
    }
    /// The entries of a path list.
    [[nodiscard]] Strings list(std::string_view name) const {
        return rules_.split_list(find(name).value_or(""));
    }

    void set(std::string_view name, const OptionalString& value);
    [[nodiscard]] Environment with(const Patch& patch) const;
    /// The smallest patch that turns this into `target`.
    [[nodiscard]] Patch changes_to(const Environment& target) const;

private:
    /// Copies of an environment share the text of each variable.
    struct Entry {
        std::string_view name;  ///< followed by `=`, the value and a NUL
        std::string_view value;
        std::shared_ptr<const std::string> text;  ///< null if the process came with it

        static Entry of(std::string_view name, std::string_view value);
    };

    [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

    OsRules rules_;
    std::vector<Entry> entries_;
};

}  // namespace cudaenv
