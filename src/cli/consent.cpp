#include "cli/consent.hpp"

#include "cli/options.hpp"
#include "core/platform/console.hpp"
#include "install/progress.hpp"

namespace cudaenv::cli {
namespace {

std::string format_plan(const Plan& plan) {
    std::string text;
    for (const auto& step : plan.steps) text += printable(step.title) + "\n" + tabulate(step.rows, "  ");
    if (plan.download_size() > 0) text += "to download: " + install::format_size(plan.download_size()) + "\n";
    for (const auto& licence : plan.licences()) text += "NVIDIA's licence applies: " + licence + "\n";
    return text;
}

void require_consent(const std::string& question) {
    if (!is_terminal(Stream::input))
        throw Error("there is no terminal in which to ask you, so nothing was changed",
                    {"add --yes to go ahead"});
    write_to(Stream::errors, question + " [y/N] ");
    const auto answer = lower(trim(read_input_line()));
    if (answer != "y" && answer != "yes") throw Error("nothing was changed");
}

}  // namespace

void confirm_and_run(const Context& context, const Plan& plan) {
    context.show(plan.reasons);
    if (plan.steps.empty()) return;
    if (run_mode(context.arguments) == RunMode::dry_run) return print(format_plan(plan));
    write_to(Stream::errors, format_plan(plan));
    check_free_space(context.host(), plan);
    if (!context.arguments.has("yes"))
        require_consent(plan.licences().empty() ? "Go ahead?" : "Accept the licence and go ahead?");
    context.show(run_plan(plan));
}

}  // namespace cudaenv::cli
