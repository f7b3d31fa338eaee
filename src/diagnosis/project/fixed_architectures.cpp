#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/script.hpp"

namespace cudaenv::project {
namespace {

/// Takes any number, since one that no toolkit knows any more is just what must be reported.
void add_architecture(std::vector<int>& list, std::string_view digits) {
    if (const auto sm = parse_number(digits)) add_once(list, static_cast<int>(*sm));
}

void read_nvcc_flags(std::string_view text, FixedArchitectures& fixed) {
    static const Pattern flag(
        R"re((?:(-arch|--gpu-architecture)['", =]+|code=)((?:[\\"\[,]*(?:sm|compute)_\d{2,3}[af]?\b)+))re");
    static const Pattern target(R"((sm|compute)_(\d+))");
    for (const auto& match : flag.all_in(text)) {
        for (const auto& it : target.all_in(match[2])) {
            if (it[1] == "sm") add_architecture(fixed.native, it[2]);
            if (it[1] == "compute" || !match[1].empty()) add_architecture(fixed.ptx, it[2]);
        }
    }
}

void read_cmake_list(std::string_view text, FixedArchitectures& fixed) {
    static const Pattern list(R"re(CUDA_ARCHITECTURES\s+((?:[\d";\s]|[af]\b|-real|-virtual)+))re");
    static const Pattern item(R"((\d{2,3})[af]?(?:-(real|virtual))?)");
    const auto match = list.first_in(text);
    for (const auto& it : item.all_in(match ? (*match)[1] : "")) {
        if (it[2] != "virtual") add_architecture(fixed.native, it[1]);
        if (it[2] != "real") add_architecture(fixed.ptx, it[1]);
    }
}

void read_pytorch_list(std::string_view value, FixedArchitectures& fixed) {
    static const Pattern item(R"((\d{1,2}\.\d)[af]?(\+PTX)?)");
    for (const auto& it : item.all_in(value)) {
        add_architecture(fixed.native, replace_all(it[1], ".", ""));
        if (!it[2].empty()) add_architecture(fixed.ptx, replace_all(it[1], ".", ""));
    }
}

/// How `value` writes architectures. Nothing if it holds anything else, which a new value would lose.
std::optional<FixedArchitectures::Form> form_of(std::string_view value) {
    using Form = FixedArchitectures::Form;
    static const std::pair<Pattern, Form> forms[] = {
        {Pattern(R"((?:\d{2,3}[af]?|-real|-virtual|[\s;])+)"), Form::numbers},
        {Pattern(R"((?:\d{1,2}\.\d[af]?|\+PTX|[\s;])+)"), Form::dotted},
        {Pattern(R"((?:(?:sm|compute)_\d+[af]?|[\s,])+)"), Form::sm_names},
        {Pattern(
             R"re((?:(?:sm|compute)_\d+[af]?|-+gencode|--generate-code|--gpu-\w+|-?arch|-?code|[\s,=\[\]"'\\])+)re"),
         Form::nvcc_flags}};
    const auto* row = find_first(forms, [&](const auto& it) { return it.first.is_all_of(value); });
    return row != nullptr ? std::optional(row->second) : std::nullopt;
}

/// The list in `text`, with the place and the variable of `statement`.
FixedArchitectures architectures_in(std::string_view text, const Statement& statement) {
    FixedArchitectures found{statement.where, statement.condition, {}, {}, {}};
    read_nvcc_flags(text, found);
    read_cmake_list(text, found);
    if (statement.variable == "TORCH_CUDA_ARCH_LIST") read_pytorch_list(statement.value, found);
    if (const auto form = form_of(statement.value)) {
        found.variable = statement.variable;
        found.override_by = statement.override_by;
        found.form = *form;
    }
    return found;
}

/// Many Makefiles keep one variable for each GPU, as in GENCODE_SM30, and use only a few of them.
void drop_unused_choices(const Script& script, std::vector<FixedArchitectures>& lists) {
    static const Pattern choice(R"(\b\w+\d\d[aA]?\b)");
    if (!any_of(lists, [](const FixedArchitectures& it) { return choice.is_all_of(it.variable); })) return;
    std::map<std::string_view, int> mentions;
    for (const auto& statement : script.statements) {
        for (const auto& match : choice.all_in(statement.text)) ++mentions[match[0]];
    }
    remove_where(lists, [&](const FixedArchitectures& it) {
        const auto found = mentions.find(it.variable);
        return found != mentions.end() && found->second == 1;
    });
}

/// Every list, in the order of the script. `-arch=sm_$(GPU)` counts at the line that sets the variable.
std::vector<FixedArchitectures> architecture_lists(const Script& script) {
    static const Pattern use(
        R"re((-arch[= ]|code=|CUDA_ARCHITECTURES )\s*"?((?:sm|compute)_)?(?:\$\(subst [^$]*)?\$[({](\w+)[)}])re");
    constexpr std::size_t longest_list = 200;
    std::map<std::string_view, const Statement*> setters;
    std::vector<FixedArchitectures> lists;
    for (const auto& statement : script.statements) {
        if (statement.condition.is_never()) continue;
        lists.push_back(architectures_in(statement.text, statement));
        for (const auto& match : use.all_in(statement.text)) {
            const auto* setter = setters[match[3]];
            if (setter == nullptr || setter->value.size() > longest_list) continue;
            auto& list = lists.emplace_back(architectures_in(
                std::string(match[1]).append(match[2]) + replace_all(setter->value, ".", ""), *setter));
            list.condition = both(setter->condition, statement.condition);
        }
        setters[statement.variable] = &statement;
    }
    remove_where(lists, [](const FixedArchitectures& it) { return it.native.empty() && it.ptx.empty(); });
    drop_unused_choices(script, lists);
    return lists;
}

void add_sorted(std::vector<int>& list, const std::vector<int>& more) {
    for (const int sm : more) add_once(list, sm);
    std::sort(list.begin(), list.end());
}

}  // namespace

std::vector<FixedArchitectures> fixed_architectures_of(const Script& script) {
    std::vector<FixedArchitectures> all;
    std::set<std::string> adapting_files;
    static const Pattern computed(R"re((?:compute|sm)_(?:\{|%|['"]\s*\+))re");
    for (const auto& statement : script.statements) {
        if (!statement.condition.is_never() && computed.is_in(statement.text))
            adapting_files.insert(statement.where.file);
    }
    for (const auto& list : architecture_lists(script)) {
        if (!list.condition.is_certain()) {
            adapting_files.insert(list.where.file);
            continue;
        }
        auto* same = find_first(all, [&](const FixedArchitectures& it) {
            return it.where.file == list.where.file && it.condition.switches == list.condition.switches;
        });
        if (same == nullptr && all.size() < most_obstacles_of_a_kind) same = &all.emplace_back(list);
        if (same == nullptr) continue;
        add_sorted(same->native, list.native);
        add_sorted(same->ptx, list.ptx);
        // One variable no longer replaces them all.
        if (list.variable != same->variable) {
            same->variable.clear();
            same->override_by = Override::none;
        }
    }
    remove_where(all, [&](const FixedArchitectures& it) { return adapting_files.count(it.where.file) != 0; });
    return all;
}

std::optional<FixedArchitectures> replaceable_architectures_of(const Script& script) {
    const auto lists = architecture_lists(script);
    const auto is_like_the_first = [&](const FixedArchitectures& it) {
        return it.override_by != Override::none && it.variable == lists.front().variable &&
               it.form == lists.front().form;
    };
    return !lists.empty() && all_of(lists, is_like_the_first) ? std::optional(lists.front()) : std::nullopt;
}

}  // namespace cudaenv::project
