#include "diagnosis/project/toml_readers.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/base/encoding.hpp"
#include "core/platform/trace.hpp"
#include "diagnosis/project/packages.hpp"
#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {
namespace {

using TomlView = toml::node_view<const toml::node>;

/// An empty table, and a note, if it is malformed.
toml::table parse_toml(Tree& tree, const std::string& file) {
    // toml++ limits nested values, but a long dotted key would overflow its stack.
    static const Pattern deep_key(
        R"re((?m)(?:^|[{,])[ \t\[]*(?:(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*\.[ \t]*){16})re");
    auto text = tree.read(file);
    // TOML refuses a comment in a legacy code page, and nothing that is read here needs more than ASCII.
    if (!is_utf8(text))
        std::replace_if(
            text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) > 127; }, '?');
    if (const auto key = deep_key.first_in(text)) {
        tree.note(Note::Kind::limit, {file, 1 + lines_before(text, key->front())},
                  "a key has over 16 parts, so the file was not read");
        return {};
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        trace_survived(error);
        tree.note(Note::Kind::malformed, {file, static_cast<int>(error.source().begin.line)},
                  "it is not valid TOML: " + lower(error.description()));
        return {};
    }
}

int toml_line(TomlView node) {
    return node ? static_cast<int>(node.node()->source().begin.line) : 0;
}

std::string toml_text(TomlView node) {
    return node.value_or(std::string());
}

/// The items of an array. Anything else is a list of itself.
std::vector<TomlView> toml_items(TomlView node) {
    if (!node.is_array()) return node ? std::vector{node} : std::vector<TomlView>();
    std::vector<TomlView> items;
    for (const auto& item : *node.as_array()) items.emplace_back(item);
    return items;
}

std::vector<std::pair<std::string, TomlView>> toml_members(TomlView node) {
    std::vector<std::pair<std::string, TomlView>> members;
    if (const auto* table = node.as_table()) {
        for (const auto& [key, value] : *table) members.emplace_back(key.str(), value);
    }
    return members;
}

/// A dependency is its version, or a table that has one.
std::string version_in(TomlView dependency) {
    return toml_text(dependency.is_table() ? dependency["version"] : dependency);
}

std::string pip_requirement(const std::string& name, const std::string& version) {
    return name + (!version.empty() && is_digit(version.front()) ? "==" : "") + version;
}

void add_named_index(PackageGroup& group, TomlView indexes, const std::string& name) {
    for (const auto index : toml_items(indexes)) {
        if (!name.empty() && toml_text(index["name"]) == name)
            group.add_source(toml_text(index["url"]), toml_line(index["url"]));
    }
}

void add_uv_sources(PackageGroup& group, TomlView uv) {
    for (const auto source : toml_items(uv["sources"]["torch"])) {
        if (source["extra"] || source["group"] || is_excluded_by_marker(toml_text(source["marker"])))
            continue;
        add_named_index(group, uv["index"], toml_text(source["index"]));
        group.add_source(toml_text(source["url"]), toml_line(source));
    }
    for (const auto index : toml_items(uv["index"])) {
        if (!index["explicit"].value_or(false))
            group.add_source(toml_text(index["url"]), toml_line(index["url"]));
    }
    for (const auto url : toml_items(uv["extra-index-url"])) group.add_source(toml_text(url), toml_line(url));
}

void add_poetry_packages(PackageGroup& group, TomlView poetry) {
    for (const auto& [name, choices] : toml_members(poetry["dependencies"])) {
        for (const auto it : toml_items(choices)) {
            if (it["optional"].value_or(false) || toml_text(it["platform"]) == "darwin" ||
                is_excluded_by_marker(toml_text(it["markers"])))
                continue;
            group.add_pip(pip_requirement(name, version_in(it)), toml_line(it));
            group.add_source(toml_text(it["url"]), toml_line(it));
            add_named_index(group, poetry["source"], toml_text(it["source"]));
        }
    }
}

