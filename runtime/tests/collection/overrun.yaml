# The finding must be at the kernel's line, though the call is made through a pointer.
vusim: 1
cases:
  - name: overrun
    operator: math/magnitude
    defines: {EXCESS: 64}
    tensors:
      x: {dtype: f32, values: [1, 2, 3, 4, 5, 6, 7, 8]}
