#include "diagnosis/project/script.hpp"

#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {

SourceLocation Statement::locate(std::string_view part) const {
    return {where.file, where.line + lines_before(text, part)};
}

Outcome Script::test_switch(Switch tested) {
    constexpr std::size_t most_switches = 500;
    if (names_other_platform(tested.name)) return Outcome::known(false);
    if (switches.size() >= most_switches) return Outcome::unknown();
    auto outcome = Outcome::of_switch(tested.name);
    tested.is_main = is_main_switch_name(tested.name);
    if (!any_of(switches, [&](const Switch& it) { return it.name == tested.name; }))
        switches.push_back(std::move(tested));
    return outcome;
}

std::vector<Statement> split_statements(const std::string& file, std::string text, std::string_view quotes) {
    std::vector<Statement> statements;
    text += "\n";
    const auto blank = [&](std::size_t from, std::size_t to) {
        for (auto i = from; i < std::min(to, text.size()); ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
    };
    int depth = 0;
    int line = 1;
    char quote = 0;
    for (std::size_t start = 0, i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\') {
            ++i;
        } else if (quote != 0 && c != '\n') {
            if (c == quote) quote = 0;
        } else if (c == '#') {
            blank(i, text.find('\n', i));
        } else if (quotes.find(c) != std::string_view::npos) {
            const std::string triple(3, c);
            if (text.compare(i, 3, triple) == 0) {
                blank(i, std::min(text.find(triple, i + 3), text.size()) + 3);
            } else {
                quote = c;
            }
        } else if (c == '(' || c == '[' || c == '{') {
            ++depth;
        } else if (c == ')' || c == ']' || c == '}') {
            depth = std::max(depth - 1, 0);
        } else if (c == '\n' && depth == 0) {
            auto piece = text.substr(start, i - start);
            const auto first_line = line;
            line += 1 + static_cast<int>(std::count(piece.begin(), piece.end(), '\n'));
            if (!trim(piece).empty())
                statements.push_back({{file, first_line}, std::move(piece), {}, {}, {}});
            start = i + 1;
            quote = 0;
        }
    }
    return statements;
}

bool is_off_value(std::string_view value) {
    constexpr std::string_view off[] = {"", "0", "off", "no", "n", "false", "none", "disabled"};
    return is_one_of(lower(value), off);
}

bool is_main_switch_name(std::string_view name) {
    static const Pattern about_cuda(
        R"((?i)(?:.*[_-])?(?:cuda|gpu)(?:[_-](?:ext|build|support|enabled?|backend))?)");
    static const Pattern against(R"((?i)(?:^|[_-])(?:no|skip|disable|without|multi)[_-])");
    return about_cuda.is_all_of(name) && !against.is_in(name);
}

bool builds_cuda(const Statement& statement) {
    static const Pattern cuda(
        R"re(\w\.cu\b|[*%]\.cu\b|CUDAExtension\s*\(|=\s*CUDAExtension|-lcud(?:a|art)\b|CUDA::|\$[({]NVCC[)}]|^\t.*\bnvcc\b|)re"
        R"re((?i:^\s*(?:enable_language|add_languages|project|find_package|dependency)\s*\((?:[^)]*[\s'])?cuda(?:toolkit)?[\s')]))re");
    return cuda.is_in(statement.text);
}

}  // namespace cudaenv::project
