// The functions of libm, as formulas on f32 lanes.
#pragma once

#include "ascendc/library/formula.h"

namespace vusim::ascendc::formula {

Lanes sin(const Lanes& x);
Lanes cos(const Lanes& x);
Lanes asin(const Lanes& x);
Lanes acos(const Lanes& x);
Lanes atan(const Lanes& x);
Lanes sinh(const Lanes& x);
Lanes cosh(const Lanes& x);
Lanes tanh(const Lanes& x);
Lanes asinh(const Lanes& x);
Lanes acosh(const Lanes& x);
Lanes atanh(const Lanes& x);
Lanes erf(const Lanes& x);
Lanes erfc(const Lanes& x);
Lanes lgamma(const Lanes& x);
Lanes digamma(const Lanes& x);

/// Also for s32 lanes, which wrap.
Lanes pow(const Lanes& x, const Lanes& y);
/// The narrower the type that the lanes came from, the fewer steps it takes.
Lanes fmod(const Lanes& x, const Lanes& y, ElementType origin);

}  // namespace vusim::ascendc::formula
