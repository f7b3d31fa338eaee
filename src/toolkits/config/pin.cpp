#include "toolkits/config/pin.hpp"

#include <fmt/format.h>

#include "core/base/encoding.hpp"
#include "core/compat/table.hpp"
#include "core/platform/trace.hpp"
#include "core/platform/user_files.hpp"

namespace cudaenv {
namespace {

/// A line that is neither blank nor all comment.
struct PinLine {
    std::size_t number;
    std::string_view content;  ///< without comment and padding; a view into the document

    [[nodiscard]] std::string key() const { return lower(trim(content.substr(0, content.find('=')))); }
    /// `>=12` has an equals sign too, but is a faulty spec.
    [[nodiscard]] bool is_setting() const {
        return contains(content, "=") && is_letter(content.front()) && is_made_of(key(), "_.-");
    }
    [[nodiscard]] std::string_view value() const {
        const auto text = trim(after(content, "="));
        const bool quoted =
            text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
        return quoted ? text.substr(1, text.size() - 2) : text;
    }
};

std::vector<PinLine> pin_lines(std::string_view text) {
    std::vector<PinLine> lines;
    std::size_t number = 0;
    for (const auto line : lines_of(text)) {
        ++number;
        const auto content = trim(line.substr(0, line.find('#')));
        if (!content.empty()) lines.push_back({number, content});
    }
    return lines;
}

/// Each word is looked up in tables, whenever a shim runs.
void limit_words(const std::vector<PinLine>& lines, const std::string& file) {
    constexpr std::size_t most_words = 500;
    std::size_t words = 0;
    for (const auto& line : lines) words += line.is_setting() ? list_items(line.content).size() : 0;
    if (words > most_words) {
        throw Error(fmt::format("{} has more than {} words in its settings", file, most_words),
                    {"keep the version, and only the keys that the project needs"});
    }
}

std::string unknown_item(const std::string& where, const std::string& item, std::string_view kind) {
    constexpr std::size_t longest_name = 40;
    return fmt::format("{}: the {} {} is unknown, and ignored", where, kind,
                       printable(item.substr(0, longest_name)));
}

void read_components(Pin& pin, std::string_view list, const std::string& where) {
    for (const auto& item : list_items(list)) {
        const auto* component = find_component(before(item, "="));
        if (lower(before(item, "=")) == "gcc") {
            pin.warnings.push_back(where +
                                   ": with= cannot name gcc; give it a line of its own, as in gcc=11");
        } else if (component == nullptr) {
            const auto meant = similar_components(item);
            pin.warnings.push_back(unknown_item(where, item, "component") +
                                   (meant.empty() ? "" : "; " + did_you_mean(meant)));
        } else if (contains(item, "=")) {
            throw Error(where + ": with= takes no versions",
                        {component->is_addon()
                             ? "move `" + component->name + "=` and its version to a line of their own"
                             : component->title + " always comes from the toolkit's release"});
        } else {
            add_once(pin.components, component);
        }
    }
}

void read_architectures(Pin& pin, std::string_view list, const std::string& where) {
    const auto parsed = parse_architectures(list);
    for (const auto& architecture : parsed.known) add_once(pin.architectures, architecture);
    for (const auto& item : parsed.unknown)
        pin.warnings.push_back(unknown_item(where, item, "GPU") + "; write its number, as in arch=8.6");
}

void apply_setting(Pin& pin, const PinLine& line, const std::string& where) {
    const auto key = line.key();
    const auto assign = [&](auto& field, const auto& value, std::string_view example) {
        if (!value)
            throw Error(fmt::format("{}: the value of {} is not valid", where, key),
                        {fmt::format("write {}", example)});
        if (field && field != value)
            throw Error(fmt::format("{}: {} is set twice", where, key), {"keep one of the lines"});
        field = value;
    };
    const auto version = Version::parse(line.value());
    if (key == "gcc") {
        assign(pin.gcc,
               version && version->size() == 1 ? std::optional(version->major_number()) : std::nullopt,
               "the major version, as in gcc=11");
    } else if (key == "with") {
        read_components(pin, line.value(), where);
    } else if (key == "arch") {
        read_architectures(pin, line.value(), where);
    } else if (key == "library_path") {
        assign(pin.library_path, parse_library_path(line.value()), "library_path=auto, always or never");
    } else if (const auto* library = find_component(key); library != nullptr && library->is_addon()) {
        const auto* earlier = find_addon(pin.addons, *library);
        auto wanted = earlier != nullptr ? std::optional(earlier->version) : std::nullopt;
        assign(
            wanted, version,
            fmt::format(
                "only numbers and dots after `{}=`; the newest version that starts with them is taken", key));
        add_once(pin.addons, WantedAddon{library, *wanted});
    } else {
        Strings keys{"with", "arch", "gcc"};
        append(keys, names_of(addon_libraries()));
        keys.emplace_back("library_path");
        pin.warnings.push_back(where + ": this key is unknown, and ignored; the keys are " +
                               format_list(keys));
    }
}

/// Refuses a line that is meant as a setting, but would be read as a version or a toolkit's name.
void refuse_malformed_setting(const PinLine& line, bool follows_spec, const std::string& where) {
    const auto text = lower(line.content);
    if (contains(text, "gcc") && text.find_first_of(" \t:") != std::string::npos) {
        throw Error(where + ": a key needs a line of its own, and an equals sign",
                    {"write the version, and under it gcc=11"});
    }
    if (!follows_spec) return;
    const auto word = text.substr(0, text.find_first_of(" \t:,<>~!"));
    if (word == "with" || word == "arch")
        throw Error(where + ": a key needs an equals sign", {"write " + word + "= and then the list"});
    if (const auto* component = find_component(word)) {
        const auto& name = component->name;
        throw Error(
            where + ": a component needs a key",
            {"write with=" + name + (component->is_addon() ? ", or " + name + "= and its version" : "")});
    }
}

/// In a folder such as /tmp anybody can leave a pin for others to walk under.
bool is_trusted(const FileInfo& pin, const fs::path& folder) {
    constexpr unsigned sticky_and_world_writable = 01002;
    if (pin.owner() != FileInfo::Owner::somebody_else) return true;
    return (info_of(reachable_name(folder)).value_or(FileInfo{}).mode & sticky_and_world_writable) !=
           sticky_and_world_writable;
}

std::optional<FileInfo> pin_info(const fs::path& file) {
    auto status = status_of(file, Links::keep);
    if (status.error) status = status_of(reachable_name(file), Links::keep);
    if (status.error && !is_permission_error(status.error)) throw FileError("read", file, status.error);
    if (status.error) trace("no pin in {}, which you may not search", file.parent_path().string());
    return status.info;
}

/// A cloned repository can hold a link from `.cuda-version` to any file of the user's.
void refuse_link_to_other_file(const fs::path& file, std::string_view bytes) {
    const auto info = pin_info(file);
    if (!info || info->kind != FileInfo::Kind::link) return;
    const auto text = Document::decode(std::string(bytes)).text;
    const auto is_version = [](const PinLine& line) {
        const auto spec = Spec::try_parse(line.content);
        return spec && spec->kind != Spec::Kind::name;
    };
    const auto lines = pin_lines(text);
    const auto is_foreign = [&](const PinLine& line) {
        return !line.is_setting() && !Spec::try_parse(line.content);
    };
    const auto name = link_target_of(reachable_name(file)).filename().string();
    // .python-version and its kin hold a version too.
    const bool is_pin = contains(name, "cuda") || (!ends_with(name, "-version") && any_of(lines, is_version));
    if (!is_pin || any_of(lines, is_foreign)) {
        throw Error(file.string() + " is a link to a file that is not a pin",
                    {"delete the link, and pin again"});
    }
}

void edit_pin(const fs::path& file, const std::function<std::string(std::string_view)>& edit) {
    if (const auto info = pin_info(file); info && !is_trusted(*info, file.parent_path())) {
        throw Error(file.string() + " belongs to another user, and in this folder would not count",
                    {"pin in a folder of your own"});
    }
    const auto changed = [&]() -> OptionalString {
        const auto bytes = read_user_file(file, largest_pin).value_or("");
        refuse_link_to_other_file(file, bytes);
        const auto edited = edit(bytes);
        return edited != bytes ? OptionalString(edited) : std::nullopt;
    };
    // A pin that is right already needs no lock, which a read-only folder could not take.
    if (!changed()) return;
    const EditLock lock(file);
    if (const auto edited = changed()) write_user_file(file, *edited);
}

/// The text of `document` with `content` in place of the first of `lines`, and with the others as comments.
std::string replace_first(const Document& document, const std::vector<PinLine>& lines,
                          const std::string& content) {
    std::string text = document.text;
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        const auto offset = static_cast<std::size_t>(line->content.data() - document.text.data());
        if (&*line == &lines.front()) {
            text.replace(offset, line->content.size(), content);
        } else {
            text.insert(offset, "# ");
        }
    }
    return text;
}

}  // namespace

