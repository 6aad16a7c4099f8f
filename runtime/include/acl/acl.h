// The host's side of a launch: one device, its memory, and streams in which everything happens at once.
#pragma once

#include "acl/acl_base.h"
#include "acl/acl_op.h"
#include "acl/acl_rt.h"

extern "C" {
aclError aclInit(const char* configPath);
aclError aclFinalize();
aclError aclrtGetVersion(std::int32_t* major, std::int32_t* minor, std::int32_t* patch);
}
