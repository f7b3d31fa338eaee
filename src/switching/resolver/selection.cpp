#include "switching/resolver/selection.hpp"

#include <fmt/format.h>

#include "core/platform/trace.hpp"

namespace cudaenv {
namespace {

[[noreturn]] void reject_name(const Discovery& discovery, const Config& config, const Choice& choice) {
    const auto& name = choice.pin.spec.name;
    if (const auto found = discovery.named(name)) {
        throw NotInstalled(
            fmt::format("the toolkit {}{} cannot be used", name, choice.origin.suffix()),
            {fmt::format("{}: {}", found->toolkit.folder().string(), found->toolkit.defect),
             fmt::format("restore it, or run `cudaenv unregister {}` and register another", name)});
    }
    Strings names;
    for (const auto& toolkit : config.toolkits) names.push_back(toolkit.name);
    // A password is a well-formed name too, and a pin may be a link to one.
    const bool from_pin = choice.origin.kind == Origin::Kind::pin;
    throw NotInstalled(
        from_pin ? choice.origin.str() + " holds neither a CUDA version nor a registered name"
                 : fmt::format("`{}` is neither a CUDA version nor a registered name{}", name,
                               choice.origin.suffix()),
        {names.empty() ? "write a version such as 12.4" : "registered names are " + format_list(names),
         "to give a toolkit a name, run `cudaenv register DIR --name NAME`"});
}

[[noreturn]] void reject_version(const Host& host, const Discovery& discovery, const Choice& choice) {
    const auto& spec = choice.pin.spec;
    Strings installed;
    Strings hints;
    for (const auto& found : discovery.all()) {
        const auto& toolkit = found.toolkit;
        if (toolkit.usable()) add_once(installed, toolkit.series->str());
        if (!toolkit.series ||
            !toolkit.series->starts_with(spec.is_floating() ? spec.version : spec.version.series()))
            continue;
        hints.push_back(
            toolkit.usable()
                ? fmt::format("{} is {}; use {} to accept it", toolkit.folder().string(),
                              toolkit.full_version(host)->str(), toolkit.series->str())
                : fmt::format("{} cannot compile: {}", toolkit.folder().string(), toolkit.defect));
    }
    hints.push_back(installed.empty() ? "no toolkit was found; `cudaenv register DIR` adds one from anywhere"
                    : installed.size() == 1 ? "the installed version is " + installed.front()
                                            : "installed versions are " + format_list(installed));
    hints.push_back(fmt::format("run `cudaenv install {}`", spec.str()));
    const auto subject = spec.kind == Spec::Kind::latest ? "CUDA" : "CUDA " + spec.str();
    throw NotInstalled(subject + " is not installed" + choice.origin.suffix(), hints);
}

}  // namespace

DiscoveredToolkit require_toolkit(const Host& host, const Config& config, const Choice& choice) {
    const Discovery discovery(host, config);
    if (auto found = discovery.best(choice.pin.spec)) return std::move(*found);
    if (choice.pin.spec.kind == Spec::Kind::name) reject_name(discovery, config, choice);
    reject_version(host, discovery, choice);
}

Selection resolve(const Host& host, const Config& config, Choice choice) {
    trace("the choice is made by {}", choice.origin.str());
    if (choice.pin.spec.kind == Spec::Kind::system) {
        reject_keys_under_system(choice);
        return {std::move(choice), std::nullopt, {}};
    }
    auto listed = host;
    listed.managed_listing = host.managed_names();
    auto found = require_toolkit(listed, config, choice);
    trace("the toolkit is {}", found.toolkit.folder().string());
    auto joined = joined_parts(listed, found.toolkit, choice);
    return {std::move(choice), std::move(found), std::move(joined)};
}

}  // namespace cudaenv
