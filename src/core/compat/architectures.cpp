#include "core/compat/architectures.hpp"

#include <fmt/format.h>

#include <functional>

#include "core/compat/table.hpp"
#include "embedded/tables.hpp"

namespace cudaenv {
namespace {

/// "4090" for GeForce-RTX-4090 and rtx4090ti, and "80" for sm_80.
std::string bare_gpu_name(std::string_view text) {
    auto name = replace_all(replace_all(lower(text), "-", ""), "_", "");
    for (const std::string_view word :
         {"nvidia", "geforce", "tesla", "jetson", "rtx", "gtx", "sm", "compute"}) {
        if (starts_with(name, word)) name.erase(0, word.size());
    }
    for (const std::string_view word : {"super", "ti"}) {
        if (ends_with(name, word)) name.resize(name.size() - word.size());
    }
    return name;
}

std::string dotted(int sm) {
    return fmt::format("{}.{}", sm / 10, sm % 10);
}

template <typename Format>
std::string join_architectures(const Architectures& architectures, std::string_view separator,
                               Format format) {
    Strings items;
    for (const auto& architecture : architectures) items.push_back(std::invoke(format, architecture));
    return join(items, separator);
}

}  // namespace

std::string Architecture::str() const {
    return dotted(sm) + suffix + (ptx ? "+PTX" : "");
}

std::optional<Architecture> parse_architecture(std::string_view text) {
    static const auto rows = TableRow::parse(embedded::architectures_tsv);
    constexpr int first_with_suffixes = 90;
    const auto written =
        replace_all(replace_all(lower(text), "-real", ""), "-virtual", "+ptx");  // as in CMake
    const bool ptx = contains(written, "+");
    if (ptx && after(written, "+") != "ptx") return std::nullopt;
    const auto name = bare_gpu_name(before(written, "+"));
    const bool has_suffix = ends_with(name, "a") || ends_with(name, "f");
    const auto number = name.substr(0, name.size() - (has_suffix ? 1 : 0));
    for (const auto& row : rows) {
        const int sm = row.number("sm");
        if ((number == row.text("sm") || number == dotted(sm)) && (!has_suffix || sm >= first_with_suffixes))
            return Architecture{sm, ptx, name.substr(number.size())};
    }
    const auto* named =
        find_first(rows, [&](const TableRow& it) { return is_one_of(name, it.list("names")); });
    return named != nullptr ? std::optional(Architecture{named->number("sm"), ptx}) : std::nullopt;
}

ArchitectureList parse_architectures(std::string_view text) {
    ArchitectureList list;
    for (const auto& item : list_items(text)) {
        if (auto architecture = parse_architecture(item)) {
            add_once(list.known, std::move(*architecture));
        } else if (!bare_gpu_name(item).empty()) {  // "RTX 4090" is two items
            list.unknown.push_back(item);
        }
    }
    return list;
}

std::string pin_text(const Architectures& architectures) {
    return join_architectures(architectures, ", ", &Architecture::str);
}

std::string pytorch_text(const Architectures& architectures) {
    return join_architectures(architectures, ";", &Architecture::str);
}

std::string cmake_text(const Architectures& architectures) {
    return join_architectures(architectures, ";", [](const Architecture& it) {
        return fmt::format("{}{}{}", it.sm, it.suffix, it.ptx ? "" : "-real");
    });
}

std::optional<int> oldest_gpu(const Architectures& architectures) {
    std::optional<int> oldest;
    for (const auto& it : architectures) oldest = std::min(it.sm, oldest.value_or(it.sm));
    return oldest;
}

}  // namespace cudaenv
