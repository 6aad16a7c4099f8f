// The graph engine's data types, formats, statuses and shapes, as an operator's host side uses them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "runtime/include/vusim/host/type_codes.h"

namespace ge {

using graphStatus = std::uint32_t;
using Status = std::uint32_t;
using char_t = char;
using float32_t = float;

inline constexpr graphStatus GRAPH_SUCCESS = 0;
inline constexpr graphStatus GRAPH_FAILED = 0xFFFFFFFF;
inline constexpr graphStatus GRAPH_PARAM_INVALID = 50331649;
inline constexpr graphStatus GRAPH_PARAM_OUT_OF_RANGE = 50331652;  ///< this number and the next are assumed
inline constexpr graphStatus GRAPH_NULL_PTR = 50331651;
inline constexpr Status SUCCESS = 0;
inline constexpr Status FAILED = 0xFFFFFFFF;
inline constexpr Status PARAM_INVALID = 1343225857;

inline constexpr std::int64_t UNKNOWN_DIM = -1;
inline constexpr std::int64_t UNKNOWN_DIM_NUM = -2;
inline const std::vector<std::int64_t> UNKNOWN_SHAPE{UNKNOWN_DIM};
inline const std::vector<std::int64_t> UNKNOWN_RANK{UNKNOWN_DIM_NUM};

#define VUSIM_ROW(name, number, bits) DT_##name = (number),
enum DataType : int { VUSIM_DATA_TYPES(VUSIM_ROW) };
#undef VUSIM_ROW

#define VUSIM_ROW(name) FORMAT_##name,
enum Format : int { VUSIM_FORMATS(VUSIM_ROW) FORMAT_MAX = 0xff };
#undef VUSIM_ROW

}  // namespace ge

namespace vusim::host {

struct DataTypeFacts {
  ge::DataType type;
  const char* name;
  int bits;
};

#define VUSIM_ROW(name, number, bits) {ge::DT_##name, "DT_" #name, bits},
inline constexpr DataTypeFacts data_types[] = {VUSIM_DATA_TYPES(VUSIM_ROW)};
#undef VUSIM_ROW

#define VUSIM_ROW(name) #name,
inline constexpr const char* format_names[] = {VUSIM_FORMATS(VUSIM_ROW)};
#undef VUSIM_ROW

constexpr DataTypeFacts facts_of(ge::DataType type) {
  for (const DataTypeFacts& facts : data_types) {
    if (facts.type == type) return facts;
  }
  return {type, "DT_UNDEFINED", 0};
}

}  // namespace vusim::host

namespace ge {

/// A size above this is a number of bits, added to it.
inline constexpr int kDataTypeSizeBitOffset = 1000;

constexpr int GetSizeByDataType(DataType type) {
  const int bits = vusim::host::facts_of(type).bits;
  if (bits == 0) return -1;
  return bits % 8 == 0 ? bits / 8 : kDataTypeSizeBitOffset + bits;
}

constexpr std::int64_t GetSizeInBytes(std::int64_t count, DataType type) {
  const int bits = vusim::host::facts_of(type).bits;
  return bits == 0 || count < 0 ? -1 : (count * bits + 7) / 8;
}

constexpr std::int32_t GetPrimaryFormat(std::int32_t format) { return format & 0xff; }
constexpr std::int32_t GetSubFormat(std::int32_t format) { return (format >> 8) & 0xffff; }
constexpr bool HasSubFormat(std::int32_t format) { return GetSubFormat(format) > 0; }

constexpr const char* GetFormatName(Format format) {
  return format >= 0 && format <= FORMAT_END ? vusim::host::format_names[format] : "UNKNOWN";
}

class AscendString {
 public:
  AscendString() = default;
  AscendString(const char* text) : text_(text != nullptr ? text : "") {}  // NOLINT(*-explicit-constructor)

  const char* GetString() const { return text_.c_str(); }
  std::size_t GetLength() const { return text_.size(); }
  bool operator==(const AscendString& other) const { return text_ == other.text_; }
  bool operator<(const AscendString& other) const { return text_ < other.text_; }

 private:
  std::string text_;
};

struct TypeUtils {
  static bool GetDataTypeLength(DataType type, std::uint32_t& length) {
    const int size = GetSizeByDataType(type);
    if (size > 0) length = static_cast<std::uint32_t>(size);
    return size > 0;
  }
  static std::string DataTypeToSerialString(DataType type) { return vusim::host::facts_of(type).name; }
  static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
  static AscendString DataTypeToAscendString(DataType type) { return vusim::host::facts_of(type).name; }
  static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }
};

/// What the tiling functions of the high-level calls take. Contexts give a gert::Shape.
class Shape {
 public:
  Shape() = default;
  explicit Shape(const std::vector<std::int64_t>& dims) : dims_(dims) {}

  std::size_t GetDimNum() const { return dims_.size(); }
  std::int64_t GetDim(std::size_t index) const { return index < dims_.size() ? dims_[index] : 0; }
  std::vector<std::int64_t> GetDims() const { return dims_; }
  graphStatus SetDim(std::size_t index, std::int64_t value) {
    if (index >= dims_.size()) return GRAPH_FAILED;
    dims_[index] = value;
    return GRAPH_SUCCESS;
  }
  /// 0 with no dimension, and -1 if one is unknown.
  std::int64_t GetShapeSize() const {
    std::int64_t size = dims_.empty() ? 0 : 1;
    for (const std::int64_t dim : dims_) {
      if (dim < 0) return UNKNOWN_DIM;
      size *= dim;
    }
    return size;
  }

 private:
  std::vector<std::int64_t> dims_;
};

}  // namespace ge
