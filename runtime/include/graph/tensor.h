#pragma once

#include "runtime/include/vusim/host/graph_operator.h"
