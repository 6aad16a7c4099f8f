// The kernels' yardsticks: the same passes over the same tiles, as plain loops.
#pragma once

namespace bench::native {

using Twin = void(const void* x, const void* second, void* y);

Twin rms_norm, rms_norm_of_short_rows, softmax, softmax_of_short_rows, swiglu, quantise, gather_rows,
    copy_padded, top_k_by_sort, histogram, scan;

}  // namespace bench::native
