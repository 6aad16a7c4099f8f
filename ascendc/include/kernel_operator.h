// The Ascend C API, on vusim. docs/reference/ascendc.md says what is here and which instructions each call
// issues.
#ifndef VUSIM_KERNEL_OPERATOR_H
#define VUSIM_KERNEL_OPERATOR_H

#include "ascendc/include/vusim/standard_library.h"
// That comes first.
#include "ascendc/include/vusim/addressable.h"
#include "ascendc/include/vusim/compute/bilinear.h"
#include "ascendc/include/vusim/compute/compare.h"
#include "ascendc/include/vusim/compute/dequantise.h"
#include "ascendc/include/vusim/compute/elementwise.h"
#include "ascendc/include/vusim/compute/rearrange.h"
#include "ascendc/include/vusim/compute/reduce.h"
#include "ascendc/include/vusim/compute/scalar.h"
#include "ascendc/include/vusim/compute/sort.h"
#include "ascendc/include/vusim/compute/transpose.h"
#include "ascendc/include/vusim/constants.h"
#include "ascendc/include/vusim/half.h"
#include "ascendc/include/vusim/internals.h"
#include "ascendc/include/vusim/intrinsics/cube.h"
#include "ascendc/include/vusim/intrinsics/intrinsics.h"
#include "ascendc/include/vusim/kernel_kind.h"
#include "ascendc/include/vusim/language.h"
#include "ascendc/include/vusim/layout.h"
#include "ascendc/include/vusim/library/broadcast.h"
#include "ascendc/include/vusim/library/filter.h"
#include "ascendc/include/vusim/library/layout_changes.h"
#include "ascendc/include/vusim/library/math.h"
#include "ascendc/include/vusim/library/normalization.h"
#include "ascendc/include/vusim/library/quantization.h"
#include "ascendc/include/vusim/library/reductions.h"
#include "ascendc/include/vusim/library/softmax.h"
#include "ascendc/include/vusim/library/sorting.h"
#include "ascendc/include/vusim/library/welford.h"
#include "ascendc/include/vusim/memory/copy.h"
#include "ascendc/include/vusim/memory/global_tensor.h"
#include "ascendc/include/vusim/memory/local_tensor.h"
#include "ascendc/include/vusim/memory/pipe.h"
#include "ascendc/include/vusim/memory/tensor_list.h"
#include "ascendc/include/vusim/memory/watch.h"
#include "ascendc/include/vusim/system/assertions.h"
#include "ascendc/include/vusim/system/hooks.h"
#include "ascendc/include/vusim/system/print.h"
#include "ascendc/include/vusim/system/state.h"
#include "ascendc/include/vusim/system/sync.h"
#include "ascendc/include/vusim/system/tiling.h"
#include "ascendc/include/vusim/traits.h"
#include "ascendc/include/vusim/unsupported.h"

#endif

// Only for a source that includes this itself: a library of raw intrinsics may have a type of that name.
#ifndef VUSIM_IN_PRELUDE
using AscendC::int4b_t;
#endif
