#include "runtime/operators/type_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace vusim::user {
namespace {

std::vector<ge::DataType> types_in(std::size_t column, const ops::OpParamDef& row) {
  if (row.any_type || row.types.empty()) return row.types;
  return {row.types[std::min(column, row.types.size() - 1)]};
}

}  // namespace

TypeTable::TypeTable(std::vector<ops::OpParamDef> rows) : rows_(std::move(rows)) {
  std::size_t count = 1;
  for (ops::OpParamDef& row : rows_) {
    const auto leader = std::ranges::find(rows_, row.type_follows, &ops::OpParamDef::name);
    if (leader != rows_.end()) {
      row.types = leader->types;
      row.any_type = leader->any_type;
    }
    if (!row.any_type) count = std::max(count, row.types.size());
  }
  columns_.resize(count);
  std::iota(columns_.begin(), columns_.end(), 0);
  std::ranges::sort(columns_, {}, [&](std::size_t column) {
    const auto is_special = [&](const ops::OpParamDef& row) {
      return format_in(column, row) != ge::FORMAT_ND;
    };
    return std::pair(std::ranges::count_if(rows_, is_special), column);
  });
}

std::vector<ge::DataType> TypeTable::choices(std::size_t row) const {
  std::vector<ge::DataType> types;
  for (const std::size_t column : columns_) {
    for (const ge::DataType type : types_in(column, rows_[row])) {
      if (std::ranges::count(types, type) == 0) types.push_back(type);
    }
  }
  return types;
}

bool TypeTable::choose(std::size_t row, ge::DataType type) {
  if (rows_[row].types.empty()) return type != ge::DT_UNDEFINED;
  if (std::ranges::count(choices(row), type) == 0) return false;
  std::erase_if(columns_, [&](std::size_t column) {
    return std::ranges::count(types_in(column, rows_[row]), type) == 0;
  });
  return true;
}

void TypeTable::prefer(std::size_t row, ge::Format format) {
  const auto has_other = [&](std::size_t column) { return format_in(column, rows_[row]) != format; };
  if (!std::ranges::all_of(columns_, has_other)) std::erase_if(columns_, has_other);
}

ge::Format TypeTable::format_in(std::size_t column, const ops::OpParamDef& row) {
  if (row.formats.empty() || (row.any_format && std::ranges::count(row.formats, ge::FORMAT_ND) != 0))
    return ge::FORMAT_ND;
  return row.formats[row.any_format ? 0 : std::min(column, row.formats.size() - 1)];
}

}  // namespace vusim::user
