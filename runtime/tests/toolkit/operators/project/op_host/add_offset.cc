#include "register/op_def_registry.h"

static_assert(std::string_view(NOTE) == "a $b");

namespace ops {

class AddOffset : public OpDef {
 public:
  explicit AddOffset(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    AICore().SetTiling([](gert::TilingContext* context) { return context->SetBlockDim(BLOCKS); });
    AICore().AddConfig("ascend910b");
  }
};

OP_ADD(AddOffset);

}  // namespace ops
