#pragma once

#include "diagnosis/doctor/facts.hpp"

// The commands that make a project's Python environment. cudaenv prints them, and runs none.
namespace cudaenv {

/// Whether the project needs a framework that the Python in play lacks, or an environment to install into.
bool lacks_python_environment(const doctor::Facts& facts);

struct PythonCommands {
    Strings commands;
    std::string runner;  ///< such as "pixi run ", where no command activates the environment
};

/// For the toolkit in use. They come from the project's own environment file where that suits it.
PythonCommands commands_for_python(const Host& host, const doctor::Facts& facts);

}  // namespace cudaenv
