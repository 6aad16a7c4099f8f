vusim: 1
name: add
description: Element-wise add, which moves much and computes little.
cases:
  - name: add
    kernel: add
    tensors:
      x: {dtype: f32, shape: [131072], uniform: [-8, 8], seed: 1}
      y: {dtype: f32, shape: [131072], uniform: [-8, 8], seed: 2}
