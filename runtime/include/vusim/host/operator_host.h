// What every source of an operator's host side starts with. Hosts count on the vendor's headers to bring in
// much of the standard library.
#pragma once

#include <math.h>  // NOLINT(modernize-deprecated-headers): hosts call the float overloads without std::

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "runtime/include/vusim/host/device_log.h"
#include "runtime/include/vusim/host/registry.h"

// The vendor's headers declare these too, whichever of them a host includes.
using std::string;
namespace AscendC {}

extern "C" [[gnu::used, gnu::visibility("default")]] inline void vusim_registry(
    vusim::host::Registry* registry) {
  *registry = {&vusim::host::operators, &vusim::host::tiling_classes, &vusim::host::ambient_machine,
               &vusim::host::error_sink};
}
