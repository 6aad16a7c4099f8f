vusim: 1
description: How small can the UB be? Each size gets the largest tile that fits it.
config: ascend910b
set: {tile_bytes: auto, buffers: 2}
workloads: [workloads/add.yaml, workloads/softmax.yaml, workloads/layer_norm.yaml]
sweep:
  ub.size_bytes: [16KiB, 32KiB, 48KiB, 64KiB, 96KiB, 128KiB, 192KiB, 256KiB, 384KiB, 512KiB]
baseline: {ub.size_bytes: 192KiB}
