#include <fmt/format.h>

#include "diagnosis/doctor/checks.hpp"
#include "diagnosis/doctor/fixes.hpp"
#include "diagnosis/doctor/loader.hpp"

// Whether the libcuda that the loader would take is the running driver's.
namespace cudaenv::doctor {
namespace {

Findings wrong_libcuda(Severity severity, std::string message, std::string fix) {
    return {{FindingCode::wrong_libcuda, severity, std::move(message), std::move(fix)}};
}

Findings check_stubs_on_library_path(const Facts& facts) {
    const auto entries = facts.env.list("LD_LIBRARY_PATH");
    const auto* stubs = find_first(entries, [](const std::string& it) { return is_stubs_folder(it); });
    if (stubs == nullptr) return {};
    return wrong_libcuda(
        facts.driver.version ? Severity::error : Severity::warning,
        *stubs + " is on LD_LIBRARY_PATH; its libraries are only for linking, and cannot run",
        take_off_loader_path(facts, *stubs));
}

Findings check_listed_stubs(const Facts& facts) {
    if (!facts.listed_stubs) return {};
    const auto& [folder, list] = *facts.listed_stubs;
    const auto& libraries = facts.driver_libraries;
    // Container images list stubs on purpose, and the driver that is mounted in comes before them.
    const bool driver_wins = !libraries.empty() && libraries.front().folder != folder;
    const auto severity = driver_wins || !facts.driver.version ? Severity::note
                          : libraries.empty()                  ? Severity::warning
                                                               : Severity::error;
    return wrong_libcuda(
        severity,
        fmt::format("{} lists {}, whose libraries are only for linking; {}", list.string(), folder.string(),
                    driver_wins ? "the driver's come first, so it does no harm now"
                                : "a program that loads them cannot run"),
        "delete that line (it needs root), and then run `sudo ldconfig`");
}

Findings check_linux_driver_in_wsl(const Facts& facts) {
    const auto& libraries = facts.driver_libraries;
    const auto* library =
        find_first(libraries, [](const DriverLibrary& it) { return it.version.has_value(); });
    if (!facts.driver.is_wsl || library == nullptr) return {};
    const bool is_loaded = library == &libraries.front();
    return wrong_libcuda(
        is_loaded ? Severity::error : Severity::warning,
        fmt::format("the Linux driver's libcuda in {} {} the one that Windows gives WSL",
                    library->folder.string(), is_loaded ? "hides" : "can hide"),
        "uninstall the Linux driver packages (libnvidia-compute-*, nvidia-driver-*); WSL needs only the toolkit");
}

Findings check_library_version(const Facts& facts) {
    const auto& driver = facts.driver;
    const auto library = facts.driver_libraries.empty() ? DriverLibrary() : facts.driver_libraries.front();
    const auto folder = library.folder.string();
    if (driver.is_wsl || !library.version || !driver.in_force() || library.version == driver.in_force()) {
        if (!driver.library_mismatch) return {};
        return wrong_libcuda(Severity::error,
                             "nvidia-smi says that the driver's libraries and its kernel module differ",
                             "reboot, or install the driver again");
    }
    const auto take_off = take_off_loader_path(facts, folder);
    if (is_compat_folder(library.folder)) {
        return wrong_libcuda(
            Severity::error,
            library.version < driver.version
                ? fmt::format("the libcuda in {} is older than driver {}, and would be loaded", folder,
                              driver.label)
                : fmt::format("the libcuda in {} would be loaded, and works only with data-centre GPUs",
                              folder),
            take_off);
    }
    return wrong_libcuda(Severity::error,
                         fmt::format("the libcuda in {} is {}, but the kernel module is {}", folder,
                                     library.version->str(), driver.label),
                         join_alternatives({"reboot, if the driver was just upgraded", take_off}));
}

}  // namespace

Findings check_driver_library(const Facts& facts) {
    auto findings = check_stubs_on_library_path(facts);
    if (!findings.empty()) return findings;
    for (const auto check : {check_listed_stubs, check_linux_driver_in_wsl, check_library_version})
        append(findings, check(facts));
    return findings;
}

}  // namespace cudaenv::doctor
