// Running an operator's host side, and what it decides.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats/suite.h"

namespace vusim::conformance::user {

/// One of the operator's declared inputs or outputs.
struct Slot {
  std::string name{};
  bool dynamic = false;
  std::vector<std::string> tensors{};
  int data_type = 0;  ///< as the graph engine numbers them
  int format = 0;
};

struct PlannedOutput {
  std::string name{};
  ElementType type = ElementType::u8;
  Dimensions shape{};
  std::vector<std::uint64_t> fill{};  ///< the bits that every element starts with, if the operator gives any
  bool shaped_by_kernel = false;      ///< `shape` is then the largest
};

struct HostPlan {
  std::string refusal{};  ///< if not empty, nothing else counts
  std::string printed{};
  std::string entry{};
  std::string entry_file{};
  std::vector<Slot> slots{};  ///< the inputs, then the outputs
  std::vector<PlannedOutput> outputs{};
  std::string attrs_json{};  ///< defaults included

  unsigned blocks = 0;  ///< 0 if the outputs are empty, and so nothing is launched
  std::uint64_t tiling_key = 0;
  std::vector<std::byte> tiling{};
  std::string tiling_structs{};  ///< as the kernel needs them declared
  std::uint64_t workspace_bytes = 0;
};

/// The user's code took its process down.
struct Crash : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Runs it in a process of its own, so that its variables start afresh for every case. Throws InputError and
/// Crash.
HostPlan run_host(const std::filesystem::path& library, const Case& test);

}  // namespace vusim::conformance::user
