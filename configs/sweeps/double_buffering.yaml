vusim: 1
description: When does double buffering help? In a UB of one size, more buffers mean smaller tiles.
config: ascend910b
set: {tile_bytes: auto}
workloads: [workloads/add.yaml, workloads/softmax.yaml]
sweep:
  ub.size_bytes: [24KiB, 48KiB, 96KiB, 192KiB]
  buffers: [1, 2, 3, 4]
baseline: {ub.size_bytes: 192KiB, buffers: 1}
