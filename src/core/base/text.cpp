#include "core/base/text.hpp"

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/compile.h>

#include <array>
#include <charconv>
#include <numeric>
#include <utility>

namespace cudaenv {
namespace {

// The no-break, zero-width, ideographic and byte-order spaces.
constexpr std::array<std::string_view, 4> wide_blanks = {"\xc2\xa0", "\xe2\x80\x8b", "\xe3\x80\x80",
                                                         "\xef\xbb\xbf"};

/// The size of the blank at one end of `text`, where `edge` is the byte at that end. Zero if there is none.
std::size_t blank_size(std::string_view text, char edge,
                       bool (*is_at_end)(std::string_view, std::string_view)) {
    constexpr char ctrl_z = '\x1a';
    if (is_ascii(edge)) return is_space(edge) || edge == ctrl_z ? 1 : 0;
    const auto* blank = find_first(wide_blanks, [&](std::string_view it) { return is_at_end(text, it); });
    return blank != nullptr ? blank->size() : 0;
}

/// Edits to turn `a` into `b`, where swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

bool is_made_of(std::string_view text, std::string_view extra) {
    return !any_of(text, [&](char c) { return !is_letter(c) && !is_digit(c) && !is_one_of(c, extra); });
}

std::string_view trim(std::string_view text) {
    while (const auto size = text.empty() ? 0 : blank_size(text, text.front(), starts_with))
        text.remove_prefix(size);
    while (const auto size = text.empty() ? 0 : blank_size(text, text.back(), ends_with))
        text.remove_suffix(size);
    return text;
}

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = lower(c);
    return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result(text);
    if (contains(text, from)) boost::algorithm::replace_all(result, from, to);
    return result;
}

std::vector<std::string_view> split_views(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    if (text.empty()) return pieces;
    pieces.resize(static_cast<std::size_t>(std::count(text.begin(), text.end(), separator)) + 1);
    for (auto& piece : pieces) piece = take_piece(text, separator);
    return pieces;
}

Strings split(std::string_view text, char separator) {
    const auto pieces = split_views(text, separator);
    return {pieces.begin(), pieces.end()};
}

std::string join(const Strings& pieces, std::string_view separator) {
    return boost::algorithm::join(pieces, separator);
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const auto end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
    return lines;
}

std::string_view after(std::string_view text, std::string_view marker) {
    const auto at = text.find(marker);
    return at == std::string_view::npos ? std::string_view() : text.substr(at + marker.size());
}

std::optional<std::uint64_t> parse_number(std::string_view text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::string format_list(const Strings& items, std::string_view conjunction) {
    if (items.size() < 2) return join(items, "");
    return fmt::format("{} {} {}", join({items.begin(), items.end() - 1}, ", "), conjunction, items.back());
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        result += byte < 0x20 || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
    }
    return result;
}

std::string did_you_mean(const Strings& words, const std::string& otherwise) {
    return words.empty() ? otherwise : "did you mean " + format_list(words, "or") + "?";
}

Strings similar_words(std::string_view word, const Strings& candidates) {
    constexpr std::size_t longest_word = 40;
    if (word.size() > longest_word) return {};
    std::size_t best = word.size() > 4 ? 2 : 1;
    Strings nearest;
    for (const auto& candidate : candidates) {
        const bool begins_it = word.size() > 2 && starts_with(candidate, word);
        const auto distance = begins_it ? 1 : edit_distance(lower(word), candidate);
        if (distance < best) nearest.clear();
        if (distance <= best) nearest.push_back(candidate);
        best = std::min(best, distance);
    }
    return nearest;
}

std::string fingerprint(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return fmt::format(FMT_COMPILE("{:012x}"), (hash ^ (hash >> 48U)) & 0xffffffffffffU);
}

std::string colorize(std::string_view text, Colour colour, TextStyle style) {
    if (style == TextStyle::plain) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

std::string tabulate(const std::vector<Strings>& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const auto& row : rows) {
        text += indent;
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += row[i];
            if (i + 1 < row.size()) text.append(widths[i] - row[i].size() + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

std::string wrap(std::string_view text, std::size_t width, std::string_view indent) {
    std::string wrapped;
    std::string line;
    for (const auto& word : split(text, ' ')) {
        if (!line.empty() && indent.size() + line.size() + 1 + word.size() > width) {
            wrapped.append(indent).append(std::exchange(line, {})) += '\n';
        }
        line += (line.empty() ? "" : " ") + word;
    }
    return wrapped.append(indent).append(line) + '\n';
}

std::string_view after_last(std::string_view text, std::string_view marker) {
    const auto at = text.rfind(marker);
    return at == std::string_view::npos ? std::string_view() : text.substr(at + marker.size());
}

}  // namespace cudaenv
