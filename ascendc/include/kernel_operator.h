// The Ascend C API, on vusim. docs/ascendc.md says what is here and which instructions each call issues.
#pragma once

#include "ascendc/include/vusim/compare.h"
#include "ascendc/include/vusim/constants.h"
#include "ascendc/include/vusim/copy.h"
#include "ascendc/include/vusim/elementwise.h"
#include "ascendc/include/vusim/global_tensor.h"
#include "ascendc/include/vusim/half.h"
#include "ascendc/include/vusim/language.h"
#include "ascendc/include/vusim/layout.h"
#include "ascendc/include/vusim/local_tensor.h"
#include "ascendc/include/vusim/pipe.h"
#include "ascendc/include/vusim/rearrange.h"
#include "ascendc/include/vusim/reduce.h"
#include "ascendc/include/vusim/state.h"
#include "ascendc/include/vusim/sync.h"
#include "ascendc/include/vusim/tensor_list.h"
