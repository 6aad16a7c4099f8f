#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace vusim::rtl {

struct ToolResult {
  bool succeeded = false;
  std::string output{};  ///< both streams, without the last line feed
};

/// Runs a program from the PATH in `folder`, with no shell between. Throws std::runtime_error if it cannot
/// be started.
ToolResult run_tool(std::vector<std::string> command, const std::filesystem::path& folder);

}  // namespace vusim::rtl
