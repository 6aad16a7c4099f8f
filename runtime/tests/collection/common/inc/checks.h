#pragma once

#include <cstdint>
#include <cstdio>

// Before the toolkit's header, which has a macro of this name too.
#define OP_LOGE(who, format, ...) std::printf("in our words: " format "\n", __VA_ARGS__)
#include "log/log.h"

bool FillsBlocks(std::int64_t elements);
