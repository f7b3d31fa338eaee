#include "support/dice.hpp"
#include "support/fixture.hpp"
#include "switching/activation/state.hpp"

namespace cudaenv::test {
namespace {

/// Toolkits are /tk/<one letter>, and have everything but `extras`.
FileQueries imagined_disk() {
    return {[](const std::string& entry) {
                return starts_with(entry, "/tk/") && entry.size() > 6
                           ? std::optional(PathInToolkit{entry.substr(0, 5), entry.substr(6)})
                           : std::nullopt;
            },
            [](const std::string& path) {
                return starts_with(path, "/tk/") && !contains(path, "extras") && !contains(path, "targets") &&
                       !contains(path, "bin/bin") && !ends_with(path, "n/nvvm/lib64") &&
                       (!ends_with(path, "/nvcc") || path.substr(5) == "/bin/nvcc");
            },
            [](const std::string& a, const std::string& b) { return a == b; }};
}

Environment activated_in(const Environment::Variables& variables, bool add_libraries = true) {
    const Environment env(OsRules::posix(), variables);
    return env.with(activate({"/tk/n", "/tk/n", "12.4", add_libraries}, env, imagined_disk()));
}

TEST(Activation, LeadsPathAndSetsBothHomes) {
    const auto env = activated_in({{"PATH", "/tk/o/bin:/usr/bin:/tk/n/bin"}});
    EXPECT_EQ(env.variables(), (Environment::Variables{{"PATH", "/tk/n/bin:/tk/o/bin:/usr/bin"},
                                                       {"CUDA_HOME", "/tk/n"},
                                                       {"CUDA_PATH", "/tk/n"},
                                                       {"LD_LIBRARY_PATH", "/tk/n/lib64"}}));
}

TEST(Activation, RetargetsSelectorsThatNameAToolkit) {
    const auto env = activated_in(
        {{"CUDA_ROOT", "/tk/o"}, {"CUDAToolkit_ROOT", "/elsewhere"}, {"CUDACXX", "/tk/o/bin/nvcc -O3"}});
    EXPECT_EQ(env.get("CUDA_ROOT"), "/tk/n");
    EXPECT_EQ(env.get("CUDAToolkit_ROOT"), "/elsewhere");
    EXPECT_EQ(env.get("CUDACXX"), "/tk/n/bin/nvcc -O3");
    EXPECT_EQ(env.get("CUDA_BIN_PATH"), std::nullopt);
    EXPECT_EQ(activated_in({{"CUDACXX", "/usr/bin/clang++"}}).get("CUDACXX"), "/usr/bin/clang++");
}

TEST(Activation, RetargetsWhatOtherBuildToolsRead) {
    const std::pair<std::string, std::string> names_and_values[] = {
        {"CUDA_DIR", "/tk/o"},
        {"CUDADIR", "/tk/o"},
        {"CUDA_INSTALL_PATH", "/tk/o"},
        {"CUDA_TOOLKIT_ROOT_DIR", "/tk/o"},
        {"CUDA_TOOLKIT_PATH", "/tk/o"},
        {"CUDA_LIBRARY_PATH", "/tk/o/lib64"},
        {"CUDA_INC_PATH", "/tk/o/include"},
        {"CUDA_LIB_PATH", "/tk/o/lib64"},
        {"CUDA_TOOLKIT_ROOT", "/tk/o"},
        {"NVHPC_CUDA_HOME", "/tk/o"},
        {"PKG_CONFIG_PATH", "/a:/tk/o/lib64/pkgconfig"},
        {"CUDAFLAGS", "-O2 -I/tk/o/include"},
        {"NVCCFLAGS", "-L/tk/o/lib64 -g"},
        {"CUDA_NVCC_EXECUTABLE", "/tk/o/bin/nvcc"},
        {"PYTORCH_NVCC", "ccache /tk/o/bin/nvcc"},
        {"NVCC", "ccache /tk/o/bin/nvcc -O2"},
        {"XLA_FLAGS", "--xla_dump_to=/x --xla_gpu_cuda_data_dir=/tk/o"}};
    for (const auto& [name, value] : names_and_values)
        EXPECT_EQ(activated_in({{name, value}}).get(name), replace_all(value, "/tk/o", "/tk/n"));
    EXPECT_EQ(activated_in({{"CMAKE_PREFIX_PATH", "/a:/tk/o"}}).get("CMAKE_PREFIX_PATH"), "/tk/n:/a:/tk/o");
    EXPECT_EQ(activated_in({{"CMAKE_PREFIX_PATH", "/a"}}).get("CMAKE_PREFIX_PATH"), "/a");
}

TEST(Activation, MovesEntriesOfOtherToolkits) {
    const auto env =
        activated_in({{"CPATH", "/a:/tk/o/targets/x86_64-linux/include:/tk/o/extras/CUPTI/include:/b"},
                      {"LIBRARY_PATH", "/tk/o/extras/lib"}});
    EXPECT_EQ(env.get("CPATH"), "/a:/tk/n/include:/b");
    EXPECT_EQ(env.get("LIBRARY_PATH"), std::nullopt);
}

TEST(Activation, EditsFlagsAndKeepsEveryOtherByte) {
    EXPECT_EQ(
        activated_in(
            {{"CFLAGS",
              " -O2  -I/tk/o/include\t-isystem /tk/o/include -DX='a  b' -L\"/tk/o/extras/x\" -I/usr/include "}})
            .get("CFLAGS"),
        " -O2  -I/tk/n/include\t-isystem /tk/n/include -DX='a  b' -I/usr/include ");
    EXPECT_EQ(activated_in({{"LDFLAGS", "-L /tk/o/extras/x -s -L"}}).get("LDFLAGS"), "-s -L");
}

TEST(Activation, CleansTheLibraryPathButKeepsCompat) {
    const Environment::Variables before = {
        {"LD_LIBRARY_PATH", "/tk/o/lib64:/tk/o/compat:/x:/tk/o/lib64/stubs"}};
    EXPECT_EQ(activated_in(before).get("LD_LIBRARY_PATH"), "/tk/n/lib64:/tk/o/compat:/x");
    EXPECT_EQ(activated_in(before, false).get("LD_LIBRARY_PATH"), "/tk/o/compat:/x");
    EXPECT_EQ(activated_in({{"LD_LIBRARY_PATH", ""}}).get("LD_LIBRARY_PATH"), "/tk/n/lib64");
}

TEST(Activation, FollowsWindowsRules) {
    const Environment env(OsRules::windows(), {{"Path", "C:\\Windows;c:/cuda/BIN/"}});
    auto disk = imagined_disk();
    disk.exists = [](const std::string&) { return true; };
    const auto result = env.with(activate({"C:\\cuda", "C:\\cuda", "13.0", false}, env, disk));
    EXPECT_THAT(result.variables().front(),
                testing::Pair("Path", "C:\\cuda\\bin;C:\\cuda\\bin\\x64;C:\\Windows"));
}

/// A shell under the hook, beside a twin that makes the same hand edits and never enters a project.
struct TwinShells {
    Environment hooked;
    Environment plain;

