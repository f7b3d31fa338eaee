#include "diagnosis/project/outline.hpp"

#include "core/compat/table.hpp"
#include "diagnosis/project/words.hpp"
#include "embedded/tables.hpp"

namespace cudaenv::project {
namespace {

void blank_c_comments(std::string& text) {
    for (auto i = text.find('/'); i != std::string::npos && i + 1 < text.size(); i = text.find('/', i + 1)) {
        const bool is_block = text[i + 1] == '*' && (i == 0 || !is_letter(text[i - 1]));
        if (!is_block && text[i + 1] != '/') continue;
        const auto stop = std::min(is_block ? text.find("*/", i + 2) : text.find('\n', i), text.size());
        for (const auto end = std::min(stop + (is_block ? 2 : 0), text.size()); i < end; ++i) {
            if (text[i] != '\n') text[i] = ' ';
        }
        --i;
    }
}

std::optional<OutlineItem> directive_in(std::string_view text, int line) {
    using Kind = OutlineItem::Kind;
    const auto word_at = [](std::string_view it) {
        const auto end = std::find_if(it.begin(), it.end(),
                                      [](char c) { return !is_letter(c) && !is_digit(c) && c != '_'; });
        return std::string(it.begin(), end);
    };
    text = trim(text);
    const auto keyword = word_at(text);
    const auto rest = trim(text.substr(keyword.size()));
    if (keyword == "if" || keyword == "ifdef") return OutlineItem{Kind::open, line, std::string(rest)};
    if (keyword == "ifndef") return OutlineItem{Kind::open, line, "!" + word_at(rest)};
    if (keyword == "elif") return OutlineItem{Kind::else_if, line, std::string(rest)};
    if (keyword == "else") return OutlineItem{Kind::otherwise, line, {}};
    if (keyword == "endif") return OutlineItem{Kind::close, line, {}};
    if (keyword == "define") return OutlineItem{Kind::define, line, word_at(rest)};
    if (keyword != "include" || rest.size() < 3) return std::nullopt;
    return OutlineItem{rest.front() == '<' ? Kind::system_include : Kind::own_include, line,
                       std::string(before(before(rest.substr(1), ">"), "\""))};
}

/// One pass tells whether a file has any of the rare patterns.
const Pattern& any_rare_removal() {
    static const Pattern pattern = [] {
        Strings patterns;
        for (const auto& row : TableRow::parse(embedded::outdated_source_tsv)) {
            if (row.text("only_after").empty()) patterns.push_back("(?:" + row.text("pattern") + ")");
        }
        return Pattern(join(patterns, "|"));
    }();
    return pattern;
}

}  // namespace

const std::vector<RemovalRule>& removal_rules() {
    static const auto rules = [] {
        std::vector<RemovalRule> all;
        for (const auto& row : TableRow::parse(embedded::outdated_source_tsv)) {
            using Product = Removal::Product;
            const auto product = row.text("product");
            const auto only_after = row.text("only_after");
            all.push_back({{product == "cuda"  ? Product::cuda
                            : product == "gcc" ? Product::gcc
                                               : Product::pytorch,
                            row.version("since").value(), row.version("last").value(), row.version("again"),
                            row.text("what"), row.text("edit")},
                           Pattern(row.text("pattern")),
                           row.text("in") == "setup",
                           row.text("unless"),
                           only_after.empty() ? std::nullopt : std::optional(Pattern(only_after))});
        }
        return all;
    }();
    return rules;
}

Outline outline_of(std::string text) {
    blank_c_comments(text);
    Outline outline;
    int line = 0;
    for (const auto it : split_views(text, '\n')) {
        ++line;
        const auto start = it.find_first_not_of(" \t");
        if (start == std::string_view::npos || it[start] != '#') continue;
        if (auto item = directive_in(it.substr(start + 1), line)) outline.push_back(std::move(*item));
    }
    const bool has_rare = any_rare_removal().is_in(text);
    for (const auto& rule : removal_rules()) {
        if (rule.is_for_setup || (!has_rare && !rule.only_after)) continue;
        const auto match = rule.pattern.first_in(text);
        if (!match) continue;
        const int at = 1 + lines_before(text, match->front());
        const auto place = std::find_if(outline.begin(), outline.end(),
                                        [&](const OutlineItem& it) { return it.line >= at; });
        outline.insert(place, {OutlineItem::Kind::outdated, at, {}, &rule});
    }
    return outline;
}

}  // namespace cudaenv::project
