#include "toolkits/config/pin.hpp"

#include "core/base/encoding.hpp"
#include "support/dice.hpp"
#include "support/fixture.hpp"

namespace cudaenv::test {
namespace {

using namespace std::string_literals;

TEST(Pin, IsReadAsPeopleSaveIt) {
    for (const auto& bytes : {"12.4"s, "12.4\r\n"s, "# \xb0\xe6\xff\r12.4\r"s, "\xef\xbb\xbf 12.4 # why\n\n"s,
                              "12.4\xc2\xa0\n\x1a"s,
                              "\xff\xfe"
                              "1\0"
                              "2\0.\0"
                              "4\0\r\0\n\0"s,
                              "\xfe\xff\0"
                              "1\0"
                              "2\0.\0"
                              "4"s}) {
        EXPECT_EQ(parse_pin(bytes, "pin").spec.str(), "12.4") << printable(bytes);
    }
}

TEST(Pin, HasKeys) {
    const auto pin = parse_pin("12.4\ngcc = 11\nCUDNN=\"8.9\"\nlibrary_path=never\ncolour=red\n", "pin");
    EXPECT_EQ(pin.gcc, 11);
    EXPECT_EQ(pin.addons.at(0).version.str(), "8.9");
    EXPECT_EQ(pin.library_path, LibraryPath::never);
    EXPECT_THAT(pin.warnings, ElementsAre(HasSubstr("pin:5")));
}

TEST(Pin, NamesComponentsLibrariesAndGpus) {
    const auto pin = parse_pin("12.4\nwith = cuFFT, nccl\nwith=libcufft ../x\nnccl=2.27\narch=h100", "pin");
    EXPECT_THAT(names_of(pin.components), ElementsAre("cufft", "nccl"));
    ASSERT_EQ(pin.all_addons().size(), 1U);
    EXPECT_EQ(pin.all_addons()[0].version.str(), "2.27");
    EXPECT_EQ(pin_text(pin.architectures), "9.0");
    EXPECT_THAT(pin.warnings, ElementsAre(HasSubstr("pin:3: the component ../x is unknown")));
}

TEST(Pin, TakesListsAsTomlAndCMakeWriteThem) {
    const auto pin = parse_pin("12.4\nwith = [\"nccl\", 'cufft', gcc]\narch=80-real;90-virtual", "pin");
    EXPECT_THAT(names_of(pin.components), ElementsAre("nccl", "cufft"));
    EXPECT_EQ(pin_text(pin.architectures), "8.0, 9.0+PTX");
    EXPECT_THAT(pin.warnings, ElementsAre(HasSubstr("a line of its own, as in gcc=11")));
}

TEST(Pin, HasALimitOfWords) {
    const auto with = [](std::size_t count) { return "12.4\nwith=" + join(Strings(count, "cufft"), ","); };
    EXPECT_EQ(parse_pin(with(500), "pin").components.size(), 1U);
    EXPECT_THAT(error_of([&] { parse_pin(with(501), "pin"); }), HasSubstr("more than 500 words"));
}

TEST(Pin, AnErrorGivesTheLineAndTheCause) {
    const std::map<std::string, std::string> cases = {
        {"# only\n", "pin names no version"},
        {"12.4\n\n11.8\n", "pin:3: this is a second version"},
        {">=12\n", "pin:1: `>=12` is a range"},
        {"12.4\ngcc=new\n", "pin:2: the value of gcc"},
        {"12.4\nwith=nccl,\ncudnn", "pin:3: a component needs a key"},
        {"12.4\nnccl>=2.20", "pin:2: a component needs a key"},
        {"12.4\nwith: nccl", "pin:2: a key needs an equals sign"},
        {"12.4\ngcc=9\ngcc=10", "pin:3: gcc is set twice"}};
    for (const auto& it : cases)
        EXPECT_THAT(error_of([&] { parse_pin(it.first, "pin"); }), HasSubstr(it.second));
}

TEST(Pin, AnErrorQuotesNoSecret) {
    for (const auto* secret : {"root:x:0:0:root:/root:/bin/bash", "-----BEGIN KEY-----", "4111111111111111",
                               "s3cr3t,pass", "12.4\ngcc=s3cr3t"}) {
        const auto message = error_of([&] { parse_pin(secret, "pin"); });
        EXPECT_THAT(message, AllOf(HasSubstr("pin:"), Not(HasSubstr("root")), Not(HasSubstr("BEGIN")),
                                   Not(HasSubstr("4111")), Not(HasSubstr("s3cr3t"))));
    }
}

TEST(Pin, AnEditChangesOnlyTheSpec) {
    const auto spec = Spec::of({13, 0});
    EXPECT_EQ(with_spec("", spec), "13.0\n");
    EXPECT_EQ(with_spec("# top\r\n  cu118 # why\r\ngcc=11", spec), "# top\r\n  13.0 # why\r\ngcc=11");
    EXPECT_EQ(with_spec("gcc=11\n", spec), "13.0\ngcc=11\n");
    EXPECT_EQ(with_spec("11.8\n12.4\n", spec), "13.0\n# 12.4\n");
}

TEST(Pin, AnyLayoutReadsBackAndSurvivesAnEdit) {
    Dice dice(2);
    for (int i = 0; i < 1000; ++i) {
        auto lines = dice.several({"", "  ", "# 11.8", "#\xe4\xb8\xad", "gcc=11", "later=1"}, 5);
        lines.insert(lines.begin() + static_cast<int>(dice.below(lines.size() + 1)),
                     dice.pick({"", "\t"}) + "12.4" + dice.pick({"", " ", " # x"}));
        const Document document{join(lines, dice.pick({"\n", "\r\n", "\r"})),
                                static_cast<Encoding>(dice.below(4))};
        EXPECT_EQ(parse_pin(document.encode(), "pin").spec.str(), "12.4");
        EXPECT_EQ(with_spec(document.encode(), Spec::of({9, 2})),
                  (Document{replace_all(document.text, "12.4", "9.2"), document.encoding}.encode()));
    }
}

TEST(Pin, RandomBytesGiveAShortPrintableError) {
    Dice dice(3);
    for (int i = 0; i < 3000; ++i) {
        const auto message = error_of([&] { parse_pin(dice.bytes(200), "pin"); });
        EXPECT_LT(message.size(), 250U);
        EXPECT_TRUE(is_utf8(message) && !contains(message, "\\x")) << message;
    }
}

}  // namespace
}  // namespace cudaenv::test
