#include "core/env/environment.hpp"

namespace cudaenv {

Environment::Entry Environment::Entry::of(std::string_view name, std::string_view value) {
    auto text = std::make_shared<const std::string>(std::string(name).append("=").append(value));
    const std::string_view whole = *text;
    return {whole.substr(0, name.size()), whole.substr(name.size() + 1), std::move(text)};
}

Environment::Environment(OsRules rules, const Variables& variables) : rules_(rules) {
    for (const auto& [name, value] : variables) entries_.push_back(Entry::of(name, value));
}

Environment Environment::of_process(OsRules rules, const char* const* assignments) {
    Environment env(rules);
    const auto* end = assignments;
    while (*end != nullptr) ++end;
    env.entries_.reserve(static_cast<std::size_t>(end - assignments));
    for (; *assignments != nullptr; ++assignments) {
        const std::string_view text = *assignments;
        if (const auto equals = text.find('='); equals != std::string_view::npos)
            env.entries_.push_back({text.substr(0, equals), text.substr(equals + 1), nullptr});
    }
    return env;
}

Environment::Variables Environment::variables() const {
    Variables all;
    for (const auto& entry : entries_) all.emplace_back(entry.name, entry.value);
    return all;
}

std::vector<const char*> Environment::assignments() const {
    std::vector<const char*> all;
    all.reserve(entries_.size() + 1);
    for (const auto& entry : entries_) all.push_back(entry.name.data());
    all.push_back(nullptr);
    return all;
}

std::optional<std::string_view> Environment::find(std::string_view name) const {
    for (const auto& entry : entries_) {
        if (entry.name.size() == name.size() && rules_.same_name(entry.name, name)) return entry.value;
    }
    return std::nullopt;
}

OptionalString Environment::get(std::string_view name) const {
    return OptionalString(find(name));
}

void Environment::set(std::string_view name, const OptionalString& value) {
    const auto is_named = [&](const Entry& it) { return rules_.same_name(it.name, name); };
    if (!value) return remove_where(entries_, is_named);
    if (auto* entry = find_first(entries_, is_named)) {
        *entry = Entry::of(entry->name, *value);
    } else {
        entries_.push_back(Entry::of(name, *value));
    }
}

Environment Environment::with(const Patch& patch) const {
    Environment result = *this;
    for (const auto& [name, value] : patch) result.set(name, value);
    return result;
}

Patch Environment::changes_to(const Environment& target) const {
    Patch patch;
    // `target` is usually an edited copy, which still shares most entries. Only the others are looked up.
    const auto add_changes_of = [&](const Environment& one, const Environment& other) {
        for (const auto& entry : one.entries_) {
            const auto is_shared = [&](const Entry& it) { return it.name.data() == entry.name.data(); };
            if (any_of(other.entries_, is_shared) || find(entry.name) == target.find(entry.name)) continue;
            if (&one == &target || !target.find(entry.name))
                patch[std::string(entry.name)] = target.get(entry.name);
        }
    };
    add_changes_of(*this, target);
    add_changes_of(target, *this);
    return patch;
}

}  // namespace cudaenv
