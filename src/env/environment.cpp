#include "env/environment.hpp"

namespace cudaenv {

const std::string* Environment::find(std::string_view name) const {
    const auto* found = first_of(variables_, [&](const auto& it) {
        return it.first.size() == name.size() && rules_.same_name(it.first, name);
    });
    return found != nullptr ? &found->second : nullptr;
}

Value Environment::get(std::string_view name) const {
    const auto* value = find(name);
    return value != nullptr ? Value(*value) : std::nullopt;
}

void Environment::set(std::string_view name, Value value) {
    const auto is_named = [&](const auto& it) { return rules_.same_name(it.first, name); };
    if (!value) {
        remove_where(variables_, is_named);
    } else if (auto* variable = first_of(variables_, is_named)) {
        variable->second = std::move(*value);
    } else {
        variables_.emplace_back(name, std::move(*value));
    }
}

Environment Environment::with(const Patch& patch) const {
    Environment result = *this;
    for (const auto& [name, value] : patch) result.set(name, value);
    return result;
}

Patch Environment::changes_to(const Environment& target) const {
    Patch patch;
    for (const auto& variable : variables_) {
        if (target.find(variable.first) == nullptr) patch[variable.first] = std::nullopt;
    }
    for (const auto& variable : target.variables_) {
        const auto* now = find(variable.first);
        const auto* wanted = target.find(variable.first);
        if (now == nullptr || *now != *wanted) patch[variable.first] = *wanted;
    }
    return patch;
}

}  // namespace cudaenv
