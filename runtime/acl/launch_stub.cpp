#include "runtime/include/vusim/runtime/launch_stub.h"

#include <utility>

#include "runtime/acl/host_call.h"

namespace vusim::runtime {
namespace {

class StubCall : public HostCall {
 public:
  using HostCall::HostCall;

  aclError launch(const char* kernel, Blocks blocks, void (*body)(void*), void* closure) {
    const aclError earlier = std::exchange(device_->last_error, ACL_SUCCESS);
    run_blocks({kernel, {call_.site.file, call_.site.line}, blocks}, body, closure);
    return device_->last_error != ACL_SUCCESS ? device_->last_error
                                              : std::exchange(device_->last_error, earlier);
  }

  aclError refuse() { return fail(Rule::acl_misuse, "is launched with a null pointer for a struct"); }
};

}  // namespace

std::uint32_t run_stub(const char* kernel, Blocks blocks, void (*body)(void*), void* closure) {
  return StubCall(kernel).launch(kernel, blocks, body, closure);
}

std::uint32_t refuse_stub(const char* kernel) { return StubCall(kernel).refuse(); }

}  // namespace vusim::runtime
