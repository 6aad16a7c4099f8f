// The vendor's qualifiers and kernel types, in text that was preprocessed with keep_qualifiers.h.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vusim::cc {

/// Spells `[aicore]` as `__aicore__`, and `[host, aicore]` as both qualifiers. Gives nothing if there is
/// none.
std::optional<std::string> rewrite_bracketed_qualifiers(std::string_view text);

/// The vendor's compiler overloads by side, so a source may declare `get_block_idx` or `get_block_num` again
/// with another type, as a function of the host's. This renames such declarations. Gives nothing if there is
/// none.
std::optional<std::string> rewrite_host_overloads(std::string_view text);

/// Makes each kernel that states its kind start by saying so, on the line of its opening brace. Gives nothing
/// if there is none.
std::optional<std::string> rewrite_kernel_kinds(std::string_view text);

/// The same text with spaces for all that was kept.
std::string without_qualifiers(std::string text);

}  // namespace vusim::cc
