// `vusim cc` preprocesses a source with this, to find the arrays that are declared in the UB.
#undef __ubuf__
#define __ubuf__ __ubuf__
