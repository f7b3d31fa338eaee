#include "core/compat/table.hpp"

namespace cudaenv {

std::vector<TableRow> TableRow::parse(std::string_view table, std::optional<std::string_view> key) {
    std::vector<TableRow> rows;
    std::shared_ptr<const Cells> header;
    while (!table.empty()) {
        const auto line = take_piece(table, '\n');
        if (line.empty() || line.front() == '#') continue;
        if (!header) {
            header = std::make_shared<const Cells>(split_views(line, '\t'));
            continue;
        }
        if (key && before(line, "\t") != key) continue;
        auto& row = rows.emplace_back();
        row.header_ = header;
        row.cells_ = split_views(line, '\t');
    }
    return rows;
}

std::string_view TableRow::cell(std::string_view column) const {
    const auto index = std::find(header_->begin(), header_->end(), column) - header_->begin();
    const auto text = cells_.at(static_cast<std::size_t>(index));
    return text == "-" ? "" : text;
}

std::vector<Version> TableRow::versions(std::string_view column) const {
    std::vector<Version> versions;
    for (const auto& item : list(column)) {
        // "3.8-3.11" is every minor between them.
        const auto first = Version::leading(item).value();
        const auto last = Version::parse(after(item, "-")).value_or(first);
        for (int minor_number = first.minor_number(); minor_number <= last.minor_number(); ++minor_number) {
            versions.push_back(first.size() == 1 ? first : Version{first.major_number(), minor_number});
        }
    }
    return versions;
}

Strings list_items(std::string_view text) {
    std::string spaced(text);
    // The last two are the commas of Chinese and Japanese keyboards.
    for (const auto* separator :
         {",", ";", "\t", "[", "]", "\"", "'", "\xc2\xa0", "\xef\xbc\x8c", "\xe3\x80\x81"})
        spaced = replace_all(spaced, separator, " ");
    Strings items;
    for (const auto item : split_views(spaced, ' ')) {
        if (!trim(item).empty()) items.emplace_back(trim(item));
    }
    return items;
}

}  // namespace cudaenv
