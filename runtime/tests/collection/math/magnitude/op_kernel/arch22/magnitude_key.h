#include "ascendc/host_api/tiling/template_argument.h"
#include "register/op_impl_registry.h"

ASCENDC_TPL_ARGS_DECL(Magnitude, ASCENDC_TPL_BOOL_DECL(unused, 0, 1));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(unused, 0)));
