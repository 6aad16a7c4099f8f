// An operator's attributes, as its host side reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "runtime/include/vusim/host/graph_types.h"

namespace gert {

class ContinuousVector {
 public:
  ContinuousVector() = default;
  /// An empty one, followed by its room. Nothing ever destroys it.
  template <class T>
  static std::unique_ptr<std::uint8_t[]> Create(std::size_t capacity) {
    auto block = std::make_unique<std::uint8_t[]>(sizeof(ContinuousVector) + capacity * sizeof(T));
    new (block.get()) ContinuousVector(capacity);
    return block;
  }

  template <class T>
  void append(T value) {
    words_.resize(size_ + 1);
    std::memcpy(reinterpret_cast<char*>(words_.data()) + size_++ * sizeof(T), &value, sizeof(T));
  }

  std::size_t GetSize() const { return size_; }
  std::size_t GetCapacity() const { return words_.empty() ? room_ : size_; }
  const void* GetData() const { return words_.empty() ? static_cast<const void*>(this + 1) : words_.data(); }
  void* MutableData() { return const_cast<void*>(GetData()); }
  ge::graphStatus SetSize(std::size_t size) {
    if (size > GetCapacity()) return ge::GRAPH_FAILED;
    size_ = size;
    return ge::GRAPH_SUCCESS;
  }

 private:
  explicit ContinuousVector(std::size_t room) : room_(room), words_() {}

  std::size_t room_ = 0;
  std::size_t size_ = 0;
  std::vector<std::uint64_t> words_{0};  // one at least, since hosts take a null pointer for an error
};

template <class T>
struct TypedContinuousVector : ContinuousVector {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): as in the documented interface
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
};

struct ContinuousVectorVector {
  std::size_t GetSize() const { return lists.size(); }
  const ContinuousVector* Get(std::size_t index) const {
    return index < lists.size() ? &lists[index] : nullptr;
  }

  std::vector<ContinuousVector> lists{};
};

}  // namespace gert

namespace vusim::host {

struct Attribute {
  enum class Kind : std::uint8_t { boolean, integer, real, text };

  /// What a host's pointer of any type is aimed at.
  const void* address() const {
    if (kind == Kind::text) return text.c_str();
    if (depth == 0) return values.GetData();
    return depth == 1 ? static_cast<const void*>(&values) : &nested;
  }

  std::string name{};
  Kind kind = Kind::integer;
  int depth = 0;  ///< 1 for a list, 2 for a list of lists
  bool has_value = false;
  gert::ContinuousVector values{};  ///< of bool, int64_t or float; one of them at depth 0
  gert::ContinuousVectorVector nested{};
  std::string text{};
};

}  // namespace vusim::host

namespace gert {

struct RuntimeAttrs {
  std::size_t GetAttrNum() const { return attributes.size(); }
  template <class T>
  const T* GetAttrPointer(std::size_t index) const {
    return index < attributes.size() ? static_cast<const T*>(attributes[index].address()) : nullptr;
  }
  auto GetBool(std::size_t index) const { return GetAttrPointer<bool>(index); }
  auto GetInt(std::size_t index) const { return GetAttrPointer<std::int64_t>(index); }
  auto GetFloat(std::size_t index) const { return GetAttrPointer<float>(index); }
  auto GetStr(std::size_t index) const { return GetAttrPointer<char>(index); }
  auto GetListBool(std::size_t index) const { return GetAttrPointer<TypedContinuousVector<bool>>(index); }
  auto GetListInt(std::size_t index) const {
    return GetAttrPointer<TypedContinuousVector<std::int64_t>>(index);
  }
  auto GetListFloat(std::size_t index) const { return GetAttrPointer<TypedContinuousVector<float>>(index); }
  auto GetListListInt(std::size_t index) const { return GetAttrPointer<ContinuousVectorVector>(index); }

  std::vector<vusim::host::Attribute> attributes{};
};

}  // namespace gert
