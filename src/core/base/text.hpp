#pragma once

#include <boost/algorithm/cxx11/all_of.hpp>
#include <boost/algorithm/cxx11/any_of.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cudaenv {

using Strings = std::vector<std::string>;
/// Nothing is not the same as empty text.
using OptionalString = std::optional<std::string>;

using boost::algorithm::all_of;
using boost::algorithm::any_of;

// All of these know ASCII only, so that no locale changes a result.
constexpr bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool starts_with(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}
constexpr bool ends_with(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}
constexpr bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

template <typename Range, typename Item>
bool is_one_of(const Item& item, const Range& range) {
    return boost::algorithm::any_of_equal(range, item);
}

/// The first element that satisfies `predicate`, or null.
template <typename Range, typename Predicate>
auto find_first(Range& range, Predicate predicate) -> decltype(&*std::begin(range)) {
    const auto found = std::find_if(std::begin(range), std::end(range), predicate);
    return found == std::end(range) ? nullptr : &*found;
}

template <typename T>
void append(std::vector<T>& items, const std::vector<T>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

template <typename T>
void add_once(std::vector<T>& items, T item) {
    if (!is_one_of(item, items)) items.push_back(std::move(item));
}

template <typename T, typename Predicate>
void remove_where(std::vector<T>& items, Predicate predicate) {
    items.erase(std::remove_if(items.begin(), items.end(), predicate), items.end());
}

/// Whether `text` holds only letters, digits and the characters of `extra`.
bool is_made_of(std::string_view text, std::string_view extra);

/// Drops white space from both ends, with the invisible kinds that come from web pages and input methods.
std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Keeps empty pieces, so that `join` gives the text back. Empty text has no pieces.
Strings split(std::string_view text, char separator);
/// As `split`, but the pieces point into `text`.
std::vector<std::string_view> split_views(std::string_view text, char separator);
std::string join(const Strings& pieces, std::string_view separator);

/// The lines of `text` without their endings (LF, CRLF or CR), as views into it.
std::vector<std::string_view> lines_of(std::string_view text);

/// What comes before the first `marker` in `text`; all of it if there is none.
constexpr std::string_view before(std::string_view text, std::string_view marker) {
    return text.substr(0, text.find(marker));
}

/// Takes the first piece off `text`, with the separator that ends it.
constexpr std::string_view take_piece(std::string_view& text, char separator) {
    const auto piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    return piece;
}

/// What follows the first `marker` in `text`; empty if there is none.
std::string_view after(std::string_view text, std::string_view marker);

std::string_view after_last(std::string_view text, std::string_view marker);

/// A whole decimal number, and nothing else.
std::optional<std::uint64_t> parse_number(std::string_view text);

/// "a", "a and b", "a, b and c".
std::string format_list(const Strings& items, std::string_view conjunction = "and");

/// Escapes control characters, so that a file's name cannot drive the terminal.
std::string printable(std::string_view text);

/// The candidates that `word` could be a typing mistake for.
Strings similar_words(std::string_view word, const Strings& candidates);
/// "did you mean a or b?", or `otherwise` if there is nothing to suggest.
std::string did_you_mean(const Strings& words, const std::string& otherwise = "");

/// Twelve hex digits that stay the same across releases and machines. Names things; proves nothing.
std::string fingerprint(std::string_view text);

enum class Colour { bold = 1, red = 31, green = 32, yellow = 33, cyan = 36 };
enum class TextStyle { plain, coloured };
std::string colorize(std::string_view text, Colour colour, TextStyle style);

/// Rows in aligned columns, two spaces apart.
std::string tabulate(const std::vector<Strings>& rows, std::string_view indent = "");

/// `text` in lines of at most `width`, where its words allow.
std::string wrap(std::string_view text, std::size_t width, std::string_view indent = "");

}  // namespace cudaenv
