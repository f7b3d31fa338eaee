#include "toolkits/config/config.hpp"

#include <fmt/format.h>

#include "toolkits/config/config_file.hpp"

namespace cudaenv {
namespace {

constexpr std::array<std::string_view, 6> config_keys = {"search_paths", "library_path", "mirror",
                                                         "from",         "default",      "toolkits"};

/// The text of a setting. A bare number will not do: TOML reads 12.10 as 12.1.
OptionalString text_setting(const ConfigFile& file, const std::string& key, const std::string& example) {
    const auto* node = file.table().get(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_string())
        file.reject(*node, key + " must be text in quotes", fmt::format("{} = \"{}\"", key, example));
    return node->value<std::string>();
}

void read_scalars(Config& config, const ConfigFile& file) {
    if (auto mirror = text_setting(file, "mirror", "https://mirror.example/compute"))
        config.mirror =
            contains(*mirror, "://") ? *mirror : file.folder_in(file.table().at("mirror")).string();
    if (const auto text = text_setting(file, "library_path", "auto")) {
        const auto mode = parse_library_path(*text);
        if (!mode)
            file.reject(file.table().at("library_path"), "the value of library_path is not valid",
                        R"("auto", "always" or "never")");
        config.library_path = *mode;
    }
    if (const auto text = text_setting(file, "from", "conda")) {
        const auto source = parse_install_source(*text);
        if (!source)
            file.reject(file.table().at("from"), "the value of `from` is not valid",
                        R"("conda" or "nvidia")");
        config.source = *source;
    }
    if (const auto text = text_setting(file, "default", "12.4")) {
        config.default_spec = Spec::parse(*text, file.where(file.table().at("default").source()));
        config.default_file = file.path();
    }
}

std::vector<NamedFolder> read_named_toolkits(const ConfigFile& file) {
    std::vector<NamedFolder> toolkits;
    if (file.toolkits() == nullptr) return toolkits;
    for (const auto& [key, node] : *file.toolkits()) {
        const std::string name(key.str());
        // Whatever follows `[toolkits]` belongs to it, which is easy to miss when appending a line.
        if (is_one_of(name, config_keys))
            file.reject(node, name + " is a setting, not a toolkit", "a line above [toolkits]");
        if (!is_valid_toolkit_name(name)) {
            file.reject(node, "a toolkit name must start with a letter and must not look like a version",
                        R"(lab = "/opt/cuda-12.4")");
        }
        if (node.is_table())
            file.reject(node, "a name with a dot needs quotes", R"("lab-12.4" = "/opt/cuda-12.4")");
        toolkits.push_back({name, file.folder_in(node)});
    }
    return toolkits;
}

/// Lays `file` over what `config` holds.
void overlay(Config& config, const ConfigFile& file) {
    if (file.table().empty()) return;
    read_scalars(config, file);

    Paths folders;
    if (file.search_paths() != nullptr) {
        for (const auto& node : *file.search_paths()) folders.push_back(file.folder_in(node));
    }
    config.search_paths.insert(config.search_paths.begin(), folders.begin(), folders.end());

    auto toolkits = read_named_toolkits(file);
    for (const auto& older : config.toolkits) {
        if (!any_of(toolkits, [&](const auto& it) { return it.name == older.name; }))
            toolkits.push_back(older);
    }
    config.toolkits = std::move(toolkits);

    for (const auto& [key, node] : file.table()) {
        if (is_one_of(key.str(), config_keys)) continue;
        const auto meant = similar_words(key.str(), {config_keys.begin(), config_keys.end()});
        config.warnings.push_back(fmt::format("{}: the key {} is unknown, and ignored{}",
                                              file.where(node.source()), key.str(),
                                              meant.empty() ? "" : "; " + did_you_mean(meant)));
    }
}

}  // namespace

bool is_valid_toolkit_name(const std::string& name) {
    const auto spec = Spec::try_parse(name);
    return spec && spec->kind == Spec::Kind::name && spec->name == name && !is_one_of(name, config_keys);
}

fs::path user_config_file(const Host& host) {
    return host.in_root("config.toml");
}

Config load_config(const Host& host) {
    Config config;
    overlay(config, ConfigFile(host, host.site_folder() / "config.toml"));
    if (host.has_own_settings()) overlay(config, ConfigFile(host, user_config_file(host)));
    return config;
}

}  // namespace cudaenv
