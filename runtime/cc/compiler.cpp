#include "runtime/cc/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iomanip>
#include <set>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "runtime/cc/device_assembly.h"
#include "runtime/cc/gm_qualifier.h"
#include "runtime/cc/instrumentation.h"
#include "runtime/cc/launch_stubs.h"
#include "runtime/cc/launch_syntax.h"
#include "runtime/cc/precompiled_header.h"
#include "runtime/cc/qualifiers.h"
#include "runtime/cc/redefinitions.h"
#include "runtime/cc/two_passes.h"
#include "runtime/cc/ub_arrays.h"
#include "toolchain/cache.h"

namespace vusim::cc {
namespace {

namespace fs = std::filesystem;

/// Whether the file, or one that it includes in quotes, looks like a kernel's.
bool mentions_device(const fs::path& file, const std::vector<fs::path>& folders, std::set<fs::path>& seen) {
  if (!fs::is_regular_file(file) || !seen.insert(fs::canonical(file)).second) return false;
  std::istringstream lines(read_text(file));
  for (std::string line; std::getline(lines, line);) {
    const auto has = [&](std::string_view word) { return line.find(word) != std::string::npos; };
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == std::string::npos || line[start] == '*' || line[start] == '/') continue;
    if (line[start] != '#' || !has("include")) {
      if (has("__global__") && line[start] != '#') return true;
      continue;
    }
    if (has("kernel_operator") || has("tikicpulib.h") || has("asc_simd.h")) return true;
    const std::size_t open = line.find('"') + 1;
    const std::string name = line.substr(open, line.find('"', open) - open);
    const auto in = [&](const fs::path& folder) { return mentions_device(folder / name, folders, seen); };
    if (open != 0 && (in(file.parent_path()) || std::ranges::any_of(folders, in))) return true;
  }
  return false;
}

Words arch_macros(Arch arch) {
  Words options;
  for (const std::string_view macro : traits_of(arch).macros) {
    if (!macro.empty()) options.push_back("-D" + std::string(macro));
  }
  return options;
}

/// As runtime::choose_machine takes it, in a C string in which nothing but the escapes is special.
std::string machine_literal(const ConfigOverrides& machine) {
  std::string text = machine.config.value_or("");
  if (!text.empty() && std::ranges::count(preset_names(), text) == 0) text = fs::absolute(text);
  for (const std::string& setting : machine.settings) text += "\n" + setting;
  std::string literal;
  for (const char c : text) literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  return '"' + literal + '"';
}

/// clang prints a precompiled header's text when it preprocesses. This gives what follows that.
std::string after_prelude(const std::string& text, const fs::path& prelude) {
  const std::size_t last = text.rfind(fmt::format("{}\" 2", prelude.filename().string()));
  const std::size_t back = text.find("\"<built-in>\" 2", last);
  if (back == std::string::npos) return text;
  return text.substr(0, text.find('\n') + 1) + "# 1 \"<built-in>\" 1" + text.substr(text.find('\n', back));
}

/// g++ prints a precompiled header's path as it is, but reads it back as a string literal.
std::string with_quoted_prelude(std::string text, const fs::path& prelude) {
  const std::string path = prelude.string() + ".gch";
  const std::size_t at = text.find('"' + path + '"');
  std::ostringstream quoted;
  quoted << std::quoted(path);
  return at == std::string::npos ? text : text.replace(at, path.size() + 2, quoted.str());
}

/// Gives nothing if the source would compile as it is.
std::optional<std::string> in_plain_cpp(std::string text, bool is_changed) {
  const auto rewrite = [&](std::optional<std::string> (*way)(std::string_view)) {
    std::optional<std::string> result = way(text);
    is_changed |= result.has_value();
    if (result) text = std::move(*result);
  };
  rewrite(rewrite_device_assembly);
  rewrite(rewrite_host_overloads);
  rewrite(rewrite_kernel_kinds);
  rewrite(rewrite_ub_arrays);
  rewrite(rewrite_gm_qualifiers);
  text = without_qualifiers(std::move(text));
  rewrite(rewrite_launches);
  return is_changed ? std::optional(std::move(text)) : std::nullopt;
}

/// How one source is given to the compiler.
struct Unit {
  const Source& source;
  Side side;
  Words code;
  Words after_api;
  fs::path prelude{};
};

/// What the preprocessor made of a source.
struct Expansion {
  ToolResult result;
  std::string text{};
  OwnFiles files{};
  std::string as_written{};  ///< the text of all those files
  bool is_changed = false;   ///< the text is no longer just what the preprocessor gave
};

class Build {
 public:
  explicit Build(const Request& request)
      : request_(request),
        arguments_(sort_arguments(request.arguments)),
        machine_{request.machine.config ? request.machine.config : arguments_.machine.config,
                 arguments_.machine.settings + request.machine.settings},
        arch_(request.arch ? *request.arch : resolve_config(machine_).arch),
        compiler_(request.compiler) {}

