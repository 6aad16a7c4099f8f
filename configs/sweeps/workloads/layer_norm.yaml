vusim: 1
name: layer_norm
description: Layer norm, which also keeps its weights in the UB.
cases:
  - name: layer_norm
    kernel: layer_norm
    tensors:
      x: {dtype: f32, shape: [128, 512], uniform: [-8, 8], seed: 1}
      gamma: {dtype: f32, shape: [512], uniform: [0.5, 2], seed: 2}
      beta: {dtype: f32, shape: [512], uniform: [-1, 1], seed: 3}
