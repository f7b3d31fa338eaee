#include <utility>

#include "diagnosis/project/packages.hpp"
#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {

bool read_install_commands(const DeclaredFile& file, std::string_view text, int first_line) {
    static const Pattern command(
        R"re(\b(?:(pip[\d.]*|uv|poetry|mim)|conda|(?:micro)?mamba|pixi)(?:\s+-\S+)*\s+(?:install|create|add|venv)\b)re"
        R"re(((?:"[^"]*"|'[^']*'|[^&;|`#"'])*))re");
    const auto commands = command.all_in(text);
    LineCounter lines(text, first_line);
    for (const auto& match : commands) {
        PackageGroup group(file);
        std::string word;
        for (const auto quoted : quoted_words_of(match[2])) {
            const auto option = std::exchange(word, without_quotes(quoted));
            const int line = lines.line_of(quoted);
            const bool is_for_pip = !match[1].empty();
            const bool is_source = is_for_pip
                                       ? starts_with(word, "--torch-backend=")
                                       : option == "-c" || option == "--channel" || starts_with(word, "-");
            if (option == "-n" || option == "--name") continue;
            if (option == "--python") {
                file.add_python(word, line);
            } else if (is_source) {
                group.add_source(word, line);
            } else if (is_for_pip) {
                group.add_pip(word, line);
            } else {
                group.add_conda(word, line);
            }
        }
        group.finish();
    }
    return !commands.empty();
}

}  // namespace cudaenv::project
