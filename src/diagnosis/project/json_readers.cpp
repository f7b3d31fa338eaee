#include <nlohmann/json.hpp>

#include "core/platform/trace.hpp"
#include "diagnosis/project/packages.hpp"
#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {
namespace {

bool is_nested_too_deeply(std::string_view json) {
    constexpr int deepest_nesting = 256;
    int depth = 0;
    return any_of(json, [&](char c) {
        depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
        return depth > deepest_nesting;
    });
}

class JsonFile {
public:
    explicit JsonFile(const DeclaredFile& file) : text_(file.text()) {
        // A dev container's file may have a comma after the last item, as well as comments.
        static const Pattern last_comma(R"(,(?:\s|//.*\n)*[\]}])");
        if (trim(text_).empty()) return;
        if (is_nested_too_deeply(text_)) {
            file.note(Note::Kind::limit, 0, "it is nested too deeply, and was not read");
            return;
        }
        for (const auto& match : last_comma.all_in(text_)) text_[offset_in(text_, match[0])] = ' ';
        try {
            root_ =
                nlohmann::json::parse(text_, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
        } catch (const nlohmann::json::parse_error& error) {
            trace_survived(error);
            file.note(Note::Kind::malformed, line_at(error.byte), "it is not valid JSON");
        } catch (const nlohmann::json::out_of_range& error) {
            trace_survived(error);
            file.note(Note::Kind::malformed, 0, "it has a number that is too large");
        }
    }

    [[nodiscard]] const nlohmann::json& root() const { return root_; }
    /// The parser keeps no positions, so this is the first line that has the key.
    [[nodiscard]] int line_of(const std::string& key) const { return line_at(text_.find('"' + key + '"')); }

private:
    [[nodiscard]] int line_at(std::size_t offset) const {
        return 1 + lines_before(text_, std::string_view(text_).substr(std::min(offset, text_.size())));
    }

    std::string text_;
    nlohmann::json root_;
};

/// Null if there is none.
const nlohmann::json& json_member(const nlohmann::json& object, const char* key) {
    static const nlohmann::json nothing;
    const auto found = object.find(key);
    return found != object.end() ? *found : nothing;
}

std::string json_text(const nlohmann::json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

}  // namespace

void read_pipfile_lock(const DeclaredFile& file) {
    const JsonFile json(file);
    const auto& requirements = json_member(json_member(json.root(), "_meta"), "requires");
    file.add_python(json_text(json_member(requirements, "python_version")), json.line_of("python_version"));
    PackageGroup group(file);
    for (const auto* name : {"torch", "torchvision", "tensorflow", "tensorflow-gpu",
                             "nvidia-cuda-runtime-cu11", "nvidia-cuda-runtime-cu12", "nvidia-cuda-runtime"}) {
        const auto version =
            json_text(json_member(json_member(json_member(json.root(), "default"), name), "version"));
        if (!version.empty()) group.add_pip(name + version, json.line_of(name));
    }
    group.finish();
}

void read_dev_container(const DeclaredFile& file) {
    const JsonFile json(file);
    read_base_image(file, json_text(json_member(json.root(), "image")), json.line_of("image"));
    for (const auto& feature : json_member(json.root(), "features")) {
        const auto text = json_text(json_member(feature, "cudaVersion"));
        if (const auto version = Version::parse(text)) {
            file.add_cuda(CudaEvidence::Basis::toolkit_package, *version, json.line_of("cudaVersion"),
                          "cudaVersion: " + text);
            break;
        }
    }
}

}  // namespace cudaenv::project
