// A context that a test has built, with the call that it is a view of.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "runtime/include/vusim/host/contexts.h"

namespace vusim::host {

/// Stands where the vendor's context has the address of an input, which tests clear to withhold it.
struct InputAddress {
  InputAddress& operator=(std::nullptr_t) {
    inputs->shapeless.insert(index);
    return *this;
  }

  Tensors* inputs;
  std::size_t index;
};

}  // namespace vusim::host

struct AsyncAnyValue {
  struct {
    vusim::host::InputAddress pointer;
  } data;
};

/// Tests cast a context that they have built to this.
struct KernelRunContext {
  gert::KernelContext context;
  std::size_t input_size = 0;
  AsyncAnyValue** values = nullptr;
};

namespace vusim::host {

struct BuiltCall {
  explicit BuiltCall(Node described) : node(std::move(described)) {
    for (std::size_t index = 0; index < node.inputs.present.size(); ++index)
      addresses.push_back(&values.emplace_back(AsyncAnyValue{{{&node.inputs, index}}}));
    front.input_size = addresses.size();
    front.values = addresses.data();
  }
  BuiltCall(const BuiltCall&) = delete;
  BuiltCall& operator=(const BuiltCall&) = delete;

  Node node;
  KernelRunContext front{gert::KernelContext(node)};
  std::deque<AsyncAnyValue> values;
  std::vector<AsyncAnyValue*> addresses;
  std::deque<gert::Tensor> bounds;  ///< of the node's ranges
};

}  // namespace vusim::host

namespace gert {

template <class Context>
struct ContextHolder {
  static_assert(sizeof(Context) == sizeof(KernelContext), "tests cast one kind of context to another");

  Context* GetContext() const { return call ? static_cast<Context*>(&call->front.context) : nullptr; }

  std::unique_ptr<vusim::host::BuiltCall> call{};
};

}  // namespace gert
