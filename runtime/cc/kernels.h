// The `__global__` functions in text that was preprocessed with keep_qualifiers.h.
#pragma once

#include <vector>

#include "runtime/cc/tokens.h"

namespace vusim::cc {

struct Kernel {
  Token name;
  Tokens head;
  Tokens parameters;  ///< within their brackets
  Tokens body;        ///< within its braces

  Tokens opening_brace() const { return {body.data() - 1, 1}; }
  Tokens closing_brace() const { return {body.data() + body.size(), 1}; }
};

/// Those that are defined, in order.
std::vector<Kernel> kernels_in(Tokens tokens);

}  // namespace vusim::cc