  Outcome run() {
    check_inputs();
    bool succeeded = true;
    for (const Source& source : arguments_.sources) {
      const std::string object = arguments_.stop.empty() ? scratch(fmt::format("{}.o", source.link_position))
                                                         : arguments_.output.value_or(default_output(source));
      succeeded &= compile_with_assertions_or_without(source, object);
      arguments_.link[source.link_position] = object;
    }
    const auto is_for_device = [&](const Source& source) { return side_of(source) == Side::device; };
    if (!instrumentation_.is_whole() && std::ranges::any_of(arguments_.sources, is_for_device))
      diagnostics_ += instrumentation_.shortfall();
    succeeded = succeeded && (!arguments_.stop.empty() || link());
    return {succeeded, std::move(diagnostics_)};
  }

 private:
  void check_inputs() const {
    const auto is_file = [](const std::string& word) { return !word.starts_with('-'); };
    if (std::ranges::none_of(arguments_.link, is_file)) throw std::runtime_error("no source to compile");
    if (!arguments_.stop.empty() && arguments_.output && arguments_.sources.size() > 1)
      throw std::runtime_error(fmt::format("-o with {} takes one source", arguments_.stop));
    for (const Source& source : arguments_.sources) {
      if (!fs::is_regular_file(source.path))
        throw std::runtime_error(fmt::format("no file '{}'", source.path));
    }
  }

  std::string scratch(const std::string& name) const { return scratch_.folder() / name; }

  Words including(const char* header) const { return {"-include", installation_.root / header}; }

  std::string default_output(const Source& source) const {
    const std::string stem = fs::path(source.path).stem();
    return arguments_.stop == "-c" ? stem + ".o" : arguments_.stop == "-S" ? stem + ".s" : "-";
  }

  Side side_of(const Source& source) const {
    if (request_.side) return *request_.side;
    std::set<fs::path> seen;
    return source.ascend_c || mentions_device(source.path, arguments_.include_folders, seen) ? Side::device
                                                                                             : Side::host;
  }

  Words headers_for(Side side) const {
    Words headers{"algorithm", "cmath", "cstdint", "cstdio", "cstring", "string", "vector"};
    if (request_.linkage == Linkage::runtime)
      headers = headers + Words{"fstream", "iostream", "iterator", "runtime/include/vusim/runtime/launch.h"};
    // First, since it keeps some of <cmath>'s names out of the kernel's way.
    if (side == Side::device) headers.insert(headers.begin(), "kernel_operator.h");
    return headers + request_.precompiled;
  }

  /// The compiler would name the rule and its file for the scratch file that it is given.
  Words dependency_flags(const Source& source) const {
    Words flags = arguments_.dependencies;
    const auto has = [&](std::string_view flag) { return std::ranges::count(flags, flag) != 0; };
    if (!has("-MD") && !has("-MMD")) return flags;
    fs::path target = arguments_.output.value_or(fs::path(source.path).stem().string() + ".o");
    if (!has("-MT") && !has("-MQ")) flags = flags + Words{"-MQ", target};
    if (!has("-MF")) flags = flags + Words{"-MF", target.replace_extension(".d")};
    return compiler_.is_clang() ? flags : flags + Words{"-fpch-deps"};
  }

  /// A device build erases ASSERT, so a kernel that is right there may have one that does not compile.
  bool compile_with_assertions_or_without(const Source& source, const std::string& output) {
    const std::size_t earlier = diagnostics_.size();
    if (compile(source, output)) return true;
    const std::string expanded = scratch("expanded.ii");
    if (!fs::exists(expanded) || read_text(expanded).find("erasable_assertion_failed({") == std::string::npos)
      return false;
    diagnostics_.resize(earlier);
    if (!compile(source, output, including("ascendc/include/vusim/system/erased_assertions.h"))) return false;
    diagnostics_ += source.path + ": note: an ASSERT does not compile, so all are erased, as on a device\n";
    return true;
  }

