#include "rtl_bridge/lockstep/scoreboard.h"
