# Floating point at its edges: infinities, NaN, signed zeros, subnormals, ties, and the coarse estimates.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  c-is: &c-is {tensors: {c: {values: $is}}}

cases:
  # NaN wins in vmax and vmin from either side, unlike in C's fmax and std::max.
  - name: special-operands
    matrix:
      t: [f16, f32]
      row:
        - {op: vadd, is: [nan, inf, nan, nan, 0, 0, -inf, inf]}
        - {op: vsub, is: [inf, nan, nan, nan, 0, -0.0, -inf, -inf]}
        - {op: vmul, is: [-inf, inf, nan, nan, -0.0, -0.0, nan, -inf]}
        - {op: vdiv, is: [nan, nan, nan, nan, nan, nan, -inf, -0.0]}
        - {op: vmax, is: [inf, inf, nan, nan, 0, 0, 0, inf]}
        - {op: vmin, is: [-inf, inf, nan, nan, -0.0, -0.0, -inf, -2]}
        - {op: vaddrelu, is: [nan, inf, nan, nan, 0, 0, 0, inf]}
        - {op: vsubrelu, is: [inf, nan, nan, nan, 0, 0, 0, 0]}
    tensors:
      a: {at: ub, dtype: $t, values: [inf, inf, nan, 1, 0, -0.0, -inf, -2]}
      b: {at: ub, dtype: $t, values: [-inf, inf, 1, nan, -0.0, 0, 0, inf]}
      c: {at: ub, dtype: $t, shape: [8]}
    program: |
      set_saturation float, off
      $op.$t c, a, b, count=8
    expect: *c-is

  - name: special-operand
    matrix:
      t: [f16, f32]
      row:
        - {op: vabs, sources: a, is: [0, 0, inf, inf, nan]}
        - {op: vrelu, sources: a, is: [0, 0, inf, 0, nan]}
        - {op: vexp, sources: a, is: [1, 1, inf, 0, nan]}
        - {op: vln, sources: a, is: [-inf, -inf, inf, nan, nan]}
        - {op: vsqrt, sources: a, is: [0, -0.0, inf, nan, nan]}
        - {op: vrec, sources: a, is: [inf, -inf, 0, -0.0, nan]}
        - {op: vrsqrt, sources: a, is: [inf, -inf, 0, nan, nan]}
        - {op: vmaxs, sources: "a, nan", is: [nan, nan, nan, nan, nan]}
        - {op: vmaxs, sources: "a, -0.0", is: [0, -0.0, inf, -0.0, nan]}
        - {op: vmins, sources: "a, 0", is: [0, -0.0, 0, -inf, nan]}
        - {op: vlrelu, sources: "a, inf", is: [0, nan, inf, -inf, nan]}   # -0 is multiplied, +0 is not
    tensors:
      a: {at: ub, dtype: $t, values: [0, -0.0, inf, -inf, nan]}
      c: {at: ub, dtype: $t, shape: [5]}
    program: |
      set_saturation float, off
      $op.$t c, $sources, count=5
    expect: *c-is

  - name: negative-argument-gives-nan
    matrix: {t: [f16, f32], op: [vln, vsqrt, vrsqrt]}
    tensors:
      a: {at: ub, dtype: $t, values: [-0.001, -1, -60000]}
    program: |
      set_saturation float, off
      $op.$t a, a, count=3
    expect: {tensors: {a: {fill: nan}}}

  - name: ties-round-to-even
    tags: [assumed]
    config: $chip
    matrix:
      chip: *chips
      row:
        - {t: f16, a: [2048, 2050, -2050], is: [2048, 2052, -2048]}
        - {t: f32, a: [16777216, 16777218, -16777218], is: [16777216, 16777220, -16777216]}
    tensors:
      c: {at: ub, dtype: $t, values: $a}
    program: |
      vadds.$t c, c, 1, count=3
    expect: *c-is

  # The bits 2, 6 and the least normal number, halved.
  - name: subnormals-are-kept
    tags: [$basis]
    config: $chip
    matrix:
      arch: [{chip: ascend910b, basis: documented}, {chip: ascend310p, basis: assumed}]
      row:
        - {t: f16, u: u16, a: [2, 6, 0x0400], is: [1, 3, 0x0200]}
        - {t: f32, u: u32, a: [2, 6, 0x00800000], is: [1, 3, 0x00400000]}
    tensors:
      c: {at: ub, dtype: $u, offset: 0, values: $a}
      x: {at: ub, dtype: $t, offset: 0, shape: [3]}
    program: |
      vmuls.$t x, x, 0.5, count=3
    expect: *c-is

  # x * x has one bit too many, and z cancels all the others: a fused result would not be 0.
  - name: multiply-add-is-not-fused
    config: $chip
    matrix:
      chip: *chips
      row: [{t: f16, x: 1.015625, z: -1.03125}, {t: f32, x: 1.000244140625, z: -1.00048828125}]
    tensors: &multiply-add-operands
      x: {at: ub, dtype: $t, values: [$x]}
      z: {at: ub, dtype: $t, values: [$z]}
      mla: {at: ub, dtype: $t, values: [$z]}
      axpy: {at: ub, dtype: $t, values: [$z]}
      madd: {at: ub, dtype: $t, values: [$x]}
      maddrelu: {at: ub, dtype: $t, values: [$x]}
    program: |
      vmla.$t mla, x, x, count=1
      vaxpy.$t axpy, x, $x, count=1
      vmadd.$t madd, x, z, count=1
      vmaddrelu.$t maddrelu, x, z, count=1
    expect:
      tensors: {mla: {fill: 0}, axpy: {fill: 0}, madd: {fill: 0}, maddrelu: {fill: 0}}

  - name: product-overflows-alone
    matrix:
      row: [{t: f16, x: 65504, z: -65504}]
      mode: [{saturate: off, is: inf}, {saturate: on, is: 0}]
    tensors: *multiply-add-operands
    program: |
      set_saturation float, $saturate
      vmla.f16 mla, x, x, count=1
      vaxpy.f16 axpy, x, $x, count=1
      vmadd.f16 madd, x, z, count=1
      vmaddrelu.f16 maddrelu, x, z, count=1
    expect:
      tensors: {mla: {fill: $is}, axpy: {fill: $is}, madd: {fill: $is}, maddrelu: {fill: $is}}

  - name: widened-product-is-exact
    config: $chip
    matrix: {chip: *chips}
    tensors:
      x: {at: ub, dtype: f16, values: [1.015625, 1024]}
      mla: {at: ub, dtype: f32, values: [-1.03125, 1]}
      axpy: {at: ub, dtype: f32, values: [-1.03125, 1]}
    program: |
      vmla.f16.f32 mla, x, x, count=2
      vaxpy.f16.f32 axpy, x, 1.015625, count=2
    expect:
      tensors:
        mla: {values: [0.000244140625, 1048577]}
        axpy: {values: [0.000244140625, 1041]}

  - name: function-values
    tags: [assumed]
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32]
      row:
        - {op: vexp, is: [1.6487212707, 2.7182818285, 7.3890560989, 22026.465795]}
        - {op: vln, is: [-0.69314718056, 0, 0.69314718056, 2.302585093]}
        - {op: vsqrt, is: [0.70710678119, 1, 1.4142135624, 3.1622776602]}
    tensors:
      c: {at: ub, dtype: $t, values: [0.5, 1, 2, 10]}
    program: |
      $op.$t c, c, count=4
    expect: {tensors: {c: {values: $is, ulp: 1}}}

  # The vendor tabulates a root 1 ulp above the correctly rounded one.
  - name: square-root-of-the-largest
    matrix: [{t: f16, max: 65504, root: 256}, {t: f32, max: 3.4028234663852886e38, root: 1.8446744073709552e19}]
    tensors:
      c: {at: ub, dtype: $t, values: [$max]}
    program: |
      vsqrt.$t c, c, count=1
    expect: {tensors: {c: {values: [$root], ulp: 1}}}

  # Correct rounding would give -0.747, 0.2236 and 0.6743.
  - name: estimate-samples
    matrix:
      - {op: vrec, t: f16, x: -1.339, is: -0.748}
      - {op: vrec, t: f16, x: 4.473, is: 0.2231}
      - {op: vrsqrt, t: f16, x: 2.2, is: 0.676}
      - {op: vrec, t: f32, x: 3.4028234663852886e38, is: 2.938735877055719e-39}   # 2^-128
    tensors:
      c: {at: ub, dtype: $t, values: [$x]}
    program: |
      $op.$t c, c, count=1
    expect: {tensors: {c: {values: [$is]}}}

  # Nine bits: 511/512, 511/1024, 341/1024 for vrec and 511/512, 361/512, 295/512 for vrsqrt.
  - name: estimates-are-coarse
    tags: [assumed]
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32]
      row:
        - {op: vrec, is: [0.998046875, 0.4990234375, 0.3330078125]}
        - {op: vrsqrt, is: [0.998046875, 0.705078125, 0.576171875]}
    tensors:
      c: {at: ub, dtype: $t, values: [1, 2, 3]}
    program: |
      $op.$t c, c, count=3
    expect: *c-is

  - name: every-f16
    tags: [assumed]
    config: $chip
    matrix: {chip: *chips, op: [vabs, vrelu, vexp, vln, vsqrt, vrec, vrsqrt]}
    tensors:
      patterns: {at: ub, dtype: u16, offset: 0, shape: [65536], ramp: {start: 0, step: 1}}
      a: {at: ub, dtype: f16, offset: 0, shape: [65536]}
    program: |
      $op.f16 a, a, count=65536

  # Random bits reach every exponent, so results overflow, underflow and cancel.
  - name: random-bit-patterns
    tags: [assumed]
    config: $chip
    set: {float_saturation: $saturate}
    matrix:
      machine:
        - {chip: ascend910b, saturate: false}
        - {chip: ascend910b, saturate: true}
        - {chip: ascend310p, saturate: true}
      t: [f16, f32]
    tensors:
      noise: {at: ub, dtype: u16, offset: 0, shape: [8192], uniform: [0, 65535], seed: 1}
      a: {at: ub, dtype: $t, offset: 0, shape: [2048]}
      b: {at: ub, dtype: $t, offset: 8192, shape: [2048]}
      c: {at: ub, dtype: $t, offset: 16384, shape: [2048]}
    program: |
      vadd.$t c, a, b, count=2048
      vsub.$t c, a, b, count=2048
      vmul.$t c, a, b, count=2048
      vdiv.$t c, a, b, count=2048
      vmla.$t c, a, b, count=2048
      vmax.$t c, a, b, count=2048
      vmadd.$t c, a, b, count=2048
      vmin.$t c, a, b, count=2048
      vmaddrelu.$t c, a, b, count=2048
      vaddrelu.$t c, a, b, count=2048
      vsubrelu.$t c, a, b, count=2048
      vaxpy.$t c, a, -3.3, count=2048
      vlrelu.$t c, a, 3.3, count=2048
      vabs.$t c, a, count=2048
      vrelu.$t c, a, count=2048
      vexp.$t c, a, count=2048
      vln.$t c, a, count=2048
      vsqrt.$t c, a, count=2048
      vrec.$t c, a, count=2048
      vrsqrt.$t c, a, count=2048
