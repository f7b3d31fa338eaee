#pragma once

#include "diagnosis/doctor/checks.hpp"

// What binaries were built for, and whether they can work on this machine.
namespace cudaenv::doctor {

struct InspectedFile {
    binary::Binary binary;
    Findings findings;
};

struct Inspection {
    std::vector<InspectedFile> files;
    Findings findings;  ///< those of all files, each once, the most severe first
};

Inspection inspect_package(const Facts& facts, const Package& package);

std::string render_inspection(const Inspection& inspection, TextStyle style);

}  // namespace cudaenv::doctor
