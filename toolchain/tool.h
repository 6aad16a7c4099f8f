#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace vusim {

struct ToolResult {
  bool succeeded = false;
  std::string output{};  ///< both streams, without the last line feed
};

/// Takes the output as it comes, so that the result has none.
using OutputRelay = std::function<void(std::string_view)>;

/// Runs a program from the PATH in `folder`, with no shell between. Throws std::runtime_error, which ends
/// in `advice`, if it cannot be started. Ctrl-C or a time limit ends the program and all that it started.
ToolResult run_tool(std::vector<std::string> command, const std::filesystem::path& folder,
                    std::string_view advice, const OutputRelay& relay = {});

}  // namespace vusim
