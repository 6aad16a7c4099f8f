#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(WeightedSum, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT16),
                      ASCENDC_TPL_BOOL_DECL(BIASED, 0, 1));
