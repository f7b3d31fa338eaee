#include "switching/resolver/selection.hpp"

#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

class Resolver : public Machine {
public:
    Config config;
    bool user_has_activated = false;

    [[nodiscard]] Choice choice() const {
        return choose(
            host(), config, [&] { return project; }, [&] { return user_has_activated; });
    }
    [[nodiscard]] std::string failure() const {
        return error_of([&] { resolve(host(), config, choice()); });
    }
};

TEST_F(Resolver, EachOriginGoesBeforeTheOnesBelowIt) {
    using Kind = Origin::Kind;
    EXPECT_EQ(choice().origin.kind, Kind::nothing);
    config.default_spec = Spec::of({10, 0});
    EXPECT_EQ(choice().origin.kind, Kind::config);
    write_file(root / "version", "11.0");
    EXPECT_EQ(choice().origin.kind, Kind::global);
    user_has_activated = true;
    EXPECT_EQ(choice().origin.kind, Kind::environment);
    write_file(home / ".cuda-version", "12.0");
    EXPECT_EQ(choice().origin.file, home / ".cuda-version");
    pin("12.1");
    EXPECT_EQ(choice().pin.spec.str(), "12.1");
    env.set("CUDAENV_VERSION", "13.0");
    EXPECT_EQ(choice().origin.kind, Kind::variable);
}

TEST_F(Resolver, NeverTakesANearbyVersion) {
    fake_system_toolkit(*this, "12.10");
    pin("12.1");
    EXPECT_THAT(failure(), Says("CUDA 12.1 is not installed", "the installed version is 12.10"));
}

TEST_F(Resolver, AnAddonInThePinIsJoinedOrIsTheToolkitsOwnOrIsAnError) {
    const auto toolkit = fake_system_toolkit(*this, "12.4");
    pin("12.4\ncudnn=9");
    EXPECT_THAT(failure(), HasSubstr("cuDNN 9 for CUDA 12 is not installed"));
    write_file(toolkit / "include/cudnn_version.h", "#define CUDNN_MAJOR 9\n");
    EXPECT_TRUE(resolve(host(), config, choice()).joined.empty());
    for (const auto* name :
         {"cudnn-cuda12-9.2.0", "cudnn-cuda12-9.10.0", "cudnn-cuda11-9.11.0", "cudnn-cuda12-10.0.0"})
        write_file(host().managed_folder() / name / "include/cudnn.h", "");
    EXPECT_TRUE(resolve(host(), config, choice()).joined.empty());
    remove_file(toolkit / "include/cudnn_version.h");
    EXPECT_EQ(resolve(host(), config, choice()).joined.libraries.at(0).version.str(), "9.10.0");
}

TEST_F(Resolver, SystemCannotMeetAKey) {
    pin("system\ncudnn=9");
    EXPECT_THAT(failure(), HasSubstr("cudnn= cannot be used with the version `system`"));
}

}  // namespace
}  // namespace cudaenv::test
