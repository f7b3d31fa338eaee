#include "diagnosis/project/builds.hpp"

#include "diagnosis/project/script.hpp"

namespace cudaenv::project {

std::string Switch::str() const {
    if (kind == Kind::setup_argument) return name;
    return (kind == Kind::cmake_option || kind == Kind::meson_option ? "-D" : "") + name + "=" + value;
}

Strings Build::switches_set_by(const Strings& words) const {
    Strings names;
    for (const auto& it : switches) {
        const bool is_set = any_of(words, [&](std::string_view word) {
            if (starts_with(word, "-D")) word.remove_prefix(2);
            return before(before(word, "="), ":") == it.name &&
                   (it.kind == Switch::Kind::setup_argument || !is_off_value(after(word, "=")));
        });
        if (is_set) names.push_back(it.name);
    }
    return names;
}

Strings Build::switches_for_cuda() const {
    return (needs_switch || looks_for_gpu) && !switches.empty() && switches.front().is_main
               ? Strings{switches.front().name}
               : Strings{};
}

}  // namespace cudaenv::project
