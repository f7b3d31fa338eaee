#pragma once

#include <memory>

#include "core/base/text.hpp"
#include "core/base/version.hpp"

namespace cudaenv {

/// One row of a table under `data/`: tab-separated, with `#` comments, a header, and `-` for unknown.
class TableRow {
public:
    /// The rows point into `table`. With a `key`, they are only those whose first cell it is.
    static std::vector<TableRow> parse(std::string_view table, std::optional<std::string_view> key = {});

    [[nodiscard]] std::string text(std::string_view column) const { return std::string(cell(column)); }
    [[nodiscard]] std::optional<Version> version(std::string_view column) const {
        return Version::parse(cell(column));
    }
    [[nodiscard]] int number(std::string_view column) const {
        return version(column).value_or(Version{}).major_number();
    }
    /// A cell of items with commas between them.
    [[nodiscard]] Strings list(std::string_view column) const { return split(cell(column), ','); }
    [[nodiscard]] std::vector<Version> versions(std::string_view column) const;

private:
    using Cells = std::vector<std::string_view>;

    [[nodiscard]] std::string_view cell(std::string_view column) const;

    std::shared_ptr<const Cells> header_;
    Cells cells_;
};

/// The items of a list that a person wrote, with commas, semicolons or spaces between them.
Strings list_items(std::string_view text);

}  // namespace cudaenv
