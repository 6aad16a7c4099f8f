#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vusim::cc {

/// For preprocessed text in which `__gm__` was kept. Where it declares a pointer into GM, or a variable that
/// lies there, it becomes an attribute for the compiler's plug-in. A template that is specialised on `__gm__
/// T` gets an argument that nothing matches, since here no type is qualified so. Gives nothing if there is
/// neither.
std::optional<std::string> rewrite_gm_qualifiers(std::string_view text);

}  // namespace vusim::cc
