#include "runtime/cc/precompiled_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <stdexcept>

#include "runtime/cc/compiler.h"
#include "toolchain/cache.h"
#include "toolchain/include_search.h"

namespace vusim::cc {
namespace {

namespace fs = std::filesystem;

constexpr const char* header_name = "vusim_prelude.h";

/// A macro that is missed here costs time only: the compiler then reads the headers themselves.
bool could_matter(std::string_view macro) {
  macro.remove_prefix(2);
  const auto starts_it = [&](std::string_view prefix) { return macro.starts_with(prefix); };
  return std::ranges::any_of(std::array{"_", "ASCENDC_", "ASC_"}, starts_it) ||
         std::ranges::any_of(api_switches, starts_it);
}

/// The builds of one set of headers under one set of flags: a folder for each state of their contents.
class Shelf {
 public:
  Shelf(const std::string& key, fs::path root)
      : folder_(cache_folder() / "headers" / key), root_(std::move(root)) {}

  /// The make rule of the latest build, which says what files to look at.
  fs::path rule() const { return folder_ / "latest.d"; }

  fs::path entry() const {
    const std::vector<fs::path> files = prerequisites(read_text(rule()));
    Words contents{ambient_digest(files)};
    for (const fs::path& file : files) {
      if (file.string().starts_with((root_ / "").string()) && file.filename() != header_name)
        contents.push_back(fs::exists(file) ? read_text(file) : "");
    }
    return folder_ / digest(contents);
  }

  std::optional<fs::path> find() const {
    if (!fs::exists(rule())) return std::nullopt;
    const fs::path found = entry();
    if (!fs::exists(found / (std::string(header_name) + ".gch"))) return std::nullopt;
    std::error_code read_only;
    fs::last_write_time(found, fs::file_time_type::clock::now(), read_only);
    return found / header_name;
  }

  /// Each is tens of megabytes. One that was used a moment ago may still be needed by another run.
  void drop_unused() const {
    const auto limit = fs::file_time_type::clock::now() - std::chrono::minutes(10);
    for (const fs::directory_entry& each : fs::directory_iterator(folder_)) {
      if (each.is_directory() && each.last_write_time() < limit) fs::remove_all(each);
    }
  }

 private:
  fs::path folder_;
  fs::path root_;
};

void must_run(const HostCompiler& compiler, const Words& arguments) {
  const ToolResult result = compiler.run(arguments);
  if (!result.succeeded) throw std::runtime_error("cannot precompile the headers:\n" + result.output);
}

}  // namespace

fs::path precompiled_header(const HostCompiler& compiler, const Installation& installation,
                            const Words& headers, const Words& flags, const Words& macros,
                            const SwitchSettings& switches) {
  std::string text = "#pragma GCC system_header\n";  // the user's warning flags are for the user's code
  for (const auto& [name, value] : switches)
    text += fmt::format("#undef {}\n{}", name, value ? fmt::format("#define {} {}\n", name, *value) : "");
  text += "#define VUSIM_IN_PRELUDE\n";
  for (const std::string& header : headers) text += fmt::format("#include <{}>\n", header);
  text += "#undef VUSIM_IN_PRELUDE\n";
  for (const auto& [name, value] : switches) text += fmt::format("#undef {}\n", name);
  Words command = flags;
  std::ranges::copy_if(macros, std::back_inserter(command), could_matter);
  const std::string key = digest(command + Words{compiler.identity(), text, ambient_digest()});

  const Shelf shelf(key, installation.root);
  if (const auto found = shelf.find()) return *found;
  const Workshop workshop("headers-" + key);
  if (const auto found = shelf.find()) return *found;  // another run made it while this one waited

  // The compiled form records where its source lies, so that is put in its final place first.
  const fs::path draft = workshop.folder() / header_name;
  const fs::path rule = workshop.folder() / "rule.d";
  write_text(draft, text);
  must_run(compiler, command + Words{"-x", "c++-header", draft, "-M", "-MF", rule});
  write_text(shelf.rule(), read_text(rule));
  shelf.drop_unused();

  const fs::path header = shelf.entry() / header_name;
  write_text(header.parent_path() / "vusim_includes.h", text);
  write_text(header, "#include \"vusim_includes.h\"\n");  // the pragma means nothing in a main file
  if (compiler.is_clang())
    command = command + Words{"-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"};
  const fs::path compiled = workshop.folder() / "compiled";
  must_run(compiler, command + Words{"-x", "c++-header", header, "-o", compiled, "-MD", "-MF", rule});
  fs::rename(compiled, header.string() + ".gch");
  return header;
}

}  // namespace vusim::cc
