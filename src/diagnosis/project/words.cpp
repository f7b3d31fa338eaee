#include "diagnosis/project/words.hpp"

namespace cudaenv::project {

int lines_before(std::string_view text, std::string_view part) {
    const auto head = text.substr(0, offset_in(text, part));
    return static_cast<int>(std::count(head.begin(), head.end(), '\n'));
}

std::vector<std::pair<std::string, int>> joined_lines(std::string_view text) {
    std::vector<std::pair<std::string, int>> lines;
    bool goes_on = false;
    int number = 0;
    for (auto line : lines_of(text)) {
        ++number;
        line = trim(line);
        if (!goes_on && line.empty()) continue;
        // A Dockerfile allows comments inside a command.
        if (goes_on && starts_with(line, "#")) line = "\\";
        if (!goes_on) lines.emplace_back("", number);
        goes_on = ends_with(line, "\\");
        lines.back()
            .first.append(line.substr(0, line.size() - (goes_on ? 1 : 0)))
            .append(goes_on ? " \n " : "");
    }
    return lines;
}

std::vector<std::string_view> quoted_words_of(std::string_view text) {
    static const Pattern word(R"re((?:"[^"]*"|'[^']*'|[^\s"'])+)re");
    std::vector<std::string_view> words;
    for (const auto& match : word.all_in(text)) words.push_back(match[0]);
    return words;
}

std::string without_quotes(std::string_view word) {
    return replace_all(replace_all(word, "\"", ""), "'", "");
}

Strings words_of(std::string_view text) {
    Strings words;
    for (const auto word : quoted_words_of(text)) words.push_back(without_quotes(word));
    return words;
}

}  // namespace cudaenv::project
