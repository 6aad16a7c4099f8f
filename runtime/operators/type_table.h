// An operator's table of types and formats: a row for each input and output, and a column for each
// combination.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runtime/include/vusim/host/op_def.h"

namespace vusim::user {

class TypeTable {
 public:
  /// Columns with fewer formats other than ND come first.
  explicit TypeTable(std::vector<ops::OpParamDef> rows);

  const std::vector<ops::OpParamDef>& rows() const { return rows_; }
  /// What the columns that are left allow. Empty if the row lists no type, and so takes any.
  std::vector<ge::DataType> choices(std::size_t row) const;
  /// Keeps only the columns that allow the type, unless there would be none.
  bool choose(std::size_t row, ge::DataType type);
  /// Likewise for a format, but nothing comes of there being none.
  void prefer(std::size_t row, ge::Format format);

  /// The first that is left.
  std::size_t column() const { return columns_.front(); }
  ge::Format format(std::size_t row) const { return format_in(column(), rows_[row]); }

 private:
  static ge::Format format_in(std::size_t column, const ops::OpParamDef& row);

  std::vector<ops::OpParamDef> rows_;
  std::vector<std::size_t> columns_;
};

}  // namespace vusim::user
