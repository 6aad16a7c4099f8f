// The header that gives a kernel's tests the structs that the operator's host defines.
#pragma once

#include <filesystem>

#include "suite/user_kernel.h"

namespace vusim::cpu_tests {

/// Whether the kernel names its tiling data's struct itself, and so needs no header.
bool registers_own_tiling(const std::filesystem::path& kernel_folder, Arch arch);

/// Loads the host, and gives a file in the cache whose path follows its text. Throws InputError.
std::filesystem::path make_tiling_header(const std::filesystem::path& host_library, const UserKernel& kernel);

}  // namespace vusim::cpu_tests
