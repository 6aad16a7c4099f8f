vusim: 1
name: nd_to_nz
description: A blocked layout change, whose strides meet in few bank groups.
cases:
  - name: nd_to_nz
    kernel: nd_to_nz
    tensors:
      x: {dtype: f16, shape: [1024, 256], uniform: [-8, 8], seed: 1}
