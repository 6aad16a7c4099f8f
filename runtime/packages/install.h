// Puts operators where a host that was built for a device looks for them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runtime/cc/compiler.h"

namespace vusim::packages {

struct Destination {
  std::filesystem::path opp;  ///< holds `vendors`
  std::string vendor;

  std::filesystem::path folder() const { return opp / "vendors" / vendor; }
};

/// The vendor keeps the operators that it had. Gives the names of the new ones. Throws InputError, and so
/// refuses to write among files that vusim did not put there.
std::vector<std::string> install(const std::vector<std::string>& folders, const cc::Request& request,
                                 const Destination& destination);

}  // namespace vusim::packages
