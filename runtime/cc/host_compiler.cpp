#include "runtime/cc/host_compiler.h"

#include <cstdlib>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "toolchain/cache.h"

namespace vusim::cc {

HostCompiler::HostCompiler(const std::string& command) {
  const char* variable = std::getenv("CXX");
  std::istringstream words(command.empty() && variable != nullptr ? variable : command);
  command_.assign(std::istream_iterator<std::string>(words), {});
  if (command_.empty()) command_ = {"g++"};
  const ToolResult version = run({"--version"});
  if (!version.succeeded) throw std::runtime_error(command_[0] + " --version failed:\n" + version.output);
  version_ = version.output;
}

ToolResult HostCompiler::run(const Words& arguments) const {
  return run_tool(command_ + arguments, ".",
                  "Compiling a kernel takes g++ 12 or clang++ 16, or later; CXX can name one");
}

std::string HostCompiler::identity() const { return digest(command_ + Words{version_}); }

Words HostCompiler::dialect() const {
  // Without the stack's protection, a large local array would reach past its core's stack into another's.
  // A call that became a jump would be missing from a finding's callers.
  // The UB's first byte is at a null pointer.
  const Words both{"-std=gnu++20",
                   "-g",
                   "-fPIC",
                   "-fno-strict-aliasing",
                   "-fno-delete-null-pointer-checks",
                   "-fstack-clash-protection",
                   "-fno-optimize-sibling-calls",
                   "-ffp-contract=off",
                   "-fno-char8_t",
                   "-Wno-deprecated",
                   "-Wno-unknown-pragmas"};
  if (is_clang()) {
    return both + Words{"-Wno-c++11-narrowing",        "-Wno-unknown-attributes",
                        "-Wno-gnu-line-marker",        "-Wno-ambiguous-reversed-operator",
                        "-Wno-unknown-warning-option", "-Qunused-arguments"};
  }
  // If 0.0 / 0.0 were left to the host to compute, the NaN could have its sign bit set.
  // Unique symbols would be shared between two builds of one kernel that are loaded together.
  return both + Words{"-Wno-narrowing",
                      "-Wno-attributes",
                      "-Wno-volatile",
                      "-Wno-deprecated-enum-enum-conversion",
                      "-Wno-deprecated-enum-float-conversion",
                      "-fpermissive",
                      "-fno-trapping-math",
#ifdef __x86_64__
                      "-D__fp16=_Float16",  // which g++ has only for Arm
#endif
                      "-fno-gnu-unique"};
}

}  // namespace vusim::cc
