#include "diagnosis/project/packages.hpp"
#include "diagnosis/project/pattern.hpp"
#include "diagnosis/project/words.hpp"

namespace cudaenv::project {
namespace {

struct StatedVersion {
    CudaEvidence::Basis basis;
    Version cuda;
    int line;
    std::string quote;
    bool was_used;  ///< the authors say that they ran it, and do not only advise it
};

/// What a sentence says before it turns to a special case, an example or the project's history.
std::string_view main_clause_of(std::string_view sentence) {
    static const Pattern aside(
        R"((?i)\b(?:if|e\.g|for example|for instance|such as|since|measured|not|error|issues?|bugs?|fix|fixed|added|support for)\b|\[?20\d\d[/.-]\d)");
    const auto match = aside.first_in(sentence);
    return match ? sentence.substr(0, offset_in(sentence, match->front())) : sentence;
}

void read_stated_torch(const DeclaredFile& file, std::string_view sentence, int line) {
    static const Pattern torch(
        R"((?i)\b(?:py)?torch\b[\s:`*|(\]]*(?:version\s*)?(>=?|\xE2\x89\xA5|==?)?\s*v?([12]\.\d{1,2}(?:\.\d)?))"
        R"((?:\+cu(\d{2,3})|([`*]*(?:\+|\s+\(?(?:or|and) (?:later|newer|higher|above))))?)");
    const auto match = torch.first_in(sentence);
    if (!match) return;
    const bool is_bound = !(*match)[4].empty() || (!(*match)[1].empty() && (*match)[1].front() != '=');
    const auto cuda = cuda_from_tag((*match)[3]);
    file.add_framework({{},
                        FrameworkId::pytorch,
                        Constraint::parse((is_bound ? ">=" : "") + std::string((*match)[2])),
                        cuda},
                       line);
    if (cuda) file.add_cuda(CudaEvidence::Basis::stated_pair, *cuda, line, match->front());
}

/// The versions that one sentence states.
void read_sentence(std::string_view sentence, int line, std::vector<StatedVersion>& stated) {
    // Groups: what comes between "CUDA" and the number, the number, further numbers, and what follows.
    static const Pattern cuda_first(
        R"((?i)(?:^|[^\w/.-])(?:cuda|nvcc)((?:[\s:=>(_*`|\[\]v-]|\xE2\x89\xA5|&gt;|toolkit|sdk|versions?|is\b)*))"
        R"((\d{1,2}(?:\.[\dx]\b|\b))(?:\.\d+)?((?:\s*(?:,|/|and|or|, and|, or)\s*1\d(?:\.[\dx])?\b)*))"
        R"(([*`]*\+|[*`]*\s+\(?(?:or|and)\s+(?:later|newer|above|higher|greater|up))?)");
    static const Pattern version_first(R"((?i)version (\d{1,2}\.\d) of cuda)");
    static const Pattern number(R"(\d\d(?:\.[\dx])?)");
    static const Pattern requirement(R"((?i)^\s*[-*+|]|requir|depend|prerequisite|\bneeds?\b|\btested\b)");
    static const Pattern minimum(R"((?i)at least|minimum|no (?:older|less|lower) than)");
    static const Pattern framework(R"((?i)(?:torch|tensorflow)\W{0,6}(?:version\W{1,3})?v?\d\.\d)");
    static const Pattern used(
        R"((?i)\b(?:tested|test|used?|using|developed|trained|ran|run|built|verified|experiments?)\b)");
    using Basis = CudaEvidence::Basis;
    const auto basis = framework.is_in(sentence) ? Basis::stated_pair : Basis::statement;
    const auto add = [&](Basis kind, std::string_view version, std::string_view quote) {
        // A whole major is often named in passing.
        if (kind == Basis::package_major && !requirement.is_in(sentence)) return;
        quote.remove_prefix(is_letter(quote.front()) ? 0 : 1);
        if (const auto cuda = Version::leading(version))
            stated.push_back({kind, *cuda, line, std::string(quote), used.is_in(sentence)});
    };
    for (const auto& match : cuda_first.all_in(sentence)) {
        const bool is_bound = !match[4].empty() || contains(match[1], ">") ||
                              contains(match[1], "\xE2\x89\xA5") || contains(match[1], "&gt;") ||
                              minimum.is_in(sentence);
        const auto basis_of = [&](std::string_view it) {
            return !contains(it, ".") || ends_with(lower(it), "x") ? Basis::package_major : basis;
        };
        add(is_bound ? Basis::lower_bound : basis_of(match[2]), match[2], match[0]);
        for (const auto& further : number.all_in(match[3])) add(basis_of(further[0]), further[0], match[0]);
    }
    for (const auto& match : version_first.all_in(sentence)) add(basis, match[1], match[0]);
}

/// The lines of a document, without its sections of news and of troubles, whose versions are not advice.
std::vector<std::pair<std::string, int>> lines_of_advice(std::string_view text) {
    static const Pattern heading(R"(^(#{1,6})\s(.*))");
    static const Pattern other_subject(
        R"((?i)\b(?:news|updates?|change ?log|release notes|what.{1,3}s new|history|faqs?|troubleshooting|issues|problems)\b)");
    std::vector<std::pair<std::string, int>> kept;
    bool is_in_code = false;
    std::size_t skipped_level = 0;
    for (auto& line : joined_lines(text)) {
        const std::string_view words = line.first;
        if (starts_with(words, "```") && !contains(words.substr(3), "```")) is_in_code = !is_in_code;
        if (const auto match = is_in_code ? std::nullopt : heading.first_in(words)) {
            const auto level = (*match)[1].size();
            if (level <= skipped_level) skipped_level = 0;
            // The first heading is the project's name.
            if (skipped_level == 0 && line.second > 1 && other_subject.is_in((*match)[2]))
                skipped_level = level;
        }
        if (skipped_level == 0) kept.push_back(std::move(line));
    }
    return kept;
}

}  // namespace

void read_instructions(const DeclaredFile& file) {
    static const Pattern names_a_version(R"((?i)(?:cuda|nvcc|torch).*\d|\d of cuda)");
    static const Pattern sentence(R"((?:[^.]|\.\S|\bg\.)+)");
    static const Pattern python(
        R"((?i)\bpython[\s`*]*(>=|==?)?\s*(3\.\d{1,2})(\+| (?:or|and) (?:later|newer|higher|above))?)");
    static const Pattern libtorch(R"(/(libtorch/cu(\d{2,3}))/)");
    constexpr std::size_t longest_line = 4000;
    std::vector<StatedVersion> stated;
    for (const auto& [text, line] :
         ends_with(lower(file.path()), ".md") ? lines_of_advice(file.text()) : joined_lines(file.text())) {
        if (text.size() > longest_line || read_install_commands(file, text, line)) continue;
        if (const auto match = python.first_in(text))
            file.add_python(
                std::string((*match)[1] == ">=" || !(*match)[3].empty() ? ">=" : "").append((*match)[2]),
                line);
        if (!names_a_version.is_in(text)) continue;
        if (const auto match = libtorch.first_in(text)) {
            if (const auto cuda = cuda_from_tag((*match)[2]))
                file.add_cuda(CudaEvidence::Basis::stated_pair, *cuda, line, (*match)[1]);
        }
        for (const auto& match : sentence.all_in(text)) {
            const auto clause = main_clause_of(match[0]);
            read_sentence(clause, line, stated);
            read_stated_torch(file, clause, line);
        }
    }
    // Where any version from some bound on will do, one that is merely named is an example.
    const bool has_bound =
        any_of(stated, [](const StatedVersion& it) { return it.basis == CudaEvidence::Basis::lower_bound; });
    for (const auto& it : stated) {
        if (!has_bound || it.was_used || it.basis == CudaEvidence::Basis::lower_bound)
            file.add_cuda(it.basis, it.cuda, it.line, it.quote);
    }
}

}  // namespace cudaenv::project
