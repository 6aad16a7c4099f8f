#include "runtime/packages/package.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/cc/arguments.h"
#include "runtime/operators/invocation.h"
#include "runtime/operators/kernel_library.h"
#include "runtime/packages/interface.h"
#include "runtime/packages/layer.h"
#include "runtime/packages/symbols.h"
#include "toolchain/cache.h"
#include "toolchain/include_search.h"
#include "toolchain/kept_build.h"
#include "toolchain/worker_pool.h"

namespace vusim::packages {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interface, name, header, declarations, definitions)

namespace {

namespace fs = std::filesystem;
using cc::Words;
using cc::operator+;  // NOLINT(misc-unused-using-decls): the check overlooks operators
using Interfaces = std::map<std::string, std::vector<Interface>>;  // by operator

constexpr const char* base_header = "#pragma once\n#include \"aclnn/aclnn_base.h\"\n";

/// In a process of its own, since loading a host runs the user's code.
Interfaces read_interfaces(const fs::path& host, const UserKernel& sources) {
  const auto read = [&](std::size_t) {
    Interfaces found;
    try {
      for (const auto& [type, registered] : *user::load_host(host, sources).operators) {
        if (registered.definition) found[type] = interfaces_of(type, *registered.definition);
      }
    } catch (const InputError& error) {
      return nlohmann::json(error.cause).dump();
    }
    return found.empty() ? nlohmann::json("the host side defines no operator with OP_ADD").dump()
                         : nlohmann::json(found).dump();
  };
  Reply reply;
  run_in_workers(
      {.count = 1, .work = read, .deliver = [&](std::size_t, const Reply& answer) { reply = answer; }}, {});
  if (reply.ending != Reply::Ending::answered)
    throw InputError(sources.place, "in the host side, " + reply.text);
  const nlohmann::json answer = nlohmann::json::parse(reply.text);
  if (answer.is_string()) throw InputError(sources.place, answer);
  return answer;
}

UserKernel sources_in(const fs::path& folder, const cc::Arguments& arguments) {
  if (!fs::is_directory(folder)) throw InputError({folder}, "no such folder");
  UserKernel sources{.place = {folder}, .operator_folder = fs::canonical(folder)};
  for (const std::string& macro : arguments.macros) {
    if (macro.starts_with("-D")) sources.defines.push_back(macro.substr(2));
  }
  for (const fs::path& include : arguments.include_folders) sources.includes.push_back(fs::absolute(include));
  return sources;
}

template <class Texts>
std::string literals(const Texts& texts) {
  std::string list;
  for (const auto& text : texts) list += fmt::format("{:?}, ", std::string(text));
  return list;
}

/// These two give a place in the cache that is named for its contents, so that it never changes.
fs::path kept_text(const char* name, const std::string& text) {
  const fs::path file = cache_folder() / "packages" / digest({text}) / name;
  if (!fs::exists(file)) write_text(file, text);
  return file;
}

fs::path kept_headers(const Package& package) {
  const fs::path folder = cache_folder() / "packages" / digest({fmt::format("{}", package.headers)});
  for (const auto& [path, text] : package.headers) {
    if (!fs::exists(folder / path)) write_text(folder / path, text);
  }
  return folder;
}

class Packer {
 public:
  Packer(const fs::path& folder, const cc::Request& request)
      : request_(request),
        arguments_(cc::sort_arguments(request.arguments)),
        sources_(sources_in(folder, arguments_)),
        arch_(resolve_config({request.machine.config ? request.machine.config : arguments_.machine.config})
                  .arch),
        folder_(sources_, arch_) {}

  Package pack() {
    const Interfaces interfaces = read_interfaces(user::build_host(sources_, folder_), sources_);
    package_.name = interfaces.begin()->first;
    const Layer layer = find_layer(*sources_.operator_folder);
    std::string written_by_hand;
    for (const fs::path& source : layer.sources) written_by_hand += read_text(source);
    for (const fs::path& header : layer.headers)
      add_header(header.filename(), fmt::format("#include \"{}\"\n", header.string()));
    for (const char* name : {"aclnn_util.h", "op_api/aclnn_util.h"}) add_header(name, base_header);
    for (const auto& [type, generated] : interfaces) {
      offer(type, *sources_.operator_folder);
      for (const Interface& interface : generated) generate(interface, written_by_hand);
    }
    if (!layer.sources.empty()) compile_layer(layer);
    add_object(kept_text("glue.cpp", "#include \"vusim/opdev/package.h\"\n#line 1 \"<vusim>\"\n" + glue_),
               {});
    return std::move(package_);
  }

 private:
  void add_header(const std::string& name, const std::string& text) {
    for (const std::string& path : {name, "aclnnop/" + name}) package_.headers.try_emplace(path, text);
  }