    void go_to(const OptionalString& root) {
        auto state = State::decode(hooked.text(state_variable));
        hooked = apply_undo(hooked, state.undo);
        auto patch =
            root ? activate({*root, *root, "1.0", true}, hooked, imagined_disk(), "/shims") : Patch();
        state.undo = record_undo(hooked, patch);
        patch[state_variable] = state.encode();
        hooked = hooked.with(patch);
    }

    void add_by_hand(const std::string& name, const std::string& entry, bool in_front) {
        for (auto* env : {&hooked, &plain}) {
            const auto old = env->text(name);
            const std::string gap = old.empty() ? "" : name == "CFLAGS" ? " " : ":";
            env->set(name, in_front ? join({entry, old}, gap) : join({old, entry}, gap));
        }
    }
};

TEST(Undo, AnySequenceOfEnterLeaveEditAndNestingEndsAsIfOnlyTheEditsHappened) {
    const Strings lists = {"PATH", "LD_LIBRARY_PATH", "CPATH", "CFLAGS"};
    for (unsigned seed = 0; seed < 400; ++seed) {
        Dice dice(seed);
        Environment start(OsRules::posix());
        start.set("PATH", "/usr/bin:" + dice.pick({"/tk/a/bin:/bin", "/bin:/tk/b/bin", ":/bin"}));
        if (dice.flip()) start.set("LD_LIBRARY_PATH", dice.pick({"", "/tk/a/lib64", "/x:/tk/b/lib64:/y"}));
        if (dice.flip()) start.set("CPATH", dice.pick({"", "/tk/a/include:/z", "/tk/b/extras/include"}));
        if (dice.flip()) start.set("CFLAGS", "-O2 -I/tk/a/include  -isystem /tk/b/extras/include -g");
        if (dice.flip()) start.set("CUDA_HOME", dice.pick({"", "/tk/a", "a,b|c%~"}));
        std::vector<TwinShells> nested{{start, start}};
        for (int step = 0; step < 20; ++step) {
            const auto action = dice.below(6);
            const auto unique = "/hand/" + std::to_string(step);
            if (action <= 1)
                nested.back().go_to(dice.flip() ? OptionalString(dice.pick({"/tk/a", "/tk/b", "/tk/c"}))
                                                : std::nullopt);
            if (action == 2) nested.back().add_by_hand(dice.pick(lists), unique, dice.flip());
            if (action == 3) nested.push_back(nested.back());
            if (action == 4 && nested.size() > 1) nested.pop_back();
            if (action == 5) {
                nested.back().hooked.set("CUDA_HOME", unique);
                nested.back().plain.set("CUDA_HOME", unique);
            }
        }
        for (auto& shells : nested) {
            shells.go_to(std::nullopt);
            // Where the user's entry was added to a list that had been emptied, its order is not defined.
            for (auto* env : {&shells.hooked, &shells.plain}) {
                for (const auto* name : {"LD_LIBRARY_PATH", "CPATH"}) {
                    auto entries = env->list(name);
                    if (start.list(name).size() == 1) std::sort(entries.begin(), entries.end());
                    if (!entries.empty()) env->set(name, join(entries, ":"));
                }
            }
            ASSERT_EQ(shells.hooked.changes_to(shells.plain), Patch())
                << "seed " << seed << testing::PrintToString(shells.hooked.variables());
        }
    }
}

TEST(State, TheFirstFormatStaysReadable) {
    const auto state = State::decode(
        "1,hook|/usr/bin/nvcc|0,use|/r|/f|12.4|1|||extra,future|x,var|CUDA_HOME|~|/r,var|PATH||,add|/r/bin|~|/a%20b|1");
    EXPECT_THAT(state.hook->nvccs, ElementsAre("/usr/bin/nvcc"));
    EXPECT_EQ(state.target->version, "12.4");
    const Environment env(OsRules::posix(), {{"PATH", "/r/bin:/a b"}, {"CUDA_HOME", "/r"}});
    EXPECT_EQ(apply_undo(env, state.undo).variables(), (Environment::Variables{{"PATH", "/a b"}}));
}

TEST(State, DamagedOrLaterTextIsEmpty) {
    for (const auto* text : {"", "2,hook||0", "rubbish", "1,var|x;rm|a|b,add|%"})
        EXPECT_EQ(State::decode(text).encode(), std::nullopt) << text;
}

}  // namespace
}  // namespace cudaenv::test
