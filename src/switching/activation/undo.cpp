#include "switching/activation/undo.hpp"

#include "switching/activation/activation.hpp"
#include "switching/activation/selectors.hpp"

namespace cudaenv {
namespace {

bool is_flags(std::string_view name) {
    return is_one_of(name, flag_variables) || name == xla_flags_variable;
}

bool is_list(std::string_view name) {
    return name == "PATH" || name == "LD_LIBRARY_PATH" ||
           any_of(cmake_search_paths, [&](const CMakeSearchPath& it) { return it.name == name; }) ||
           is_one_of(name, search_path_variables) || is_flags(name);
}

Strings entries_of(std::string_view name, const OptionalString& value, OsRules rules) {
    return is_flags(name) ? split(value.value_or(""), ' ') : rules.split_list(value.value_or(""));
}

OptionalString presence(const OptionalString& value) {
    return value ? OptionalString("") : std::nullopt;
}

/// The undo travels in a variable, and no program starts once a variable is over 128 KiB. A list that has
/// grown by repeating itself gets each entry back once.
std::vector<ListEdit> within_limit(std::vector<ListEdit> edits) {
    constexpr std::size_t most_edits = 64;
    if (edits.size() <= most_edits) return edits;
    std::vector<ListEdit> kept;
    for (auto& edit : edits) {
        const auto is_same = [&](const ListEdit& it) {
            return it.kind == edit.kind && it.entry == edit.entry;
        };
        const bool has_room = edit.kind == ListEdit::Kind::added || kept.size() < most_edits;
        if (has_room && !any_of(kept, is_same)) kept.push_back(std::move(edit));
    }
    return kept;
}

}  // namespace

Undo record_undo(const Environment& env, const Patch& patch) {
    Undo undo;
    for (const auto& [name, value] : patch) {
        const auto old = env.get(name);
        if (old == value) continue;
        if (is_list(name)) {
            undo.push_back({name, presence(old), presence(value),
                            within_limit(edits_between(entries_of(name, old, env.rules()),
                                                       entries_of(name, value, env.rules())))});
        } else {
            undo.push_back({name, old, value, {}});
        }
    }
    return undo;
}

Environment apply_undo(Environment env, const Undo& undo) {
    for (const auto& edit : undo) {
        const auto now = env.get(edit.name);
        if (!is_list(edit.name)) {
            if (now == edit.after) env.set(edit.name, edit.before);
        } else if (now || !edit.after) {  // else the user has unset it
            const auto entries = revert(entries_of(edit.name, now, env.rules()), edit.entries);
            const auto text = is_flags(edit.name) ? join(entries, " ") : env.rules().join_list(entries);
            env.set(edit.name, entries.empty() ? edit.before : text);
        }
    }
    return env;
}

}  // namespace cudaenv
