#pragma once

#include "diagnosis/project/pattern.hpp"

// The lines and words of a project's text.
namespace cudaenv::project {

/// How many lines of `text` end before its view `part`.
int lines_before(std::string_view text, std::string_view part);

/// Gives the lines of views into a text, which must come in order, in one pass.
class LineCounter {
public:
    LineCounter(std::string_view text, int first_line) : rest_(text), line_(first_line) {}

    int line_of(std::string_view part) {
        line_ += lines_before(rest_, part);
        rest_.remove_prefix(offset_in(rest_, part));
        return line_;
    }

private:
    std::string_view rest_;
    int line_;
};

/// The lines of `text` with their numbers, where one that ends in a backslash is joined to the next.
/// The break stays in the text, so that each word's own line can be counted.
std::vector<std::pair<std::string, int>> joined_lines(std::string_view text);

/// The pieces between white space, where quotes hold a piece together.
std::vector<std::string_view> quoted_words_of(std::string_view text);
std::string without_quotes(std::string_view word);
/// The same pieces, without their quotes.
Strings words_of(std::string_view text);

}  // namespace cudaenv::project
