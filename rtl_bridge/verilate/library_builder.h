// From a design's sources to its shared library in the cache.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "formats/design_file.h"

namespace vusim::rtl {

struct BuiltLibrary {
  std::filesystem::path file;
  std::string hash;  ///< of the design: the same with and without tracing
};

/// Throws as build_design does.
BuiltLibrary build_library(const DesignDescription& design, bool traceable,
                           const std::function<void(std::string_view)>& announce);

}  // namespace vusim::rtl
