#include "runtime/packages/install.h"

#include <fmt/format.h>

#include <set>

#include "io/input_error.h"
#include "runtime/cc/arguments.h"
#include "runtime/packages/package.h"
#include "toolchain/cache.h"

namespace vusim::packages {
namespace {

namespace fs = std::filesystem;

constexpr const char* mark = ".vusim";

constexpr const char* environment =
    R"(# Source this, to build and run hosts with the operators that are installed here.
vusim_vendor=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export ASCEND_CUSTOM_OPP_PATH=$vusim_vendor${ASCEND_CUSTOM_OPP_PATH:+:$ASCEND_CUSTOM_OPP_PATH}
export CPATH=$vusim_vendor/op_api/include${CPATH:+:$CPATH}
export LIBRARY_PATH=$vusim_vendor/op_api/lib${LIBRARY_PATH:+:$LIBRARY_PATH}
export LD_LIBRARY_PATH=$vusim_vendor/op_api/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
unset vusim_vendor
)";

void require_ours(const Destination& destination) {
  const fs::path& opp = destination.opp;
  const std::string& vendor = destination.vendor;
  if (vendor.empty() || vendor.front() == '.' || vendor.find_first_of("/,\n") != std::string::npos)
    throw InputError({"--vendor"}, fmt::format("'{}' is no name for a folder", vendor));
  const bool has_others =
      fs::exists(opp / "vendors") || fs::exists(opp / "built-in") || fs::exists(opp / "version.info");
  const bool is_in_toolkit = fs::exists(opp / "opp") ||
                             fs::exists(fs::weakly_canonical(opp).parent_path() / "compiler/version.info");
  if (!fs::exists(opp / mark) && (has_others || is_in_toolkit))
    throw InputError({opp},
                     "this is a toolkit's folder, and not the 'opp' of vusim's; name another with --into");
}

/// The file lists them from the first to be searched.
void list_vendor(const Destination& destination) {
  const fs::path file = destination.opp / "vendors/config.ini";
  const std::string text = fs::exists(file) ? read_text(file) : "=";
  const std::string others = text.substr(text.find('=') + 1, text.find('\n') - text.find('=') - 1);
  if (("," + others + ",").find("," + destination.vendor + ",") == std::string::npos)
    write_text(file,
               fmt::format("load_priority={}{}{}\n", destination.vendor, others.empty() ? "" : ",", others));
}

void link(const fs::path& vendor, const cc::Request& request) {
  std::set<fs::path> objects;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(vendor / "objects")) {
    if (entry.is_regular_file()) objects.insert(entry);
  }
  fs::create_directories(vendor / "op_api/lib");
  cc::Words arguments{"-shared", "-Wl,-Bsymbolic-functions", allow_shared_objects, "-o",
                      vendor / "op_api/lib/libcust_opapi.so"};
  arguments.insert(arguments.end(), objects.begin(), objects.end());
  const cc::Outcome outcome = cc::compile({.arguments = arguments, .compiler = request.compiler});
  if (!outcome.succeeded) throw InputError({vendor}, "the operators do not link:\n" + outcome.diagnostics);
}

}  // namespace

std::vector<std::string> install(const std::vector<std::string>& folders, const cc::Request& request,
                                 const Destination& destination) {
  require_ours(destination);
  std::vector<Package> packages;
  std::ranges::transform(folders, std::back_inserter(packages),
                         [&](const std::string& folder) { return build_package(folder, request); });

  const fs::path vendor = destination.folder();
  const Workshop alone("install-" + digest({fs::weakly_canonical(destination.opp)}));
  if (!fs::exists(destination.opp / mark))
    write_text(destination.opp / mark, "vusim install-operator writes here.\n");
  std::vector<std::string> names;
  for (const Package& package : packages) {
    const fs::path objects = vendor / "objects" / package.name;
    fs::remove_all(objects);
    for (std::size_t nth = 0; nth < package.objects.size(); ++nth)
      write_text(objects / fmt::format("{}.o", nth), read_text(package.objects[nth]));
    for (const auto& [path, text] : package.headers) write_text(vendor / "op_api/include" / path, text);
    names.push_back(package.name);
  }
  link(vendor, request);
  write_text(vendor / "bin/set_env.bash", environment);
  list_vendor(destination);
  return names;
}

}  // namespace vusim::packages
