#include "ascendc/include/vusim/addressable.h"
#include "ascendc/stack/users_code.h"

namespace vusim::ascendc {

Caller caller_before(const void* return_address, Caller otherwise) {
  const auto lock = lock_debug_information();
  const UsersCode& code = users_code_at(reinterpret_cast<std::uintptr_t>(return_address) - 1);
  if (code.calls.empty()) return otherwise;
  const SourceLine& line = code.calls.front().line;
  return SourceSite{line.file.c_str(), line.line};
}

}  // namespace vusim::ascendc
