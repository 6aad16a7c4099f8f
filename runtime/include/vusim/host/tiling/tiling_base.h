// The base of tiling that is written as a class, and the helpers that come with it.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/include/vusim/host/log.h"
#include "runtime/include/vusim/host/registry.h"

namespace vusim::host::tiling_base {

inline const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape one{1};
  return shape.IsScalar() ? one : shape;
}

/// Neither arch has the register-based vector unit.
inline bool IsRegbaseSocVersion(const gert::ExtendedKernelContext* /*context*/ = nullptr) { return false; }

struct AiCoreParams {
  std::uint64_t ubSize = 0, blockDim = 0, numBlocks = 0, aicNum = 0, l1Size = 0, l0aSize = 0, l0bSize = 0,
                l0cSize = 0;
};

struct CompileInfoCommon {
  std::uint32_t aivNum, aicNum;
  std::uint64_t ubSize, l1Size, l0aSize, l0bSize, l0cSize, l2CacheSize;
  std::int64_t coreNum;
  std::int32_t socVersion;
  std::uint32_t rsvd;
};

class TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : context_(context) {}
  virtual ~TilingBaseClass() = default;

  /// GRAPH_PARAM_INVALID leaves the inputs to the next class.
  ge::graphStatus DoTiling() {
    using Self = TilingBaseClass;
    for (const auto step :
         {&Self::GetShapeAttrsInfo, &Self::GetPlatformInfo, &Self::capability, &Self::DoOpTiling,
          &Self::DoLibApiTiling, &Self::GetWorkspaceSize, &Self::PostTiling}) {
      if (const ge::graphStatus status = (this->*step)(); status != ge::GRAPH_SUCCESS) return status;
    }
    return context_->SetTilingKey(GetTilingKey());
  }
  virtual void Reset(gert::TilingContext* context) { context_ = context; }

 protected:
  virtual bool IsCapable() = 0;
  virtual ge::graphStatus GetPlatformInfo() = 0;
  virtual ge::graphStatus GetShapeAttrsInfo() = 0;
  virtual ge::graphStatus DoOpTiling() = 0;
  virtual ge::graphStatus DoLibApiTiling() = 0;
  virtual ge::graphStatus GetWorkspaceSize() = 0;
  virtual ge::graphStatus PostTiling() = 0;
  virtual std::uint64_t GetTilingKey() const = 0;
  virtual void DumpTilingInfo() {}

  gert::TilingContext* context_;
  std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
  std::uint32_t blockDim_ = 0;
  std::uint32_t numBlocks_ = 0;
  std::uint64_t workspaceSize_ = 0;
  std::uint64_t tilingKey_ = 0;
  AiCoreParams aicoreParams_;

 private:
  ge::graphStatus capability() { return IsCapable() ? ge::GRAPH_SUCCESS : ge::GRAPH_PARAM_INVALID; }
};

}  // namespace vusim::host::tiling_base

namespace Ops::Base {
using namespace vusim::host::tiling_base;
}
