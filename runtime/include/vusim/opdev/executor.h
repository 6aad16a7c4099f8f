// Phase one of a call queues tasks on an executor, and phase two runs them.
#pragma once

#include <functional>
#include <string_view>
#include <variant>

#include "runtime/include/vusim/opdev/values.h"

namespace vusim::aclnn {

/// An input, output or attribute. Null pointers stand for what is left out.
struct Argument {
  using Numbers = std::vector<Number>;

  Argument(std::nullptr_t = nullptr) {}
  Argument(const aclTensor* tensor) { take(tensor); }
  Argument(const aclTensorList* list) { take(list); }
  Argument(const aclScalar* scalar) { take(scalar); }
  Argument(const aclScalarList* list) { take(list); }
  Argument(const char* text) { take(text); }
  Argument(std::string text) : value(std::move(text)) {}
  template <class T>
  Argument(const Array<T>* array) : Argument(array != nullptr ? Argument(array->items) : Argument()) {}
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  Argument(T number) : value(Numbers{static_cast<long double>(number)}) {}
  template <class List>
    requires std::is_arithmetic_v<typename List::value_type>
  Argument(const List& list) : value(Numbers(list.begin(), list.end())) {}

  std::variant<std::monostate, const aclTensor*, const aclTensorList*, const aclScalar*, const aclScalarList*,
               Numbers, std::string>
      value{};

 private:
  void take(const auto* given) {
    if (given != nullptr) value = given;
  }
};

/// Where a kernel writes the shapes of its outputs, and one of those.
struct ShapeReport {
  const aclTensor* shapes;
  std::size_t output;
};

struct Arguments {
  std::vector<Argument> inputs{};
  std::vector<Argument> outputs{};
  std::vector<Argument> attrs{};
  std::vector<ShapeReport> reports{};
};

/// One group of the arguments of a macro below, which may come in any order.
using Group = std::function<void(Arguments&)>;

template <class Item>
Group group(std::vector<Item> Arguments::* member, std::type_identity_t<std::vector<Item>> items) {
  return [=](Arguments& all) { (all.*member).insert((all.*member).end(), items.begin(), items.end()); };
}
inline void ignored(Arguments& /*all*/) {}

aclnnStatus queue_operator(aclOpExecutor* executor, std::string_view type,
                           std::initializer_list<Group> groups);
aclnnStatus infer_shapes(aclOpExecutor* executor, std::string_view type, std::initializer_list<Group> groups);
/// An error finding. The program ends, since its host may not look at a status.
[[noreturn]] void refuse_unsupported(const char* name);
/// Adds to what aclGetRecentErrMsg says, and prints it.
void note_error(const std::string& message);

struct PhaseTwo;

}  // namespace vusim::aclnn

struct aclOpExecutor {
  using Task = std::function<void(vusim::aclnn::PhaseTwo&)>;

  aclTensor* AllocTensor(const op::Shape& stored, const op::Shape& original, op::DataType type,
                         op::Format stored_format, op::Format original_format);
  aclTensor* AllocTensor(const op::Shape& shape, op::DataType type, op::Format format = op::FORMAT_ND) {
    return AllocTensor(shape, shape, type, format, format);
  }
  aclTensor* AllocTensor(op::DataType type, op::Format stored, op::Format original) {
    return AllocTensor({}, {}, type, stored, original);
  }
  aclTensor* AllocHostTensor(const op::Shape& shape, op::DataType type, op::Format format = op::FORMAT_ND);
  template <class T>
  aclTensor* AllocHostTensor(const T* values, std::uint64_t count, op::DataType type) {
    aclTensor* const made = AllocHostTensor({static_cast<std::int64_t>(count)}, type);
    made->SetData(values, count, type);
    return made;
  }
  aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, std::int64_t offset);
  aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, const op::Shape& stored,
                        const op::Strides& strides, std::int64_t offset);

  aclIntArray* AllocIntArray(const std::int64_t* values, std::uint64_t count) {
    return keep<aclIntArray>(values, count);
  }
  aclFloatArray* AllocFloatArray(const float* values, std::uint64_t count) {
    return keep<aclFloatArray>(values, count);
  }
  aclBoolArray* AllocBoolArray(const bool* values, std::uint64_t count) {
    return keep<aclBoolArray>(values, count);
  }
  aclTensorList* AllocTensorList(const aclTensor* const* items, std::uint64_t count) {
    return keep<aclTensorList>(const_cast<aclTensor* const*>(items), count);
  }
  aclScalarList* AllocScalarList(const aclScalar* const* items, std::uint64_t count) {
    return keep<aclScalarList>(const_cast<aclScalar* const*>(items), count);
  }
  aclScalar* AllocScalar(const void* data, op::DataType type) { return keep<aclScalar>(data, type); }
  template <class T>
  aclScalar* AllocScalar(T value) {
    return AllocScalar(&value, vusim::aclnn::data_type_of<T>());
  }

  /// Each gives a tensor on the host, which a kernel gets a copy of.
  const aclTensor* ConvertToTensor(const vusim::aclnn::Argument& numbers, op::DataType type);
  template <class T>
  const aclTensor* ConvertToTensor(const T* values, std::uint64_t count, op::DataType type) {
    return AllocHostTensor(values, count, type);
  }

  /// The most that one of its kernels asks for. Its own tensors are allocations apart, which gives each its
  /// bounds.
  std::uint64_t GetWorkspaceSize() const { return workspace_bytes; }
  void AbandonCache(bool /*disable_repeat*/ = false) {}

  template <class T, class... Given>
  T* keep(const Given&... given) {
    return static_cast<T*>(kept.emplace_back(std::make_shared<T>(given...)).get());
  }

  std::vector<std::shared_ptr<void>> kept{};
  std::vector<Task> tasks{};
  std::vector<std::shared_ptr<vusim::aclnn::Storage>> used{};  ///< by those tasks
  std::uint64_t workspace_bytes = 0;
  bool is_repeatable = false;
};

