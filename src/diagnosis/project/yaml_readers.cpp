#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include "core/platform/trace.hpp"
#include "diagnosis/project/packages.hpp"
#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"

// yaml-cpp shares an alias's node and never expands it. These readers go to a fixed depth, and take a bounded
// number of items, so aliases cannot multiply their work.
namespace cudaenv::project {
namespace {

constexpr std::size_t largest_yaml_kilobytes = 1024;
constexpr std::size_t most_yaml_items = 5000;
constexpr std::size_t longest_yaml_item = 2000;

class YamlFile {
public:
    YamlFile(DeclaredFile file, const std::string& text) : file_(std::move(file)) {
        if (text.size() > largest_yaml_kilobytes << 10U) {
            file_.note(Note::Kind::limit, 0,
                       fmt::format("it is over {} KB of YAML, and was not read", largest_yaml_kilobytes));
            return;
        }
        // YAML forbids this, but yaml-cpp would only misread it.
        static const Pattern tab(R"((?m)^\t+[\w-])");
        if (const auto match = tab.first_in(text)) {
            file_.note(Note::Kind::malformed, 1 + lines_before(text, match->front()),
                       "YAML must be indented with spaces, not tabs");
            return;
        }
        try {
            root_ = YAML::Load(text);
            if (!root_.IsMap() && !root_.IsNull())
                file_.note(Note::Kind::malformed, 0, "it does not hold keys with values");
        } catch (const YAML::DeepRecursion& error) {
            trace_survived(error);
            file_.note(Note::Kind::limit, 0, "it is nested too deeply, and was not read");
        } catch (const YAML::Exception& error) {
            trace_survived(error);
            file_.note(Note::Kind::malformed, std::max(error.mark.line + 1, 0),
                       "it is not valid YAML: " + error.msg);
        }
    }

    [[nodiscard]] const YAML::Node& root() const { return root_; }

    /// The items of a list, as far as the file's allowance goes.
    std::vector<YAML::Node> items(const YAML::Node& list) {
        std::vector<YAML::Node> found;
        if (!list.IsSequence()) return found;
        for (const auto& item : list) {
            if (++items_taken_ > most_yaml_items) {
                file_.note(Note::Kind::limit, 0,
                           fmt::format("only its first {} items were read", most_yaml_items));
                break;
            }
            found.emplace_back(item);
        }
        return found;
    }

private:
    DeclaredFile file_;
    YAML::Node root_;
    std::size_t items_taken_ = 0;
};

/// A null node if there is none. A search goes through all keys, so a huge map counts as empty.
YAML::Node yaml_member(const YAML::Node& map, const char* key) {
    constexpr std::size_t most_keys = 100;
    return map.IsMap() && map.size() <= most_keys && map[key] ? map[key] : YAML::Node();
}

std::string yaml_text(const YAML::Node& node) {
    return node.IsScalar() ? node.Scalar().substr(0, longest_yaml_item) : "";
}

int yaml_line(const YAML::Node& node) {
    return node.Mark().line + 1;
}

void read_conda_text(const DeclaredFile& file, const std::string& text) {
    YamlFile yaml(file, text);
    const auto dependencies = yaml_member(yaml.root(), "dependencies");
    if (!dependencies.IsSequence()) return;
    PackageGroup group(file);
    for (const auto& channel : yaml.items(yaml_member(yaml.root(), "channels")))
        group.add_source(yaml_text(channel), yaml_line(channel));
    for (const auto& item : yaml.items(dependencies)) {
        group.add_conda(yaml_text(item), yaml_line(item));
        for (const auto& requirement : yaml.items(yaml_member(item, "pip"))) {
            const auto line = yaml_text(requirement);
            // People write `torch==2.0.1 --index-url URL` on one line.
            group.add_pip(before(line, " -"), yaml_line(requirement));
            if (contains(line, " -")) group.add_source(after(line, " -"), yaml_line(requirement));
        }
    }
    group.finish();
    file.add_environment(EnvironmentFile::Tool::conda, yaml_text(yaml_member(yaml.root(), "name")));
}

}  // namespace

void read_conda_environment(const DeclaredFile& file) {
    read_conda_text(file, file.text());
}

void read_if_conda_environment(const DeclaredFile& file) {
    static const Pattern dependencies(R"((?m)^dependencies:)");
    static const Pattern conda_word(R"((?m)^channels:|^\s*-\s*(?:python|pip)\b)");
    const auto text = file.text();
    if (dependencies.is_in(text) && conda_word.is_in(text)) read_conda_text(file, text);
}

void read_pixi_lock(const DeclaredFile& file) {
    static const Pattern conda_file(R"(/([\w.-]+)-(\d[\w.]*)-(\w[\w.]*)\.(?:conda|tar\.bz2)$)");
    // What follows the environments describes each package at length, and is not needed.
    YamlFile yaml(file, std::string(before(file.text(), "\npackages:")));
    const auto platforms =
        yaml_member(yaml_member(yaml_member(yaml.root(), "environments"), "default"), "packages");
    const auto on_linux = yaml_member(platforms, "linux-64");
    PackageGroup group(file);
    for (const auto& item : yaml.items(on_linux.IsSequence() ? on_linux : yaml_member(platforms, "win-64"))) {
        const auto url = yaml_text(yaml_member(item, "conda"));
        if (const auto match = conda_file.first_in(url))
            group.add_conda(fmt::format("{}={}={}", (*match)[1], (*match)[2], (*match)[3]), yaml_line(item));
        group.add_source(yaml_text(yaml_member(item, "pypi")), yaml_line(item));
    }
    group.finish();
}

void read_cog(const DeclaredFile& file) {
    YamlFile yaml(file, file.text());
    const auto build = yaml_member(yaml.root(), "build");
    const auto cuda = yaml_member(build, "cuda");
    const auto python = yaml_member(build, "python_version");
    file.add_python(yaml_text(python), yaml_line(python));
    PackageGroup group(file);
    // Cog installs the build of PyTorch that fits its `cuda` key.
    if (const auto version = Version::leading(yaml_text(cuda)))
        group.choose_wheels(version->series(), "cuda: " + yaml_text(cuda), yaml_line(cuda));
    for (const auto& item : yaml.items(yaml_member(build, "python_packages")))
        group.add_pip(yaml_text(item), yaml_line(item));
    group.finish();
    for (const auto& item : yaml.items(yaml_member(build, "run")))
        read_install_commands(file, yaml_text(item), yaml_line(item));
}

}  // namespace cudaenv::project
