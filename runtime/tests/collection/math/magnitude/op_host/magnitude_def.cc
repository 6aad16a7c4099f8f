#include "register/op_def_registry.h"

struct Magnitude : ops::OpDef {
  explicit Magnitude(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Output("y").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    AICore().AddConfig("ascend910b");
  }
};

OP_ADD(Magnitude);