struct UniqueExecutor : std::unique_ptr<aclOpExecutor> {
  UniqueExecutor() : unique_ptr(new aclOpExecutor) {}
  void ReleaseTo(aclOpExecutor** executor);
};

aclnnStatus CommonOpExecutorRun(void* workspace, std::uint64_t workspaceSize, aclOpExecutor* executor,
                                aclrtStream stream);

namespace op {

enum class OpImplMode : std::uint32_t {
  IMPL_MODE_DEFAULT = 1,
  IMPL_MODE_HIGH_PERFORMANCE = 2,
  IMPL_MODE_HIGH_PRECISION = 4,
  IMPL_MODE_SUPER_PERFORMANCE = 8,
  IMPL_MODE_SUPPORT_OUT_OF_BOUND_INDEX = 16,
  IMPL_MODE_ENABLE_FLOAT32_EXECUTION = 32,
  IMPL_MODE_ENABLE_HI_FLOAT32_EXECUTION = 64,
  IMPL_MODE_KEEP_FP16 = 128
};
inline constexpr auto AI_CORE = vusim::aclnn::ignored;

/// A tensor on the host serves as it is.
inline const aclTensor* CopyToNpu(const aclTensor* tensor, aclOpExecutor* /*executor*/) { return tensor; }
inline const aclTensor* CopyToNpuSync(const aclTensor* tensor, aclOpExecutor* /*executor*/) { return tensor; }

namespace internal {
struct AicpuTaskSpace {
  explicit AicpuTaskSpace(const auto&... /*any*/) {}
  void SetRef(const auto&... /*any*/) {}
};
}  // namespace internal

}  // namespace op

namespace ge {
enum UnknowShapeOpType : std::uint8_t {
  DEPEND_IN_SHAPE = 1,
  DEPEND_CONST_VALUE,
  DEPEND_SHAPE_RANGE,
  DEPEND_COMPUTE
};
}

#define OP_INPUT(...) ::vusim::aclnn::group(&::vusim::aclnn::Arguments::inputs, {__VA_ARGS__})
#define OP_OUTPUT(...) ::vusim::aclnn::group(&::vusim::aclnn::Arguments::outputs, {__VA_ARGS__})
#define OP_ATTR(...) ::vusim::aclnn::group(&::vusim::aclnn::Arguments::attrs, {__VA_ARGS__})
#define OP_OUTSHAPE(...) ::vusim::aclnn::group(&::vusim::aclnn::Arguments::reports, {__VA_ARGS__})
#define OP_EMPTY_ARG ::vusim::aclnn::ignored
#define OP_WORKSPACE(...) OP_EMPTY_ARG
#define OP_OPTION(...) OP_EMPTY_ARG
#define OP_MODE(...) OP_EMPTY_ARG

#define CREATE_EXECUTOR() ::UniqueExecutor()
#define ADD_TO_LAUNCHER_LIST_AICORE(type, ...) ::vusim::aclnn::queue_operator(executor, #type, {__VA_ARGS__})
#define INFER_SHAPE(type, ...) ::vusim::aclnn::infer_shapes(executor, #type, {__VA_ARGS__})
#define ADD_TO_LAUNCHER_LIST_AICPU(type, ...) (::vusim::aclnn::refuse_unsupported(#type " on the AI CPU"), 0)
#define ADD_TO_LAUNCHER_LIST_DSA(type, ...) (::vusim::aclnn::refuse_unsupported(#type " on the DSA"), 0)

// These serve the device's profiler.
#define OP_TYPE_REGISTER(type) static_assert(true)
#define L0_DFX(...) static_cast<void>(0)
#define L2_DFX_PHASE_1(...) static_cast<void>(0)
#define L2_DFX_PHASE_2(...) static_cast<void>(0)
