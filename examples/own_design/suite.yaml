# The model is the reference, so these cases need no expected values.
vusim: 1

cases:
  - name: arithmetic
    matrix: {op: [vadd, vsub, vmax, vmin], t: [s16, s32], saturation: [off, on]}
    tensors:
      a: {at: ub, dtype: $t, shape: [200], uniform: [-16000, 16000], seed: 1}
      b: {at: ub, dtype: $t, shape: [200], uniform: [-16000, 16000], seed: 2}
      c: {at: ub, dtype: $t, shape: [200]}
    program: |
      set_saturation int, $saturation
      $op.$t c, a, b, count=200

  - name: masks-and-strides
    matrix: {op: [vand, vor]}
    tensors:
      a: {at: ub, dtype: u16, shape: [512], uniform: [0, 65535], seed: 3}
      b: {at: ub, dtype: u16, shape: [256]}
      c: {at: ub, dtype: u16, shape: [256], fill: 0}
    program: |
      vector_dup.u16 b, 0x0ff0, count=256
      $op.u16 c, a{blk=2, rep=16}, b, bits=0xf00000000000ffff5, repeat=2

  # MiniVec has no multiplier, so the model runs vmuls and its result is copied in.
  - name: clip
    tensors:
      x: {at: ub, dtype: s16, shape: [256], ramp: {start: 0, step: 50}}
      limit: {at: ub, dtype: s16, shape: [256]}
      y: {at: ub, dtype: s16, shape: [256]}
    program: |
      vector_dup.s16 limit, 16000, count=256
      vmuls.s16 x, x, -2, count=256
      vmin.s16 y, x, limit, count=256
