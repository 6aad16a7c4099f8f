// Where a test finds an operator's functions.
#pragma once

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "runtime/include/vusim/host/operator_host.h"

namespace gert {

struct OpImplKernelRegistry {
  struct OpImplFunctions {
    ge::graphStatus (*infer_shape)(InferShapeContext*);
    ge::graphStatus (*infer_datatype)(InferDataTypeContext*);
    ge::graphStatus (*infer_shape_range)(InferShapeRangeContext*);
    ge::graphStatus (*tiling)(TilingContext*);
    ge::graphStatus (*gen_simplifiedkey)(TilingContext*, char*);
    void* (*compile_info_creator)();
    std::function<ge::graphStatus(KernelContext*)> tiling_parse{};
  };
  using OpImplFunctionsV2 = OpImplFunctions;
};

struct OppSoDesc {
  OppSoDesc(const std::vector<ge::AscendString>& files, const ge::AscendString& /*package*/)
      : libraries(files) {}

  std::vector<ge::AscendString> libraries;
};

/// Has the hosts that are linked into the program, and those that are added.
class OpImplSpaceRegistryV2 {
 public:
  /// A library that is not there is no mistake, since its hosts may have been linked in.
  ge::graphStatus AddSoToRegistry(const OppSoDesc& package) {
    for (const ge::AscendString& library : package.libraries) {
      if (access(library.GetString(), F_OK) == 0 && !add(library.GetString())) return ge::GRAPH_FAILED;
    }
    return ge::GRAPH_SUCCESS;
  }

  const OpImplKernelRegistry::OpImplFunctions* GetOpImpl(const char* type) {
    if (!is_searched_ && access(beside_program().c_str(), F_OK) == 0) add(beside_program().c_str());
    is_searched_ = true;
    for (const Operators* host : hosts_) {
      if (host->contains(type)) return &found_.try_emplace(type, functions_of(host->at(type))).first->second;
    }
    return nullptr;
  }

 private:
  using Operators = std::map<std::string, vusim::host::Registered>;

  /// Where `vusim test-operator` puts the host of a kernel's test, whose types may have the same names.
  static std::string beside_program() {
    std::string program(4096, '\0');
    program.resize(std::max<ssize_t>(readlink("/proc/self/exe", program.data(), program.size()), 0));
    return program + ".host.so";
  }

  bool add(const char* library) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    void* lister = handle != nullptr ? dlsym(handle, "vusim_registry") : nullptr;
    if (lister == nullptr) {
      std::fprintf(stderr, "vusim: cannot load an operator's host: %s\n", dlerror());
      return false;
    }
    vusim::host::Registry registry{};
    reinterpret_cast<void (*)(vusim::host::Registry*)>(lister)(&registry);
    hosts_.push_back(registry.operators);
    return true;
  }

  static OpImplKernelRegistry::OpImplFunctions functions_of(const vusim::host::Registered& op) {
    using vusim::host::Functions;
    OpImplKernelRegistry::OpImplFunctions functions{
        op.function(&Functions::infer_shape),    op.function(&Functions::infer_type),
        op.function(&Functions::infer_range),    op.function(&Functions::tiling),
        op.function(&Functions::simplified_key), op.function(&Functions::new_compile_info)};
    if (const auto parse = op.function(&Functions::parse))
      functions.tiling_parse = [parse](KernelContext* context) {
        return parse(static_cast<TilingParseContext*>(context));
      };
    return functions;
  }

  std::vector<const Operators*> hosts_{&vusim::host::operators};
  std::map<std::string, OpImplKernelRegistry::OpImplFunctions> found_;
  bool is_searched_ = false;
};

class DefaultOpImplSpaceRegistryV2 {
 public:
  static DefaultOpImplSpaceRegistryV2& GetInstance() {
    static DefaultOpImplSpaceRegistryV2 instance;
    return instance;
  }

  std::shared_ptr<OpImplSpaceRegistryV2> GetSpaceRegistry() const { return registry_; }
  ge::graphStatus SetSpaceRegistry(std::shared_ptr<OpImplSpaceRegistryV2> registry) {
    registry_ = std::move(registry);
    return ge::GRAPH_SUCCESS;
  }

 private:
  std::shared_ptr<OpImplSpaceRegistryV2> registry_ = std::make_shared<OpImplSpaceRegistryV2>();
};

}  // namespace gert
