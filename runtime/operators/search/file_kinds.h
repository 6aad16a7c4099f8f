// Which of an operator's files are for what, by the names that the vendor's collections give them.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "isa/ops/arch.h"
#include "runtime/operators/search/collection.h"
#include "runtime/operators/search/outline.h"

namespace vusim::user {

/// Whether they differ only in case and underscores, as an operator's type and its kernel's name do.
bool same_name(std::string_view first, std::string_view second);
bool has_name(std::span<const std::string> names, std::string_view name);

bool is_source(const std::filesystem::path& file);
/// False for a header, a kernel, a program, and a source of the aclnn interface.
bool is_host_source(const std::filesystem::path& file, const Outline& outline);

/// The code below a folder, without that of other archs, of tests and of the aclnn interface.
Paths files_for(Arch arch, const std::filesystem::path& folder);
/// The sources that `files_for` leaves out only because of their arch.
Paths sources_for_other_archs(Arch arch, const std::filesystem::path& folder);

}  // namespace vusim::user
