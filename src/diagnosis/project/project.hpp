#pragma once

#include "core/platform/files.hpp"
#include "diagnosis/project/builds.hpp"
#include "diagnosis/project/decision.hpp"

// Reads a project as data. Nothing in it is run, and nothing outside its folder is read.
namespace cudaenv::project {

struct EmptySubmodule {
    std::string folder;  ///< from the project's folder
    SourceLocation where;
};

struct Project {
    fs::path folder;
    Declarations declarations;  ///< `decide_cuda` turns these into a version
    /// Those that are not optional come first, and among those the ones nearest to the root.
    std::vector<Build> builds;
    std::vector<EmptySubmodule> empty_submodules;
    std::vector<Note> notes;
};

struct ProjectSearch {
    fs::path working_folder;  ///< physical
    fs::path pin_folder;      ///< empty if there is no pin
    fs::path home;            ///< empty if there is none
};

/// The nearer of the pin's folder and the git work tree, else the working folder. Never the home folder or
/// one above it, so there is nothing if the working folder is one of those.
std::optional<fs::path> find_project_folder(const ProjectSearch& search);

/// Does not throw for anything that the project holds: what it cannot read becomes a note.
/// `part` is the subfolder that the user works in. If that can be built by itself, no other build is read.
Project scan_project(const fs::path& folder, std::string_view part = "");

/// Each component once, with the line that best shows why.
struct ComponentNeeds {
    std::vector<ComponentUse> required;
    std::vector<ComponentUse> optional;
};

/// What the builds that are not optional require with these switches on. All else that is used is optional.
ComponentNeeds component_needs(const Project& project, const Strings& switches_on = {});

}  // namespace cudaenv::project
