#pragma once

#include <string>
#include <string_view>

#include "runtime/cc/host_compiler.h"
#include "runtime/cc/installation.h"

namespace vusim::cc {

/// The flags that let the simulator see the code's own loads and stores. The g++ that built vusim loads its
/// plug-in. Any other compiler can only be made to say which bytes it writes.
class Instrumentation {
 public:
  /// `code` are the user's flags.
  Instrumentation(const HostCompiler& compiler, const Installation& installation, const Words& code);

  bool is_whole() const { return is_whole_; }
  /// A line for the user, if it is not.
  static std::string shortfall();

  const Words& compiling() const { return compiling_; }
  /// Further ones, which a precompiled header does not depend on, for a source whose own files have this
  /// text.
  Words for_text(std::string_view text) const;
  /// For reading a device source.
  Words announcing() const;
  Words linking() const;

 private:
  const Installation& installation_;
  bool is_whole_ = false;
  Words compiling_;
};

}  // namespace vusim::cc
