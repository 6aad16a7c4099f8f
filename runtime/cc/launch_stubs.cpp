#include "runtime/cc/launch_stubs.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "runtime/cc/kernels.h"

namespace vusim::cc {
namespace {

bool defines(std::span<const std::string> macros, std::string_view name) {
  bool is_defined = false;
  for (const std::string_view macro : macros) {
    if (macro.substr(2, macro.find('=') - 2) == name) is_defined = macro.starts_with("-D");
  }
  return is_defined;
}

/// Each without its default value.
std::vector<Tokens> parameters_of(const Kernel& kernel) {
  const Tokens all = kernel.parameters;
  std::vector<Tokens> parameters;
  if (all.empty() || (all.size() == 1 && all.front() == "void")) return parameters;
  for (auto start = all.begin(); start != all.end();) {
    int depth = 0;
    const auto end = std::find_if(start, all.end(), [&](Token token) {
      depth += nesting(token) + static_cast<int>(token == "<") - static_cast<int>(token == ">");
      return depth == 0 && token == ",";
    });
    parameters.emplace_back(start, std::find(start, end, "="));
    start = end == all.end() ? end : end + 1;
  }
  return parameters;
}

/// `from_end` is 1 for the last parameter.
void move_workspace(const Kernel& kernel, std::size_t from_end, Rewriter& rewriter) {
  const std::vector<Tokens> parameters = parameters_of(kernel);
  if (parameters.size() < from_end || parameters.end()[-from_end].empty()) {
    return rewriter.replace(kernel.opening_brace(),
                            R"({ static_assert(false, "HAVE_WORKSPACE: this kernel takes no workspace");)");
  }
  const Tokens last_token = parameters.end()[-from_end].last(1);
  Token name = last_token.front();
  if (!is_name(name)) {
    name = "vusim_workspace";
    rewriter.replace(last_token, fmt::format("{} {}", last_token.front(), name));
  }
  rewriter.replace(kernel.opening_brace(), fmt::format("{{ ::vusim::runtime::enter_workspace({});", name));
}

std::string stub_for(const Kernel& kernel) {
  std::string parameters;
  std::string arguments;
  for (std::size_t at = 0, count = parameters_of(kernel).size(); at < count; ++at) {
    parameters += fmt::format(", vusim_stub_{}::Parameter<{}> vusim_{}", kernel.name, at, at);
    arguments += fmt::format(", vusim_{}", at);
  }
  return fmt::format(
      R"(using vusim_stub_{0} = ::vusim::runtime::LaunchStub<{0}>; )"
      R"([[gnu::used, gnu::retain]] static constexpr auto vusim_prototype_{0} = vusim_stub_{0}::prototype("{0}"); )"
      R"(extern "C" [[gnu::weak, gnu::visibility("default")]] ::std::uint32_t )"
      R"(aclrtlaunch_{0}(::std::uint32_t vusim_blocks, void* vusim_stream{1}) )"
      R"({{ return vusim_stub_{0}::launch("{0}", vusim_blocks, vusim_stream{2}); }})",
      kernel.name, parameters, arguments);
}

}  // namespace

std::optional<std::string> add_launch_stubs(std::string_view text, std::span<const std::string> macros) {
  const std::vector<Token> tokens = tokenise(text);
  const std::vector<Kernel> kernels = kernels_in(tokens);
  Rewriter rewriter(text);
  for (const Kernel& kernel : kernels) {
    if (defines(macros, "HAVE_WORKSPACE"))
      move_workspace(kernel, defines(macros, "HAVE_TILING") ? 2 : 1, rewriter);
    if (std::ranges::count(kernel.head, "template") == 0 &&
        std::ranges::count(kernels, kernel.name, &Kernel::name) == 1)
      rewriter.replace(kernel.closing_brace(), "} " + stub_for(kernel));
  }
  return std::move(rewriter).finish();
}

}  // namespace vusim::cc
