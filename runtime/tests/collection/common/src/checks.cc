#include "checks.h"

bool FillsBlocks(std::int64_t elements) { return elements % 8 == 0; }