  void offer(const std::string& type, const fs::path& folder) {
    if (!offered_.insert(type).second) return;
    glue_ += fmt::format(
        "static const bool offers_{} = vusim::aclnn::offer({{{:?}, {:?}, {{{}}}, {{{}}}}});\n",
        offered_.size(), type, folder.string(), literals(sources_.defines), literals(sources_.includes));
  }

  /// An inner one only if the layer calls it, and the other only if the layer has none of that name.
  void generate(const Interface& interface, const std::string& written_by_hand) {
    const bool is_inner = interface.name.starts_with("aclnnInner");
    if (is_inner != (written_by_hand.find(interface.name + "GetWorkspaceSize") != std::string::npos)) return;
    add_header(interface.header, base_header + interface.declarations);
    glue_ += interface.definitions;
  }

  /// A function that no source defines may well lie on a path that this chip never takes.
  void compile_layer(const Layer& layer) {
    for (const fs::path& source : layer.sources) compile_part_of_layer(source);
    std::set<std::string> missing;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      missing = missing_functions(package_.objects);
      std::set<std::string> wanted;
      for (const std::string& symbol : missing)
        wanted.insert(function_named(symbol).substr(function_named(symbol).rfind(':') + 1));
      for (const Sibling& sibling : find_siblings({read_.begin(), read_.end()}, wanted, offered_, arch_)) {
        if (compiled_.contains(sibling.source)) continue;
        compile_part_of_layer(sibling.source);
        for (const std::string& type : sibling.types) offer(type, sibling.folder);
        has_grown = true;
      }
    }
    for (const std::string& symbol : missing) {
      if (glue_.find(" " + symbol + "(") != std::string::npos) continue;
      glue_ += fmt::format(
          "[[gnu::weak]] void stub{0}() asm(\"{0}\");\nvoid stub{0}() {{ "
          "vusim::aclnn::refuse_unsupported({1:?}); }}\n",
          symbol, function_named(symbol));
    }
    glue_ += "static const bool has_sink = (vusim::host::error_sink = vusim::aclnn::note_error);\n";
  }

  void compile_part_of_layer(const fs::path& source) {
    compiled_.insert(fs::weakly_canonical(source));
    std::vector<fs::path> includes = sources_.includes;
    includes.push_back(source.parent_path());
    std::ranges::copy(folder_.interface_includes(), std::back_inserter(includes));
    includes.push_back(kept_headers(package_));
    add_object(source, includes);
  }

  void add_object(const fs::path& source, const std::vector<fs::path>& includes) {
    Words flags{"-w", "-fpermissive", "-c", source};
    for (const std::string& define : sources_.defines) flags.push_back("-D" + define);
    for (const fs::path& folder : includes) flags.push_back("-I" + folder.string());
    const ConfigOverrides& machine = request_.machine;
    KeptBuild kept(digest({cc::toolchain_digest(request_.compiler), ambient_digest(), digest(flags),
                           machine.config.value_or(""), digest(machine.settings)}),
                   ".o");
    package_.objects.push_back(kept.product([&](const fs::path& object) {
      const std::string rule = object.string() + ".d";
      const cc::Outcome outcome = cc::compile({.arguments = flags + Words{"-MMD", "-MF", rule, "-o", object},
                                               .side = cc::Side::host,
                                               .precompiled = {"vusim/opdev/layer.h"},
                                               .machine = machine,
                                               .compiler = request_.compiler});
      if (!outcome.succeeded)
        throw InputError(sources_.place, "the aclnn layer does not build:\n" + outcome.diagnostics);
      kept.watch(cc::prerequisites(read_text(rule)), includes);
    }));
    std::ranges::copy_if(kept.watched(), std::inserter(read_, read_.end()),
                         [](const fs::path& file) { return fs::is_regular_file(file); });
  }

  const cc::Request& request_;
  cc::Arguments arguments_;
  UserKernel sources_;
  Arch arch_;
  user::OperatorFolder folder_;
  Package package_;
  std::string glue_;
  std::set<std::string> offered_;
  std::set<fs::path> compiled_;
  std::set<fs::path> read_;
};

}  // namespace

Package build_package(const fs::path& folder, const cc::Request& request) {
  return Packer(folder, request).pack();
}

void add_operators(cc::Request& request, const std::vector<std::string>& folders) {
  Words more;
  for (const std::string& folder : folders) {
    const Package package = build_package(folder, request);
    const fs::path headers = kept_headers(package);
    more = more + Words{"-I", headers, allow_shared_objects} +
           Words(package.objects.begin(), package.objects.end());
  }
  request.arguments = request.arguments + more;
}

}  // namespace vusim::packages
