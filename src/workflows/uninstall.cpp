#include "workflows/uninstall.hpp"

#include <fmt/format.h>

#include "core/home/install_record.hpp"
#include "core/home/store.hpp"
#include "install/progress.hpp"
#include "install/staging.hpp"
#include "install/tree.hpp"
#include "toolkits/config/joins.hpp"
#include "toolkits/views/view.hpp"

namespace cudaenv {
namespace {

std::vector<InstalledItem> toolkits_to_uninstall(Session& session, const Spec& spec) {
    const auto& host = session.host();
    if (spec.kind == Spec::Kind::system)
        throw UsageError("`system` is not a toolkit, so it cannot be deleted", {"name a version"});
    const auto items_of = [&](const Version& version) {
        auto items = installed_items(host, supplement_product, version);
        append(items, installed_items(host, toolkit_product, version));
        return items;
    };
    auto items = spec.kind == Spec::Kind::name ? std::vector<InstalledItem>() : items_of(spec.version);
    // As everywhere, 12 is the newest 12, and not all of them.
    if (spec.is_floating() && !items.empty()) items = items_of(items.back().record.version.series());
    if (const auto found = items.empty() ? session.discovery().best(spec) : std::nullopt) {
        throw Error(fmt::format("cudaenv did not install {}, so it will not delete it",
                                found->toolkit.folder().string()),
                    {found->source == ToolkitSource::registered ? "`cudaenv unregister` forgets a toolkit"
                                                                : "remove it the way that it was installed"});
    }
    return items;
}

/// An add-on library or gcc, with the versions that are meant.
struct JoinedProduct {
    std::string name;
    Version version;
};

/// Nothing if `what` is a spec.
std::optional<JoinedProduct> parse_joined_product(const std::string& what) {
    auto name = lower(before(what, "="));
    if (const auto* component = find_component(name)) {
        if (!component->is_addon())
            throw Error(component->title + " is part of a toolkit, and cannot be removed by itself",
                        {"name the version, as in `cudaenv uninstall 12.4`"});
        name = component->name;
    } else if (name != gcc_product) {
        return std::nullopt;
    }
    const auto version = contains(what, "=") ? Version::parse(after(what, "=")) : Version{};
    if (!version) throw UsageError("`" + what + "` has no valid version", {"write it as " + name + "=9"});
    return JoinedProduct{name, *version};
}

/// Removes from `joins` what names `product` and is no longer installed. Returns whether there was any.
bool drop_lost_joins(const Host& host, const Version& series, const JoinedProduct& product, Joins& joins) {
    const bool drops_gcc = product.name == gcc_product && joins.gcc && !managed_gcc(host, *joins.gcc) &&
                           (product.version.size() == 0 || product.version.major_number() == joins.gcc);
    if (drops_gcc) joins.gcc.reset();
    const auto count = joins.addons.size();
    remove_where(joins.addons, [&](const WantedAddon& it) {
        return it.library->name == product.name && it.version.starts_with(product.version) &&
               !find_installed_addon(host, {it.library, it.version}, series);
    });
    return drops_gcc || joins.addons.size() < count;
}

std::vector<Version> series_with_lost_joins(const Host& host, const JoinedProduct& product) {
    auto all = series_with_joins(host);
    remove_where(all, [&](const Version& series) {
        auto joins = read_joins(host, series);
        return !drop_lost_joins(host, series, product, joins);
    });
    return all;
}

void forget_lost_joins(const Host& host, const JoinedProduct& product) {
    for (const auto& series : series_with_lost_joins(host, product))
        update_joins(host, series, [&](Joins& joins) { drop_lost_joins(host, series, product, joins); });
}

Notices report_freed(const std::vector<InstalledItem>& items) {
    install::TreeSize total;
    for (const auto& item : items) {
        const auto size = install::size_of_tree(item.folder);
        total = {total.all + size.all, total.own + size.own};
    }
    Notices notices{Notice::info("freed " + install::format_size(total.own))};
    if (any_of(items, [](const InstalledItem& it) { return it.record.source == InstallSource::conda; })) {
        notices.push_back(Notice::info(fmt::format(
            "conda's cache keeps {}; `micromamba clean --all` or `conda clean --all` frees what no environment uses",
            total.all > total.own ? install::format_size(total.all - total.own) + " of these files"
                                  : "copies of these files")));
    }
    return notices;
}

}  // namespace

Plan plan_uninstall(Session& session, const std::string& what) {
    const auto& host = session.host();
    if (!host.cudaenv_root.empty()) install::clean_up_abandoned_installs(host);
    const auto product = parse_joined_product(what);
    const auto items = product ? installed_items(host, product->name, product->version)
                               : toolkits_to_uninstall(session, Spec::parse(what, "argument"));
    Plan plan;
    for (const auto& item : items) {
        plan.steps.emplace_back("delete " + item.folder.string(), [&host, item, product](Notices&) {
            if (!install::delete_installed(item.folder)) {
                throw Error("cannot delete " + item.folder.string(),
                            {"close the programs that use it, and check that it is yours"});
            }
            if (product) forget_lost_joins(host, *product);
        });
    }
    if (items.empty()) {
        if (!product || series_with_lost_joins(host, *product).empty())
            throw Error(what + " is not installed",
                        {"`cudaenv versions` lists what cudaenv installed as managed"});
        plan.steps.emplace_back("forget " + what + ", whose files are gone",
                                [&host, product](Notices&) { forget_lost_joins(host, *product); });
    }
    plan.conclude = [&host, freed = report_freed(items)] {
        prune_views(host);
        return freed;
    };
    return plan;
}

Notices clean_up_root(const Host& host) {
    if (!host.cudaenv_root.empty()) install::clean_up_abandoned_installs(host);
    clear_cache(host);
    const auto removed = prune_views(host);
    if (removed == 0) return {};
    return {Notice::info(fmt::format("removed {} unused view{}", removed, removed == 1 ? "" : "s"))};
}

}  // namespace cudaenv
