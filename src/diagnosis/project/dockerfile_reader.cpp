#include <map>

#include "core/compat/table.hpp"
#include "diagnosis/project/packages.hpp"
#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"
#include "embedded/tables.hpp"

namespace cudaenv::project {
namespace {

using DockerVariables = std::map<std::string, std::string, std::less<>>;
constexpr std::size_t longest_docker_value = 500;
constexpr std::size_t longest_docker_growth = 1000;

std::string expand_docker_variables(std::string_view text, const DockerVariables& variables) {
    static const Pattern reference(R"(\$(?:\{(\w+)(?::-([^}]*))?\}|(\w+)))");
    std::string expanded;
    std::size_t done = 0;
    for (const auto& match : reference.all_in(text)) {
        if (expanded.size() > text.size() + longest_docker_growth) break;
        const auto found = variables.find(match[1].empty() ? match[3] : match[1]);
        expanded.append(text.substr(done, offset_in(text, match[0]) - done));
        expanded.append(found != variables.end() ? found->second : match[2].empty() ? match[0] : match[2]);
        done = offset_in(text, match[0]) + match[0].size();
    }
    return expanded.append(text.substr(done));
}

void set_docker_variables(std::string_view arguments, DockerVariables& variables) {
    auto words = words_of(arguments);
    // The old form is `ENV NAME VALUE`.
    if (words.size() > 1 && !contains(words.front(), "="))
        words = {words[0] + "=" + std::string(after(arguments, " "))};
    for (const auto& word : words) {
        if (contains(word, "="))
            variables[std::string(before(word, "="))] = after(word, "=").substr(0, longest_docker_value);
    }
}

std::optional<Version> cuda_of_ngc_release(const Version& release) {
    static const auto rows = TableRow::parse(embedded::ngc_images_tsv);
    for (const auto& row : rows) {
        if (row.version("first") <= release && release <= row.version("last")) return row.version("cuda");
    }
    return std::nullopt;
}

}  // namespace

void read_base_image(const DeclaredFile& file, const std::string& image, int line) {
    static const Pattern ngc(R"(nvidia/(?:pytorch|tensorflow|tensorrt|tritonserver|mxnet|jax):(\d\d\.\d\d))");
    static const Pattern torch(R"(^(?:.*/)?pytorch/pytorch:(\d+\.\d+(?:\.\d+)?)-(cuda\d+\.\d))");
    static const Pattern tensorflow(R"(tensorflow/tensorflow:(\d+\.\d+(?:\.\d+)?)-.*gpu)");
    static const Pattern cuda(R"(cuda(?:gl)?[:_-]?(\d{1,2}\.\d))");
    PackageGroup group(file);
    std::optional<Version> version;
    if (const auto release = ngc.first_in(image)) {
        version = cuda_of_ngc_release(Version::parse((*release)[1]).value_or(Version{}));
    } else if (const auto tag = tensorflow.first_in(image)) {
        group.add_pip("tensorflow-gpu==" + std::string((*tag)[1]), line);
    } else if (const auto match = cuda.first_in(image)) {
        version = Version::parse((*match)[1]);
    }
    group.finish();
    if (!version) return;
    file.add_cuda(CudaEvidence::Basis::image, *version, line, "FROM " + image);
    if (contains(image, "nvidia/pytorch:")) file.add_framework({}, line);
    if (const auto tag = torch.first_in(image))
        file.add_framework({{}, FrameworkId::pytorch, Constraint::parse((*tag)[1]), version}, line);
}

void read_dockerfile(const DeclaredFile& file) {
    static const Pattern instruction(R"((?i)^(FROM|ARG|ENV|RUN)\s+(?:--\S+\s+)*)");
    DockerVariables variables;
    for (const auto& [text, line] : joined_lines(file.text())) {
        const auto match = instruction.first_in(text);
        if (!match) continue;
        const auto keyword = lower((*match)[1]);
        const auto arguments =
            expand_docker_variables(std::string_view(text).substr(match->front().size()), variables);
        if (keyword == "run") {
            read_install_commands(file, arguments, line);
        } else if (keyword != "from") {
            set_docker_variables(arguments, variables);
        } else if (const auto words = words_of(arguments); !words.empty()) {
            read_base_image(file, words.front(), line);
        }
    }
}

}  // namespace cudaenv::project
