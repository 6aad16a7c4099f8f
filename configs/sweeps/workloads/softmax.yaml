vusim: 1
name: softmax
description: Row softmax, whose reductions and exponentials keep the vector pipe busy.
cases:
  - name: softmax
    kernel: softmax
    tensors:
      x: {dtype: f32, shape: [128, 512], uniform: [-8, 8], seed: 1}
