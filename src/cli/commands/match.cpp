#include "diagnosis/advice/match.hpp"

#include "cli/json.hpp"
#include "cli/table.hpp"
#include "workflows/inquiries.hpp"

namespace cudaenv::cli {
namespace {

using Verdict = doctor::MatchAnswer::Verdict;

/// "torch==1.7.0", also with conda's single `=` and with a local tag such as +cu101.
void read_requirement(const std::string& text, doctor::MatchRequest& request) {
    const auto name_end = std::min(text.find('='), text.size());
    const auto name = replace_all(lower(text.substr(0, name_end)), "_", "-");
    const auto version = text.substr(std::min(text.find_first_not_of('=', name_end), text.size()));
    if (name_end < text.size()) request.version = Version::parse(version.substr(0, version.find('+')));
    if (!is_made_of(name, "-") || name.empty() || (name_end < text.size() && !request.version)) {
        throw UsageError("`" + text + "` is not PACKAGE or PACKAGE==VERSION", {"write it as torch==2.5.1"});
    }
    request.package = name == "pytorch"               ? "torch"
                      : name == "tensorflow-gpu"      ? "tensorflow"
                      : starts_with(name, "mxnet-cu") ? "mxnet"
                                                      : name;
    if (contains(version, "+") && !contains(version, "+cu"))
        throw UsageError("`" + text + "` is not a CUDA build", {"leave out what follows the +"});
    const auto tag = starts_with(name, "mxnet-cu") ? after(name, "-cu") : after(version, "+cu");
    request.cuda = cuda_from_tag(tag.substr(0, tag.find("mkl")));
}

doctor::MatchRequest request_from(Context& context) {
    const auto& arguments = context.arguments;
    doctor::MatchRequest request;
    read_requirement(*arguments.word(), request);
    if (const auto text = arguments.value("cuda")) {
        const auto spec = Spec::try_parse(*text);
        if (!spec || spec->kind != Spec::Kind::version)
            throw UsageError("--cuda takes a version, such as 12.4");
        const auto cuda = spec->is_floating() ? spec->version : spec->version.series();
        if (request.cuda && !request.cuda->starts_with(cuda))
            throw UsageError("the package is for CUDA " + request.cuda->str() + ", and --cuda says " +
                             cuda.str());
        if (!request.cuda) request.cuda = cuda;
    }
    if (const auto text = arguments.value("python-version")) {
        const auto version = Version::parse(*text);
        if (!version || version->size() < 2)
            throw UsageError("--python-version takes a version, such as 3.11");
        request.python = version->series();
    }
    return with_this_machine(context.session, std::move(request));
}

Json build_json(const FrameworkBuild& build, const std::optional<Version>& exact = {}) {
    return {{"package", package_of(build.framework)},
            {"version", build.version.str()},
            {"cuda", build.cuda.str()},
            {"command", build.install_command(exact)}};
}

ExitCode run_match(Context& context) {
    const auto request = request_from(context);
    const auto answer = doctor::match(request);
    if (context.arguments.has("json")) {
        Json json = {
            {"published", answer.verdict == Verdict::unknown ? Json() : Json(answer.build.has_value())},
            {"message", answer.message},
            {"build", answer.build ? build_json(*answer.build, request.version) : Json()},
            {"caveats", answer.caveats},
            {"nearest", Json::array()}};
        for (const auto& build : answer.nearest) json["nearest"].push_back(build_json(build));
        print_json(json);
    } else {
        print_message(answer.message + (answer.nearest.empty() ? "" : "; the nearest that exist:"));
        for (const auto& caveat : answer.caveats) context.show({Notice::warning(caveat)});
        if (answer.build) print_line(answer.build->install_command(request.version));
        for (const auto& build : answer.nearest)
            print_lines({"# " + doctor::describe(build), build.install_command()});
    }
    return answer.verdict == Verdict::published ? ExitCode::success
           : answer.verdict == Verdict::unknown ? ExitCode::unknown
                                                : ExitCode::failure;
}

}  // namespace

Command match_command() {
    Command command("match", run_match);
    command.summary = "Find the framework build for a CUDA and Python version";
    command.details =
        "It knows torch, tensorflow and mxnet. Without a version it gives the newest that suits the toolkit, the driver and the GPU. It exits with 0 and the install command, with 1 and the nearest builds that exist, or with 3 where its tables do not know.";
    command.operands = {Operand::required("PACKAGE[==V]", Completion::packages)};
    command.options = {
        Option::with_value("cuda", "X.Y", "For this CUDA, not the active one").offering(Completion::releases),
        Option::with_value("python-version", "X.Y", "For this Python, not the one on PATH")
            .offering(Completion::nothing),
        Option::flag("json", "Print JSON")};
    command.examples = {{"cudaenv match torch", ""},
                        {"cudaenv match torch==1.7.0 --cuda 10.1 --python-version 3.7", ""}};
    return command;
}

}  // namespace cudaenv::cli
