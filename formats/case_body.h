// What a case runs, and on what: its tensors, and its program or its kernel.
#pragma once

#include <span>
#include <vector>

#include "formats/contents.h"
#include "formats/node.h"
#include "formats/suite.h"

namespace vusim {

/// Gives each tensor without an `offset` the next aligned address after the one before it in its memory.
std::vector<TensorDeclaration> read_tensors(const Node& tensors, ContentsReader& reader);

Program read_program(const Node& text, std::span<const Buffer> buffers);

const KernelSignature& find_kernel(const Node& name, std::span<const KernelSignature> kernels);

/// Also holds the case's tensors to the kernel's inputs.
KernelCall read_kernel_call(const Node& case_entry, const KernelSignature& kernel,
                            std::span<const TensorDeclaration> tensors);

}  // namespace vusim
