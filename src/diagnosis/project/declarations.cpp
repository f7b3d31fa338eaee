#include <tuple>

#include "diagnosis/project/declared_file.hpp"
#include "diagnosis/project/pattern.hpp"

namespace cudaenv::project {
namespace {

struct Format {
    Pattern path;
    Rank rank = Rank::package_list;
    Placement deepest = Placement::root;
    void (*read)(const DeclaredFile&) = nullptr;
};

const Format* format_of(std::string_view path) {
    const auto named = [](const std::string& name) { return Pattern("(?i)(?:.*/)?(?:" + name + ")"); };
    static const Format formats[] = {
        {named(R"(uv\.lock)"), Rank::package_list, Placement::subfolder, read_uv_lock},
        {named(R"(poetry\.lock)"), Rank::package_list, Placement::subfolder, read_poetry_lock},
        {named(R"(pixi\.lock)"), Rank::package_list, Placement::subfolder, read_pixi_lock},
        {named(R"(pixi\.toml)"), Rank::package_list, Placement::subfolder, read_pixi_manifest},
        {named(R"(pyproject\.toml)"), Rank::package_list, Placement::subfolder, read_pyproject},
        {named(R"(Pipfile\.lock)"), Rank::package_list, Placement::subfolder, read_pipfile_lock},
        {named(R"(\.?devcontainer\.json)"), Rank::container, Placement::setup_folder, read_dev_container},
        {named(R"(\.python-version)"), Rank::package_list, Placement::root, read_python_version},
        {named(R"([^/]*requirements?[^/]*\.txt|requirements/[^/]*\.txt)"), Rank::package_list,
         Placement::subfolder, read_requirements},
        {named(R"(environment[^/]*\.ya?ml)"), Rank::package_list, Placement::subfolder,
         read_conda_environment},
        {named(R"(cog\.ya?ml)"), Rank::container, Placement::root, read_cog},
        {named(R"([^/]*\.ya?ml)"), Rank::package_list, Placement::setup_folder, read_if_conda_environment},
        {named(R"((?:[^/]*[._-])?(?:docker|container)file(?:[._-][^/]*)?)"), Rank::container,
         Placement::setup_folder, read_dockerfile},
        {named(R"((?:readme|install|installation)(?:[._-][\w-]*)?\.(?:md|rst|txt|sh)|readme|install)"),
         Rank::instructions, Placement::root, read_instructions},
    };
    return find_first(formats, [&](const Format& it) { return it.path.is_all_of(path); });
}

Placement placement_of(std::string_view path) {
    static const Pattern setup_folder(
        R"((?i)(?:docker(?:s|files?)?|containers?|\.devcontainer|envs?|environments?|conda(?:[-_]envs?)?|requirements|install|setup)(?:/.*)?)");
    const auto folder = folder_of(path);
    if (folder.empty()) return Placement::root;
    return setup_folder.is_all_of(folder) ? Placement::setup_folder : Placement::subfolder;
}

/// Whether its name says that it is for something else than running the project with CUDA.
bool is_for_another_purpose(std::string_view path) {
    static const Pattern purpose(
        R"((?i)(?:^|[/._-])(?:docs?|tests?|lint|ci|optional|extras?|cpu|cpuonly|rocm[\d.]*|amd|hip|xpu|npu|tpu|hpu|intel|ascend|mps|)"
        R"(mac|macos|osx|apple|arm|arm64|aarch64|jetson|l4t|colab|dockerignore)(?:$|[/._-]))");
    return purpose.is_in(path);
}

/// The pages on installing that the README sends its reader to. They speak for it, wherever they lie.
Strings pages_linked_from_readme(Tree& tree) {
    static const Pattern readme(R"((?i)readme\.md)");
    static const Pattern link(R"(\]\((?:\./)?([\w./-]+/(?i:install\w*\.(?:md|rst)))[)#])");
    Strings pages;
    for (const auto& path : tree.files()) {
        if (!readme.is_all_of(path)) continue;
        const auto text = tree.read(path);
        for (const auto& match : link.all_in(text)) {
            if (tree.has(match[1]) && !is_vendored(match[1])) add_once(pages, std::string(match[1]));
        }
    }
    return pages;
}

auto strength_of(const Origin& origin) {
    // A subfolder's packages may be those of one tool, so they come after what the README says.
    const auto rank = origin.placement == Placement::subfolder ? Rank::instructions : origin.rank;
    return std::tuple(rank, origin.placement, depth_of(folder_of(origin.where.file)));
}

template <typename Item, typename Key>
void sort_by_origin(std::vector<Item>& items, Key then_by) {
    std::stable_sort(items.begin(), items.end(), [&](const Item& a, const Item& b) {
        return std::pair(strength_of(a.origin), then_by(a)) < std::pair(strength_of(b.origin), then_by(b));
    });
}

}  // namespace

bool CudaEvidence::allows(const Version& cuda) const {
    return basis == Basis::lower_bound ? cuda >= versions.front() : is_one_of(cuda.series(), versions);
}

Declarations read_declarations(Tree& tree, const Strings& submodules) {
    constexpr int deepest_declaration = 2;
    Declarations found;
    for (const auto& path : tree.files()) {
        if (depth_of(folder_of(path)) > deepest_declaration) continue;
        const auto* format = format_of(path);
        if (format == nullptr || is_aside(path) || is_vendored(path) || is_for_another_purpose(path))
            continue;
        const auto placement = placement_of(path);
        if (placement > format->deepest ||
            any_of(submodules, [&](const std::string& it) { return is_under(path, it); }))
            continue;
        format->read(DeclaredFile(tree, found, {{path}, format->rank, placement}));
    }
    for (const auto& page : pages_linked_from_readme(tree))
        read_instructions(DeclaredFile(tree, found, {{page}, Rank::instructions, Placement::setup_folder}));
    return found;
}

void sort_strongest_first(Declarations& declarations) {
    sort_by_origin(declarations.cuda, [](const CudaEvidence& it) { return it.basis; });
    sort_by_origin(declarations.frameworks,
                   [](const FrameworkRequirement& it) { return std::pair(it.framework, !it.cuda); });
    sort_by_origin(declarations.pythons, [](const PythonRequirement& it) { return !it.version.pinned(); });
    // conda's file comes first wherever it lies: it is the one that also brings Python.
    std::stable_sort(declarations.environments.begin(), declarations.environments.end(),
                     [](const auto& a, const auto& b) {
                         const auto key = [](const EnvironmentFile& it) {
                             return std::tuple(it.origin.placement == Placement::subfolder, it.tool,
                                               it.origin.placement, it.origin.where.file.size());
                         };
                         return key(a) < key(b);
                     });
}

const FrameworkRequirement* main_framework(const Declarations& declarations) {
    const auto& all = declarations.frameworks;
    if (all.empty()) return nullptr;
    const auto key = [](const FrameworkRequirement& it) {
        return std::pair(it.origin.placement == Placement::subfolder, it.framework);
    };
    const auto& strongest = *std::min_element(all.begin(), all.end(),
                                              [&](const auto& a, const auto& b) { return key(a) < key(b); });
    // A weaker line may be more exact, as long as it agrees.
    const auto* exact = find_first(all, [&](const FrameworkRequirement& it) {
        const auto pinned = it.version.pinned();
        const bool has_other_cuda = it.cuda && strongest.cuda && it.cuda != strongest.cuda;
        return key(it) == key(strongest) && it.version.has_upper_bound() && !has_other_cuda &&
               (!pinned || strongest.version.allows(*pinned));
    });
    return exact != nullptr ? exact : &strongest;
}

const PythonRequirement* main_python(const Declarations& declarations) {
    const auto& all = declarations.pythons;
    const auto* pinned = find_first(all, [&](const PythonRequirement& it) {
        const auto version = it.version.pinned();
        return version && it.origin.placement != Placement::subfolder && all.front().version.allows(*version);
    });
    return pinned != nullptr || all.empty() ? pinned : &all.front();
}

}  // namespace cudaenv::project
