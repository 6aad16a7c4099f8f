// NumPy's .npy files.
#pragma once

#include <filesystem>
#include <string_view>

#include "formats/tensor.h"

namespace vusim {

/// What every .npy file starts with.
inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// Throws InputError, also for a float64 file, since no element type holds its values.
Tensor read_npy(const std::filesystem::path& file, const Limits& limits = {});

/// Converts the file's values to `type`, rounding to nearest even for a float type. Throws InputError if one
/// overflows it, or is not a whole number that an integer type holds.
Tensor read_npy_as(const std::filesystem::path& file, ElementType type, const Limits& limits = {});

/// Throws InputError if the file cannot be read as any type.
void check_npy(const std::filesystem::path& file, const Limits& limits);

/// NumPy has neither bf16 nor s4, so they are widened to f32 and s8. Throws InputError.
void write_npy(const std::filesystem::path& file, const Tensor& tensor);

}  // namespace vusim
