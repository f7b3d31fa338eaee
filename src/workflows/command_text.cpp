#include "workflows/command_text.hpp"

#include "core/env/quoting.hpp"
#include "switching/resolver/choice.hpp"

namespace cudaenv {

std::string format_command(const Host& host, const Strings& words) {
    Strings quoted;
    for (const auto& word : words) quoted.push_back(quote_for_display(word, host.env.rules()));
    return join(quoted, " ");
}

std::string short_path(const fs::path& path) {
    const auto here = current_folder();
    if (!is_inside(path, here)) return path.string();
    const auto relative = path.lexically_normal().lexically_relative(here).make_preferred();
    return starts_with(relative.string(), "-") ? (fs::path(".") / relative).string() : relative.string();
}

}  // namespace cudaenv