  bool compile(const Source& source, const std::string& output, const Words& after_api = {}) {
    // Ahead of the user's folders, which may hold the vendor's own headers.
    Unit unit{source, side_of(source),
              compiler_.dialect() + instrumentation_.compiling() + arguments_.code +
                  Words{"-I", installation_.device_headers(), "-I", installation_.host_headers(),
                        "-idirafter", installation_.root, "-idirafter", installation_.forwarding_headers},
              after_api};
    if (unit.side == Side::device) unit.code = unit.code + arch_macros(arch_);
    precompile(unit, {});
    const Words dependencies = dependency_flags(source);
    const Words ending{arguments_.stop.empty() ? "-c" : arguments_.stop, "-o", output};
    if (arguments_.stop == "-E" || arguments_.stop.starts_with("-M"))
      return run(reading(unit) + dependencies + ending);

    // Launches may come out of macros and headers, so they are looked for after preprocessing.
    Expansion expansion = expand(unit, dependencies);
    if (const SwitchSettings switches = switches_set_by(unit, expansion); !switches.empty()) {
      precompile(unit, switches);
      expansion = expand(unit, dependencies);
    }
    if (!expansion.result.succeeded) return keep(expansion.result);
    unit.code = unit.code + instrumentation_.for_text(expansion.as_written);
    const bool has_two_passes = needs_host_pass(unit, expansion);
    if (has_two_passes && !add_host_pass(unit, dependencies, expansion)) return false;
    if (arguments_.launch_stubs) add_stubs(expansion);
    const std::optional<std::string> rewritten =
        in_plain_cpp(std::move(expansion.text), expansion.is_changed || has_two_passes);
    if (!rewritten) return run(reading(unit) + dependencies + ending);

    keep(expansion.result);
    const std::string expanded = scratch("expanded.ii");
    write_text(expanded, with_quoted_prelude(*rewritten, unit.prelude));
    Words language{"-x", "c++-cpp-output"};
    if (compiler_.is_clang()) {
      language =
          arguments_.macros + Words{"-Wno-parentheses-equality", "-include", unit.prelude, "-x", "c++"};
    }
    // One side may have no use for what the other declares.
    if (has_two_passes) language = Words{"-Wno-unused-const-variable", "-Wno-unused-function"} + language;
    return run(unit.code + arguments_.warnings + language + Words{expanded} + ending);
  }

  void precompile(Unit& unit, const SwitchSettings& switches) const {
    unit.prelude = precompiled_header(compiler_, installation_, headers_for(unit.side), unit.code,
                                      arguments_.macros, switches);
  }

  Words reading(const Unit& unit, const Words& before_source = {}) const {
    Words words = unit.code + arguments_.warnings + arguments_.macros + Words{"-include", unit.prelude};
    if (request_.linkage == Linkage::runtime) {
      if (arguments_.strict) words.emplace_back("-DVUSIM_BUILT_STRICT");
      words = words + Words{"-DVUSIM_MACHINE=" + machine_literal(machine_)} +
              including("runtime/include/vusim/runtime/machine.h");
    }
    if (unit.side == Side::device) words = words + instrumentation_.announcing();
    if (unit.side == Side::device && arguments_.launch_stubs)
      words = words + including("runtime/include/vusim/runtime/launch_stub.h");
    return words + unit.after_api + before_source + arguments_.search + Words{"-x", "c++", unit.source.path};
  }

  Expansion expand(const Unit& unit, const Words& flags) const {
    const std::string file = scratch("expanded.ii");
    const Words marking =
        unit.side == Side::device ? including("runtime/include/vusim/runtime/keep_qualifiers.h") : Words{};
    Expansion made{
        compiler_.run(reading(unit, marking + flags) + Words{"-E", "-fpch-preprocess", "-o", file})};
    if (!made.result.succeeded) return made;
    made.text = compiler_.is_clang() ? after_prelude(read_text(file), unit.prelude) : read_text(file);
    if (std::optional<std::string> respelt = rewrite_bracketed_qualifiers(made.text)) {
      made.text = std::move(*respelt);
      made.is_changed = true;
    }
    const std::array api{installation_.device_headers(), installation_.host_headers()};
    made.files = own_files(made.text, api, arguments_.include_folders);
    for (const std::string& literal : made.files) {
      if (fs::is_regular_file(path_of(literal))) made.as_written += read_text(path_of(literal)) + '\n';
    }
    return made;
  }

  /// Setting one again after the precompiled header may be just why the preprocessor failed.
  SwitchSettings switches_set_by(const Unit& unit, const Expansion& expansion) const {
    if (unit.side == Side::host || (expansion.result.succeeded && !may_set_api_switch(expansion.as_written)))
      return {};
    const std::string file = scratch("definitions.ii");
    const ToolResult result =
        compiler_.run(unit.code + arguments_.macros + arguments_.search +
                      Words{"-w", "-E", "-dD", "-x", "c++", unit.source.path, "-o", file});
    return result.succeeded ? switches_before_api(read_text(file)) : SwitchSettings{};
  }

