#error this is for another chip

extern "C" __global__ __aicore__ void add_offset(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {}
