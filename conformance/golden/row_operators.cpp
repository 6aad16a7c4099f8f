#include "conformance/golden/row_operators.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "conformance/golden/operator_values.h"

namespace vusim::golden {
namespace {

using Row = std::vector<double>;

double sum_of(const Row& row) { return std::accumulate(row.begin(), row.end(), 0.0); }

template <class Change>
Tensor with_each_row(const Tensor& x, Change change) {
  Tensor y = zeros(x.type, x.shape);
  if (y.bytes.empty()) return y;
  Row row(x.shape.back());
  for (std::uint64_t first = 0, n = element_count(x.shape); first < n; first += row.size()) {
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = element(x, first + k).real();
    change(row);
    for (std::size_t k = 0; k < row.size(); ++k)
      set_element(y, first + k, round_to_float(y.type, row[k], RoundMode::rint));
  }
  return y;
}

}  // namespace

Tensor softmax(const Tensor& x) {
  return with_each_row(x, [](Row& row) {
    // A NaN reaches every element through the sum, whatever it makes of the maximum.
    const double largest = std::ranges::max(row);
    for (double& v : row) v = std::exp(v - largest);
    const double sum = sum_of(row);
    for (double& v : row) v /= sum;
  });
}

Tensor layer_norm(const Tensor& x, const Tensor& gamma, const Tensor& beta, double epsilon) {
  return with_each_row(x, [&](Row& row) {
    const auto n = static_cast<double>(row.size());
    const double mean = sum_of(row) / n;
    for (double& v : row) v -= mean;
    const double deviation =
        std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / n + epsilon);
    for (std::size_t k = 0; k < row.size(); ++k)
      row[k] = row[k] / deviation * element(gamma, k).real() + element(beta, k).real();
  });
}

}  // namespace vusim::golden
