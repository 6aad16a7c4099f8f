// Tiling classes that are tried in turn. Each of the vendor's collections has these names in a namespace of
// its own, so this serves an operator that was taken out of its collection.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "runtime/include/vusim/host/tiling/tiling_base.h"

namespace vusim::host::collections {

using namespace tiling_base;

class TilingRegistry {
 public:
  static TilingRegistry& GetInstance() {
    static TilingRegistry registry;
    return registry;
  }

  template <class Class>
  bool add(const std::string& type, std::int32_t priority) {
    classes_[type][priority] = [](gert::TilingContext* context) {
      return std::make_unique<Class>(context)->DoTiling();
    };
    return true;
  }

  /// The lowest number goes first.
  ge::graphStatus DoTilingImpl(gert::TilingContext* context) {
    for (const auto& [priority, tiling] : classes_[context->GetNodeType()]) {
      if (const ge::graphStatus status = tiling(context); status != ge::GRAPH_PARAM_INVALID) return status;
    }
    log_error("none of the operator's tiling classes takes these inputs");
    return ge::GRAPH_FAILED;
  }

 private:
  std::map<std::string, std::map<std::int32_t, ge::graphStatus (*)(gert::TilingContext*)>> classes_;
};

}  // namespace vusim::host::collections

namespace Ops::Base {
using namespace vusim::host::collections;
}
namespace Ops::Math::OpTiling {
using namespace vusim::host::collections;
}
namespace Ops::NN::OpTiling {
using namespace vusim::host::collections;
}
namespace Ops::NN::Optiling {
using namespace vusim::host::collections;
}
namespace Ops::Cv::OpTiling {
using namespace vusim::host::collections;
}
namespace Ops::Transformer::OpTiling {
using namespace vusim::host::collections;
}
namespace optiling {
using namespace vusim::host::collections;
}

#ifndef REGISTER_TILING_TEMPLATE
#define REGISTER_TILING_TEMPLATE(type, name, priority) \
  VUSIM_AT_LOAD = ::vusim::host::collections::TilingRegistry::GetInstance().add<name>(type, priority)
#endif
#ifndef REGISTER_OPS_TILING_TEMPLATE
#define REGISTER_OPS_TILING_TEMPLATE(type, name, priority) REGISTER_TILING_TEMPLATE(#type, name, priority)
#endif