WantedAddons Pin::all_addons() const {
    auto all = addons;
    for (const auto* component : components) {
        if (component->is_addon() && find_addon(all, *component) == nullptr) all.push_back({component, {}});
    }
    return all;
}

std::optional<LibraryPath> parse_library_path(std::string_view text) {
    const auto word = lower(text);
    if (word == "auto") return LibraryPath::automatic;
    if (word == "always") return LibraryPath::always;
    return word == "never" ? std::optional(LibraryPath::never) : std::nullopt;
}

Pin parse_pin(std::string_view bytes, const std::string& file) {
    const auto document = Document::decode(std::string(bytes));
    Pin pin;
    bool has_spec = false;
    const auto lines = pin_lines(document.text);
    limit_words(lines, file);
    for (const auto& line : lines) {
        const auto where = fmt::format("{}:{}", file, line.number);
        if (line.is_setting()) {
            apply_setting(pin, line, where);
            continue;
        }
        refuse_malformed_setting(line, has_spec, where);
        pin.spec = Spec::parse(line.content, where);
        if (std::exchange(has_spec, true)) {
            throw Error(where + ": this is a second version", {"keep one: an environment has one toolkit"});
        }
    }
    if (!has_spec) throw Error(file + " names no version", {"write one on a line of its own, such as 12.4"});
    return pin;
}