  /// A suite runs no host code of a kernel's, and the vendor's CPU debugging has one pass.
  bool needs_host_pass(const Unit& unit, const Expansion& expansion) const {
    const auto debugs_on_cpu = [](const std::string& macro) {
      return macro.starts_with("-DASCENDC_CPU_DEBUG") || macro.starts_with("-D__CCE_KT_TEST__");
    };
    return unit.side == Side::device && request_.linkage == Linkage::runtime &&
           std::ranges::none_of(arguments_.macros, debugs_on_cpu) &&
           (mentions_arch_macro(expansion.as_written) ||
            std::ranges::any_of(arguments_.macros, mentions_arch_macro));
  }

  bool add_host_pass(const Unit& unit, const Words& dependencies, Expansion& device) {
    Words flags = including("runtime/include/vusim/runtime/host_pass.h") + dependencies + Words{"-w"};
    const auto rule_flag = std::ranges::find(flags, "-MF");
    const std::string rule = rule_flag != flags.end() ? std::exchange(rule_flag[1], scratch("host.d")) : "";
    Expansion host = expand(unit, flags);
    if (!host.result.succeeded) {
      if (host.result.output.find("#error") == std::string::npos) return keep(host.result);
      diagnostics_ +=
          unit.source.path + ": note: an #error stops the host's pass, so all is read as the device's\n";
      return true;
    }
    if (!rule.empty()) std::ofstream(rule, std::ios::app) << read_text(scratch("host.d"));
    device.files.merge(host.files);
    device.text = join_passes(device.text, host.text, device.files);
    return true;
  }

  void add_stubs(Expansion& expansion) const {
    std::optional<std::string> text = add_launch_stubs(expansion.text, arguments_.macros);
    expansion.is_changed |= text.has_value();
    if (text) expansion.text = std::move(*text);
  }

  bool archive() {
    const std::string output = arguments_.output.value_or("a.out");
    Words command{"ar", "qcs", output};
    std::ranges::copy_if(arguments_.link, std::back_inserter(command),
                         [](const std::string& word) { return word.ends_with(".o"); });
    if (fs::is_regular_file(output)) fs::remove(output);
    return keep(run_tool(command, ".", "A static library takes ar, from binutils"));
  }

  bool link() {
    if (arguments_.archives) return archive();
    const Words supplier = request_.linkage == Linkage::plugin
                               ? Words{"-shared", "-Wl,-Bsymbolic-functions"}
                               : Words{installation_.runtime, "-Xlinker", "-rpath", "-Xlinker",
                                       installation_.runtime.parent_path()};
    return run(arguments_.code + arguments_.warnings + arguments_.link + supplier +
               instrumentation_.linking() +
               Words{VUSIM_WATCHED_CALLS, "-o", arguments_.output.value_or("a.out")});
  }

  bool run(const Words& command) { return keep(compiler_.run(command)); }

  bool keep(const ToolResult& result) {
    diagnostics_ += without_redefinitions(
        result.output, std::array{installation_.device_headers(), installation_.host_headers()});
    return result.succeeded;
  }

  const Request& request_;
  Arguments arguments_;
  ConfigOverrides machine_;
  Arch arch_;
  HostCompiler compiler_;
  Installation installation_ = find_installation();
  Instrumentation instrumentation_{compiler_, installation_, arguments_.code};
  ScratchFolder scratch_;
  std::string diagnostics_;
};

}  // namespace

Outcome compile(const Request& request) { return Build(request).run(); }

std::string toolchain_digest(const std::string& compiler) {
  const Installation installation = find_installation();
  std::set<fs::path> headers;
  for (const char* part : {"ascendc", "isa", "model", "runtime/include"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(installation.root / part)) {
      if (entry.path().extension() == ".h") headers.insert(entry);
    }
  }
  const HostCompiler host(compiler);
  Words parts = host.dialect() +
                Words{host.identity(), fs::exists(installation.plugin) ? read_text(installation.plugin) : ""};
  std::ranges::transform(headers, std::back_inserter(parts), read_text);
  return digest(parts);
}

std::vector<fs::path> prerequisites(const std::string& rule) {
  std::vector<fs::path> files;
  std::string name;
  const auto end_name = [&] {
    if (!name.empty()) files.emplace_back(name);
    name.clear();
  };
  for (std::size_t at = std::min(rule.find(": "), rule.size()) + 1; at < rule.size() && rule[at] != '\n';
       ++at) {
    const std::string_view pair = std::string_view(rule).substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      name += rule[++at];
    } else if (pair == "\\\n" || rule[at] == ' ') {
      at += rule[at] == ' ' ? 0 : 1;
      end_name();
    } else {
      name += rule[at];
    }
  }
  end_name();
  return files;
}

}  // namespace vusim::cc
