#pragma once

#include "diagnosis/doctor/facts.hpp"

// Writing a fix so that it can be pasted into the user's shell.
namespace cudaenv::doctor {

/// A line for the user's shell that sets or unsets a variable.
std::string set_variable(const Facts& facts, const std::string& name, const OptionalString& value);

/// What keeps `variable` from forcing a compiler, and leaves any other flags in it.
std::string stop_forcing(const Facts& facts, const std::string& variable);

std::string quote_path(const Facts& facts, const fs::path& path);

/// The alternatives that are not empty, joined by "or".
std::string join_alternatives(Strings fixes);

}  // namespace cudaenv::doctor