std::string with_spec(std::string_view bytes, const Spec& spec) {
    auto document = Document::decode(std::string(bytes));
    auto lines = pin_lines(document.text);
    const bool has_settings = !lines.empty();
    remove_where(lines, [](const PinLine& line) { return line.is_setting(); });
    document.text = replace_first(document, lines, spec.str());
    if (lines.empty() && has_settings) document.text.insert(0, spec.str().append(document.newline()));
    if (!has_settings) document.append_line(spec.str());
    return document.encode();
}

std::string with_key(std::string_view bytes, const std::string& key, const std::string& value) {
    auto document = Document::decode(std::string(bytes));
    auto lines = pin_lines(document.text);
    remove_where(lines, [&](const PinLine& line) { return !line.is_setting() || line.key() != key; });
    document.text = replace_first(document, lines, key + "=" + value);
    if (lines.empty()) document.append_line(key + "=" + value);
    return document.encode();
}

std::optional<Pin> read_pin(const fs::path& file) {
    const auto bytes = read_user_file(file, largest_pin);
    return bytes ? std::optional(parse_pin(*bytes, file.string())) : std::nullopt;
}

void write_pin(const fs::path& file, const Spec& spec) {
    edit_pin(file, [&](std::string_view bytes) { return with_spec(bytes, spec); });
}

void set_pin_key(const fs::path& file, const std::string& key, const std::string& value) {
    edit_pin(file, [&](std::string_view bytes) {
        auto edited = with_key(bytes, key, value);
        parse_pin(edited, file.string());  // throws before a broken pin is written
        return edited;
    });
}

bool has_pin(const fs::path& folder) {
    const auto file = folder / pin_file_name;
    const auto info = pin_info(file);
    if (!info || is_trusted(*info, folder)) return info.has_value();
    trace("skipped {}: another user owns it, in a folder that all can write to", file.string());
    return false;
}

}  // namespace cudaenv
