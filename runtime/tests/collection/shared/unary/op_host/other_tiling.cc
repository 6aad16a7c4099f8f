#error "Magnitude needs nothing of this file"

IMPL_OP(Other);
