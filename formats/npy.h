// NumPy's .npy files.
#pragma once

#include <filesystem>

#include "formats/tensor.h"

namespace vusim {

/// Throws InputError, also for a float64 file, since no element type holds its values.
Tensor read_npy(const std::filesystem::path& file);

/// NumPy has neither bf16 nor s4, so they are widened to f32 and s8. Throws InputError.
void write_npy(const std::filesystem::path& file, const Tensor& tensor);

}  // namespace vusim
