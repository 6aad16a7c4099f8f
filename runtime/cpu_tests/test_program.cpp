#include "runtime/cpu_tests/test_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/cc/arguments.h"
#include "runtime/cc/installation.h"
#include "runtime/cpu_tests/objects.h"
#include "runtime/cpu_tests/tiling_header.h"
#include "runtime/operators/auto_sync.h"
#include "runtime/operators/source_search.h"
#include "toolchain/cache.h"

namespace vusim::cpu_tests {
namespace {

namespace fs = std::filesystem;
using cc::Words;
using cc::operator+;  // NOLINT(misc-unused-using-decls): the check overlooks operators
using Objects = std::vector<Object>;

constexpr const char* builders = "vusim/host/testing/context_builders.h";

/// A host's functions that no test reaches may name what only the vendor's libraries have. The lines of those
/// that the linker drops count from address 0, so the others must lie far from it.
constexpr const char* drop_unreached = "-Wl,--gc-sections,--section-start=.text=0x1000000";

/// Those that tests do reach may call another arch's code, on a path that they never take.
constexpr const char* bind_when_called =
    "-Wl,--unresolved-symbols=ignore-in-object-files,--export-dynamic,-z,lazy";

Words searching(const Paths& folders) {
  Words flags;
  for (const fs::path& folder : folders) flags.push_back("-I" + fs::absolute(folder).string());
  return flags;
}

Words defining(Words macros) {
  for (std::string& macro : macros) macro.insert(0, "-D");
  return macros;
}

Words files_of(const Objects& objects) {
  Words files;
  for (const Object& object : objects) files.push_back(object.file);
  return files;
}

/// A collection may have one source under two spellings of its name, and then links only the first.
std::optional<fs::path> source_of(const fs::path& header) {
  for (const fs::path& file : code_below(header.parent_path())) {
    if (user::is_source(file) && user::same_name(file.stem().string(), header.stem().string())) return file;
  }
  return std::nullopt;
}

class ProgramBuild {
 public:
  ProgramBuild(const Tests& tests, const Request& request, fs::path program)
      : tests_(tests),
        request_(request),
        program_(std::move(program)),
        kernel_{.place = {tests.home}, .operator_folder = tests.home},
        arch_(resolve_config(request.machine).arch),
        folder_(kernel_, arch_) {}

  std::string run() {
    Objects objects = tests_.kind == Kind::host ? host_tests() : kernel_tests();
    add_harness(objects);
    const Words linked =
        tests_.kind == Kind::host ? files_of(host()) + Words{drop_unreached, bind_when_called} : Words{};
    run_compiler(
        {.arguments = files_of(objects) + linked +
                      Words{watch().file, "-Wl,--wrap=system", "-lgtest_main", "-lgtest", "-o", program_}});
    return errors_;
  }

 private:
  std::string chip() const { return std::string(traits_of(arch_).chips[0]); }
  Words users_flags() const { return defining(request_.defines) + searching(request_.includes); }

  /// What the tests find by `__FILE__` must be the copy, not the user's own.
  Words flags_for(const fs::path& test) const {
    if (read_text(test).find("__FILE__") == std::string::npos) return {};
    const fs::path back = fs::path(".").lexically_relative("build" / tests_.harness.side);
    return {fmt::format("-fmacro-prefix-map={}={}", tests_.harness.root.string(), back.string())};
  }

  Objects host() const {
    const cc::Request recipe{
        .arguments = Words{"-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"} + users_flags() +
                     searching(host_includes_),
        .linkage = cc::Linkage::plugin,
        .side = cc::Side::host,
        .precompiled = {"vusim/host/operator_host.h"}};
    Objects objects;
    for (const fs::path& source : folder_.host_sources()) objects.push_back(store_.compile(source, recipe));
    return objects;
  }

  /// A kernel's tests load it, where they do not link it, since its structs have the names of theirs.
  fs::path host_library() const {
    fs::path library = program_.string() + ".host.so";
    if (!fs::exists(library))
      run_compiler({.arguments = files_of(host()) + Words{drop_unreached, "-o", library},
                    .linkage = cc::Linkage::plugin});
    return library;
  }

  Object on_host(const fs::path& source, const Words& flags) const {
    return store_.compile(source, {.arguments = Words{"-fno-access-control", "-ffunction-sections",
                                                      "-DBUILD_SOC_VERSION=" + chip()} +
                                                users_flags() + searching(tests_.harness.folders) + flags,
                                   .linkage = cc::Linkage::plugin,
                                   .side = cc::Side::host,
                                   .precompiled = {builders, "vusim/host/testing/space_registry.h",
                                                   "filesystem", "fstream", "gtest/gtest.h"}});
  }