void add_pixi_packages(PackageGroup& group, TomlView pixi) {
    for (const auto* section : {"workspace", "project"}) {
        for (const auto channel : toml_items(pixi[section]["channels"]))
            group.add_source(toml_text(channel), toml_line(channel));
    }
    for (const auto url : toml_items(pixi["pypi-options"]["extra-index-urls"]))
        group.add_source(toml_text(url), toml_line(url));
    for (const auto target : {pixi, pixi["target"]["linux-64"]}) {
        for (const auto& [name, it] : toml_members(target["dependencies"])) {
            const auto build = toml_text(it["build"]);
            group.add_conda(fmt::format("{} {}{}{}", name, version_in(it), build.empty() ? "" : "=", build),
                            toml_line(it));
            group.add_source(toml_text(it["channel"]), toml_line(it));
        }
        for (const auto& [name, it] : toml_members(target["pypi-dependencies"])) {
            group.add_pip(pip_requirement(name, version_in(it)), toml_line(it));
            group.add_source(toml_text(it["index"]), toml_line(it));
        }
    }
}

/// Both locks list `[[package]]`, once for each build of it that some machine would get.
void read_locked_packages(const DeclaredFile& file, const toml::table& lock) {
    std::vector<TomlView> packages = toml_items(lock["package"]);
    remove_where(packages, [](TomlView it) { return it["optional"].value_or(false); });
    const bool has_tagged_torch = any_of(packages, [](TomlView it) {
        return toml_text(it["name"]) == "torch" && contains(toml_text(it["version"]), "+cu");
    });
    PackageGroup group(file);
    for (const auto package : packages) {
        const auto name = toml_text(package["name"]);
        const auto version = toml_text(package["version"]);
        // The plain one beside it is for macOS.
        if (has_tagged_torch && starts_with(name, "torch") && !contains(version, "+cu")) continue;
        group.add_pip(name + "==" + version, toml_line(package["version"]));
    }
    group.finish();
}

}  // namespace

void read_pyproject(const DeclaredFile& file) {
    const auto table = parse_toml(file.tree(), file.path());
    const auto python = table["project"]["requires-python"];
    file.add_python(toml_text(python), toml_line(python));
    PackageGroup group(file);
    for (const auto it : toml_items(table["project"]["dependencies"]))
        group.add_pip(toml_text(it), toml_line(it));
    add_uv_sources(group, table["tool"]["uv"]);
    add_poetry_packages(group, table["tool"]["poetry"]);
    add_pixi_packages(group, table["tool"]["pixi"]);
    group.finish();
    if (table["tool"]["pixi"]) file.add_environment(EnvironmentFile::Tool::pixi);
}

void read_pixi_manifest(const DeclaredFile& file) {
    const auto table = parse_toml(file.tree(), file.path());
    PackageGroup group(file);
    add_pixi_packages(group, TomlView(&table));
    group.finish();
    if (!table.empty()) file.add_environment(EnvironmentFile::Tool::pixi);
}

void read_uv_lock(const DeclaredFile& file) {
    const auto table = parse_toml(file.tree(), file.path());
    file.add_python(toml_text(table["requires-python"]), toml_line(table["requires-python"]));
    read_locked_packages(file, table);
    if (!table.empty()) file.add_environment(EnvironmentFile::Tool::uv);
}

void read_poetry_lock(const DeclaredFile& file) {
    const auto table = parse_toml(file.tree(), file.path());
    read_locked_packages(file, table);
    if (!table.empty()) file.add_environment(EnvironmentFile::Tool::poetry);
}

BuildSystem read_build_system(Tree& tree, const std::string& file) {
    const auto table = parse_toml(tree, file);
    const auto section = table["build-system"];
    BuildSystem system{{}, toml_text(section["build-backend"]), toml_line(section)};
    for (const auto it : toml_items(section["requires"])) {
        if (it.is_string()) system.requirements.push_back(toml_text(it));
    }
    return system;
}

}  // namespace cudaenv::project
