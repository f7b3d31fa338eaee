#include "core/platform/process.hpp"

namespace cudaenv {

std::string ProcessResult::failure() const {
    if (end == End::not_started) return "could not be started";
    if (end == End::process_limit) return "could not be started, since you have too many processes";
    if (end == End::lost) return "ended without a status";
    if (end == End::timed_out) return "did not answer in time";
    return end == End::killed ? "was killed by signal " + std::to_string(status)
                              : "exited with " + std::to_string(status);
}

void ProcessResult::collect(std::string& text, std::string_view piece) {
    constexpr std::size_t limit = std::size_t{1} << 20U;
    text += piece.substr(0, limit - text.size());
}

void for_each_on_path(const Environment& env, std::string_view name,
                      const std::function<bool(const fs::path&)>& visit) {
    const auto rules = env.rules();
    const auto file = rules.program(name);
    for (const auto& entry : env.list("PATH")) {
        if (!rules.is_absolute(entry)) continue;
        const fs::path program = rules.under(rules.normalize(entry), file);
        if (is_program(program) && !visit(program)) return;
    }
}

std::optional<fs::path> find_on_path(const Environment& env, std::string_view name,
                                     const std::function<bool(const fs::path&)>& accept) {
    std::optional<fs::path> found;
    for_each_on_path(env, name, [&](const fs::path& program) {
        if (!accept || accept(program)) found = program;
        return !found;
    });
    return found;
}

std::optional<fs::path> program_named(const Environment& env, const std::string& word) {
    if (word.empty()) return std::nullopt;
    return contains(word, "/") ? std::optional<fs::path>(word) : find_on_path(env, word);
}

}  // namespace cudaenv