  Object on_device(const fs::path& source, const Words& flags) const {
    return store_.compile(source, {.arguments = flags,
                                   .linkage = cc::Linkage::plugin,
                                   .side = cc::Side::device,
                                   .precompiled = {"tikicpulib.h", "fstream", "gtest/gtest.h"},
                                   .arch = arch_});
  }

  /// A stale test of inference should not keep that of tiling from running.
  Objects host_tests() {
    const Words flags = searching(host_includes_) + searching({tests_.harness.root});
    Objects objects;
    for (const fs::path& source : tests_.sources) {
      try {
        objects.push_back(on_host(source, flags + flags_for(source)));
      } catch (const BuildFailure& failure) {
        errors_ += failure.what();
      }
    }
    if (objects.empty()) throw BuildFailure(errors_);
    return objects;
  }

  Words forced_tiling_header() const {
    if (tests_.tiling_header) return {"-include", *tests_.tiling_header};
    if (registers_own_tiling(tests_.home / "op_kernel", arch_))
      return {"-include", "kernel_tiling/kernel_tiling.h"};
    const fs::path header = make_tiling_header(host_library(), kernel_);
    fs::copy_file(header, program_.parent_path() / header.filename());
    return {"-include", header};
  }

  Objects kernel_tests() const {
    const Words flags =
        Words{"-DASCENDC_CPU_DEBUG", "-DKERNELUT", fmt::format("-DUT_SOC_VERSION=\"{}\"", soc())} +
        defining(folder_.kernel_defines()) + tests_.flags + users_flags() +
        searching(tests_.harness.folders) + searching(folder_.kernel_includes()) + searching(host_includes_) +
        forced_tiling_header();
    const Words under_test = flags + Words{"-D__CCE_KT_TEST__"};
    Objects objects;
    for (const fs::path& source : tests_.sources)
      objects.push_back(on_device(source, under_test + flags_for(source)));

    const fs::path driver = cc::find_installation().host_headers() / builders;
    if (std::ranges::any_of(objects, [&](const Object& test) { return test.has_read(driver); }))
      host_library();

    const std::string name = tests_.home.filename();
    const fs::path kernel = folder_.find_entry(name, name).source;
    const auto includes_kernel = [&](const Object& test) { return test.has_read(kernel); };
    if (std::ranges::none_of(objects, includes_kernel)) {
      objects.push_back(as_for_device(kernel, flags, under_test));
    } else if (!std::ranges::all_of(objects, includes_kernel)) {
      objects.push_back(on_device(kernel, under_test));
    }
    return objects;
  }

  /// Under the tests' macro, kernels leave out barriers and calls that the vendor's model for a CPU lacks.
  Object as_for_device(const fs::path& kernel, const Words& flags, const Words& under_test) const {
    try {
      return on_device(kernel, flags);
    } catch (const BuildFailure&) {
      return on_device(kernel, under_test);
    }
  }

  std::string soc() const {
    return traits_of(arch_).only_soc != nullptr ? traits_of(arch_).only_soc : "Ascend910B1";
  }

  /// Of the collection's sources, its `main` and those whose headers are read.
  void add_harness(Objects& objects) const {
    const Harness& harness = tests_.harness;
    const Words flags = searching({harness.root, harness.root / "common/inc"});
    if (harness.main) objects.push_back(on_host(*harness.main, flags));
    std::set<fs::path> taken;
    for (std::size_t next = 0; next < objects.size(); ++next) {
      for (const fs::path& header : Paths(objects[next].read)) {
        if (header.extension() != ".h" || std::ranges::count(harness.folders, header.parent_path()) == 0)
          continue;
        const std::optional<fs::path> source = source_of(header);
        if (source && taken.insert(*source).second) objects.push_back(on_host(*source, flags));
      }
    }
  }

  /// It alone carries the machine into the program, so that the other objects serve every machine.
  Object watch() const {
    ConfigOverrides machine = request_.machine;
    if (user::find_auto_sync_off({tests_.home.filename(), chip()}, folder_.project_folders()))
      machine.settings.insert(machine.settings.begin(), "auto_sync=false");
    if (machine.config && fs::is_regular_file(*machine.config))
      machine.config = fs::absolute(*machine.config);
    return store_.compile(cc::find_installation().host_headers() / "vusim/host/testing/test_watch.h",
                          {.arguments = request_.strict ? Words{"--strict"} : Words{},
                           .side = cc::Side::host,
                           .machine = machine});
  }

  const Tests& tests_;
  const Request& request_;
  fs::path program_;
  UserKernel kernel_;
  Arch arch_;
  user::OperatorFolder folder_;
  Paths host_includes_ = folder_.host_includes();
  ObjectStore store_;
  std::string errors_;
};

}  // namespace

std::string build_program(const Tests& tests, const Request& request, const fs::path& program) {
  return ProgramBuild(tests, request, program).run();
}

}  // namespace vusim::cpu_tests
