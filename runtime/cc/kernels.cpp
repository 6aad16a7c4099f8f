#include "runtime/cc/kernels.h"

#include <optional>

namespace vusim::cc {
namespace {

/// Gives nothing for a declaration, and for a body that does not end.
std::optional<Kernel> kernel_at(Tokens tokens, std::size_t global) {
  std::size_t start = global;
  while (start > 0 && !is_any(tokens[start - 1], {";", "{", "}"})) --start;
  Kernel kernel;
  for (std::size_t at = global + 1; at < tokens.size() && tokens[at] != ";"; ++at) {
    if (!is_any(tokens[at], {"{", "("})) continue;
    const Tokens inside = inside_brackets(tokens, at);
    if (tokens[at] == "{") {
      kernel.head = tokens.subspan(start, at - start);
      kernel.body = inside;
      return at + 1 + inside.size() < tokens.size() ? std::optional(kernel) : std::nullopt;
    }
    if (is_name(tokens[at - 1]) && !is_any(tokens[at - 1], {"__mix__", "__attribute__", "noexcept"})) {
      kernel.name = tokens[at - 1];
      kernel.parameters = inside;
    }
    at += inside.size() + 1;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Kernel> kernels_in(Tokens tokens) {
  std::vector<Kernel> kernels;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != "__global__") continue;
    if (const std::optional<Kernel> kernel = kernel_at(tokens, at)) kernels.push_back(*kernel);
  }
  return kernels;
}

}  // namespace vusim::cc
