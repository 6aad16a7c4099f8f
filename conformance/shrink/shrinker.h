// Cutting a failing program down to a small one that fails in the same way.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "conformance/backend.h"

namespace vusim::conformance {

struct ShrinkOptions {
  bool strict = false;           ///< as the case was run
  double timeout_seconds = 600;  ///< likewise
  std::size_t most_runs = 2000;  ///< a run that times out counts for a tenth of them
};

struct Shrunk {
  Case test{};
  std::string symptom{};  ///< the failure that was kept, as "a golden mismatch"
  std::size_t runs = 0;
  bool out_of_runs = false;
};

/// The backend must have been prepared. Every run is in a process of its own, and leaves no file.
/// Nothing for a kernel, for a case that passes, and for one that only misses its expected tensors or cycles,
/// which hold for no other program.
std::optional<Shrunk> shrink(const Case& test, Backend& backend, const ShrinkOptions& options = {});

/// Shrinks the case and saves it, under a comment that says what fails and that `command` reproduces it. Then
/// loads and runs the file; if that does not fail alike, removes it and throws InputError.
std::optional<Shrunk> shrink_to_file(const Case& test, Backend& backend, const std::filesystem::path& file,
                                     const std::string& command, const ShrinkOptions& options = {});

/// The lines that work on memory in the vector pipe, which leaves out copies with GM and register writes.
std::size_t vector_instructions(const Case& test);

/// As "from 40 lines to 2, with 1 vector instruction, in 93 runs".
std::string describe_shrinking(const Case& original, const Shrunk& shrunk);

}  // namespace vusim::conformance
