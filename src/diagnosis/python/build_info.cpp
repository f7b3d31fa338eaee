#include "diagnosis/python/build_info.hpp"

namespace cudaenv {
namespace {

constexpr std::size_t longest_value = 64;

std::string_view leading_digits(std::string_view text) {
    return text.substr(0, text.find_first_not_of("0123456789"));
}

/// The literal at the start of `text`.
std::string python_literal(std::string_view text) {
    text = trim(text).substr(0, longest_value);
    const bool quoted = !text.empty() && (text.front() == '\'' || text.front() == '"');
    if (quoted) text.remove_prefix(1);
    const auto literal = text.substr(0, text.find_first_of(quoted ? "'\"\r\n" : " ,)}#\r\n"));
    return is_made_of(literal, "._+-") ? std::string(literal) : "";
}

/// "12.5.1", "10.0.130", or Windows's "64_112".
std::optional<Version> cuda_in(const std::optional<std::string>& value) {
    if (!value) return std::nullopt;
    if (starts_with(*value, "64_")) return cuda_from_tag(value->substr(3));
    const auto version = Version::leading(*value);
    if (!version || version->major_number() == 0) return std::nullopt;
    return version->size() == 1 ? *version : version->series();
}

std::optional<int> cudnn_in(const std::optional<std::string>& value) {
    const auto text = value.value_or("");
    const auto version = Version::leading(starts_with(text, "64_") ? text.substr(3) : text);
    return version && version->major_number() > 0 ? std::optional(version->major_number()) : std::nullopt;
}

BuildInfo built_for(const std::optional<Version>& cuda, bool is_known, std::string version = "") {
    const auto otherwise = is_known ? BuildInfo::Kind::cpu : BuildInfo::Kind::unknown;
    return {cuda ? BuildInfo::Kind::cuda : otherwise, std::move(version), cuda};
}

const std::string* name_starting(const Strings& names, std::string_view prefix) {
    return find_first(names, [&](const std::string& name) { return starts_with(name, prefix); });
}

/// For names such as mxnet_cu101mkl and cupy_cuda12x.
BuildInfo tagged_build(const std::string& name, std::string_view prefix) {
    return built_for(cuda_from_tag(leading_digits(std::string_view(name).substr(prefix.size()))), false,
                     distribution_version(name));
}

}  // namespace

std::optional<std::string> python_value(std::string_view source, std::string_view name) {
    for (auto at = source.find(name); at != std::string_view::npos; at = source.find(name, at + 1)) {
        const char before = at == 0 ? '\n' : source[at - 1];
        auto rest = source.substr(at + name.size(), 2 * longest_value);
        rest = rest.substr(0, rest.find_first_of("\r\n"));
        if (before == '\n' || before == '\r') {
            // `name = value`, perhaps with a type between them.
            rest = trim(rest);
            if ((starts_with(rest, "=") || starts_with(rest, ":")) && contains(rest, "="))
                return python_literal(after(rest, "="));
        } else if ((before == '\'' || before == '"') && !rest.empty() && rest.front() == before) {
            // `('name', value)` or `'name': value`, but not an item of `__all__`.
            const bool in_pair = at >= 2 && source[at - 2] == '(' && starts_with(rest.substr(1), ",");
            if (in_pair || starts_with(rest.substr(1), ":")) return python_literal(rest.substr(2));
        }
    }
    return std::nullopt;
}

BuildInfo parse_torch_version(std::string_view source) {
    const auto cuda = python_value(source, "cuda");
    auto build = built_for(cuda_in(cuda), cuda == "None", python_value(source, "__version__").value_or(""));
    if (!build.cuda && Version::leading(python_value(source, "hip").value_or("")))
        build.kind = BuildInfo::Kind::rocm;
    return build;
}

BuildInfo parse_tensorflow_build(std::string_view source) {
    const auto value_of = [&](const std::string& name) {
        const auto value = python_value(source, name);
        return value ? value : python_value(source, name + "_number");
    };
    const bool without_cuda = python_value(source, "is_cuda_build") == "False";
    auto build = built_for(without_cuda ? std::nullopt : cuda_in(value_of("cuda_version")), without_cuda);
    if (build.cuda) build.cudnn = cudnn_in(value_of("cudnn_version"));
    if (python_value(source, "is_rocm_build") == "True") build.kind = BuildInfo::Kind::rocm;
    return build;
}

BuildInfo parse_paddle_version(std::string_view source) {
    const auto cuda = python_value(source, "cuda_version");
    auto build = built_for(cuda_in(cuda), cuda == "False", python_value(source, "full_version").value_or(""));
    if (build.cuda) build.cudnn = cudnn_in(python_value(source, "cudnn_version"));
    return build;
}

BuildInfo parse_onnxruntime_build(std::string_view source) {
    const bool is_cpu_package = python_value(source, "package_name") == "onnxruntime";
    auto build = built_for(cuda_in(python_value(source, "cuda_version")), is_cpu_package,
                           python_value(source, "__version__").value_or(""));
    if (build.cuda) build.cudnn = cudnn_in(python_value(source, "cudnn_version"));
    return build;
}

BuildInfo parse_jax_distributions(const Strings& names) {
    if (const auto* plugin = name_starting(names, "jax_cuda")) return tagged_build(*plugin, "jax_cuda");
    const auto* jaxlib = name_starting(names, "jaxlib-");
    if (jaxlib == nullptr) return {};
    auto build = built_for(cuda_from_tag(leading_digits(after(*jaxlib, "+cuda"))), true,
                           distribution_version(*jaxlib));
    if (name_starting(names, "jax_rocm") != nullptr) build.kind = BuildInfo::Kind::rocm;
    return build;
}

BuildInfo parse_cupy_distributions(const Strings& names) {
    if (const auto* name = name_starting(names, "cupy_cuda")) return tagged_build(*name, "cupy_cuda");
    if (const auto* name = name_starting(names, "cupy_rocm"))
        return {BuildInfo::Kind::rocm, distribution_version(*name)};
    return {};
}

BuildInfo parse_mxnet_distributions(const Strings& names) {
    if (const auto* name = name_starting(names, "mxnet_cu")) return tagged_build(*name, "mxnet_cu");
    for (const auto* cpu : {"mxnet-", "mxnet_mkl-", "mxnet_native-"}) {
        if (const auto* name = name_starting(names, cpu))
            return {BuildInfo::Kind::cpu, distribution_version(*name)};
    }
    return {};
}

std::string distribution_version(std::string_view name) {
    const auto version = after(name.substr(0, name.rfind('.')), "-");
    return std::string(version.substr(0, version.find('-')));
}

}  // namespace cudaenv
