# operand-scope, operand-align and buffer-capacity: the memory an operand is in, and where in it.
vusim: 1

definitions:
  # x is the operand under test.
  operands: &operands
    a: {at: ub, dtype: f16, offset: 2048, shape: [128], fill: 1}
    c: {at: ub, dtype: f16, shape: [128], fill: 1}
    work: {at: ub, dtype: f16, shape: [128]}
    wide: {at: ub, dtype: f32, shape: [128], fill: 1}
    flags: {at: ub, dtype: u8, shape: [32], fill: 0}
    g: {dtype: f16, offset: 2048, shape: [128], fill: 1}

cases:
  - name: scope-of-vector-operands
    matrix:
      side:
        - {at: vecin, errors: []}
        - {at: vecout, errors: []}
        - {at: veccalc, errors: []}
        - {at: gm, errors: [operand-scope]}
        - {at: a1, errors: [operand-scope]}
        - {at: b1, errors: [operand-scope]}
      row:
        - {t: f16, call: "vadd.f16 x, a, a"}
        - {t: f16, call: "vadd.f16 c, x, a"}
        - {t: f16, call: "vadd.f16 c, a, x"}
        - {t: f16, call: "vector_dup.f16 x, 0"}
        - {t: f16, call: "vcadd.f16 x, a"}
        - {t: f16, call: "reduce_max.f16 c, a, x, count=128"}
        - {t: u8, call: "vsel.f16 c, x, a, a, mode=0"}
        - {t: u32, call: "vgather.f16 c, a, x"}
        - {t: u8, call: "set_cmpmask x"}
    tensors:
      <<: *operands
      x: {at: $at, dtype: $t, offset: 0, shape: [128], fill: 0}
    program: $call
    expect: {errors: $errors}

  - name: paths-of-a-copy
    matrix:
      - {op: copy, length: count=16, from: gm, to: ub, errors: []}
      - {op: copy, length: count=16, from: ub, to: gm, errors: []}
      - {op: copy, length: count=16, from: ub, to: ub, errors: []}
      - {op: copy, length: count=16, from: gm, to: gm, errors: [operand-scope]}
      - {op: copy, length: count=16, from: b1, to: ub, errors: [operand-scope]}
      - {op: copy_pad, length: bytes=32, from: gm, to: ub, errors: []}
      - {op: copy_pad, length: bytes=32, from: ub, to: gm, errors: []}
      - {op: copy_pad, length: bytes=32, from: ub, to: ub, errors: [operand-scope]}
      - {op: copy_pad, length: bytes=32, from: gm, to: gm, errors: [operand-scope]}
    tensors:
      x: {at: $from, dtype: f16, shape: [16], fill: 1}
      y: {at: $to, dtype: f16, shape: [16], fill: 0}
    program: $op.f16 y, x, $length
    expect: {errors: $errors}

  # x starts at the least address that is aligned for it, or at half of that.
  - name: alignment
    matrix:
      side: [{address: $unit, errors: []}, {address: $half, errors: [operand-align]}]
      row:
        - {t: f16, call: "vadd.f16 x, a, a", unit: 32, half: 16}
        - {t: f16, call: "vadd.f16 c, x, a", unit: 32, half: 16}
        - {t: f16, call: "vadd.f16 c, a, x", unit: 32, half: 16}
        - {t: s8, call: "vconv.f16.s8 x, a", unit: 32, half: 16}
        - {t: u8, call: "vcmpv.f16 x, a, a, cmp=lt", unit: 32, half: 16}
        - {t: u8, call: "vsel.f16 c, x, a, a, mode=0", unit: 32, half: 16}
        - {t: f16, call: "vbrcb.f16 c, x", unit: 32, half: 16}
        - {t: u32, call: "vgather.f16 c, a, x", unit: 32, half: 16}
        - {t: u8, call: "set_cmpmask x", unit: 16, half: 8}
        - {t: u8, call: "get_cmpmask x", unit: 16, half: 8}
        - {t: f16, call: "vcadd.f16 c, x", unit: 32, half: 16}
        - {t: f16, call: "vcadd.f16 x, a", unit: 2, half: 1}
        - {t: f32, call: "vcadd.f32 x, wide", unit: 4, half: 2}
        - {t: f16, call: "vcmax.f16 x, a", unit: 4, half: 2}
        - {t: f32, call: "vcmin.f32 x, wide, order=index_value", unit: 8, half: 4}
        - {t: f16, call: "vcmax.f16 x, a, order=value", unit: 2, half: 1}
        - {t: f16, call: "vcmax.f16 x, a, order=index", unit: 4, half: 2}
        - {t: f16, call: "vcgadd.f16 x, a", unit: 16, half: 8}
        - {t: f32, call: "vcgmax.f32 x, wide", unit: 32, half: 16}
        - {t: f16, call: "vcpadd.f16 x, a", unit: 32, half: 16}
        - {t: f16, call: "reduce_sum.f16 x, a, work, count=128", unit: 2, half: 1}
        - {t: f16, call: "reduce_max.f16 x, a, work, count=128", unit: 2, half: 1}
        - {t: f16, call: "reduce_max.f16 x, a, work, index=true, count=128", unit: 4, half: 2}
        - {t: f16, call: "reduce_sum.f16 c, a, x, mask=128", unit: 32, half: 16}
        - {t: f16, call: "reduce_min.f16 c, a, x, count=128", unit: 32, half: 16}
        - {t: f16, call: "copy.f16 x, g, count=16", unit: 32, half: 16}
        - {t: f16, call: "copy_pad.f16 g, x, bytes=2", unit: 32, half: 16}
    tensors:
      <<: *operands
      x: {at: ub, dtype: $t, offset: $address, shape: [128], fill: 0}
    program: $call
    expect: {errors: $errors}

  - name: an-element-offset-moves-the-address
    matrix: [{at: 16, errors: []}, {at: 15, errors: [operand-align]}, {at: 17, errors: [operand-align]}]
    tensors: *operands
    program: vabs.f16 c[$at], a, count=8
    expect: {errors: $errors}

  - name: alignment-in-gm
    matrix:
      - {call: "copy.f32 wide, x, count=8", address: 4, errors: []}
      - {call: "copy.f32 wide, x, count=8", address: 2, errors: [operand-align]}
      - {call: "copy.f32 x, wide, count=8", address: 2, errors: [operand-align]}
      - {call: "copy_pad.f32 wide, x, bytes=32", address: 1, errors: []}
      - {call: "copy_pad.f32 x, wide, bytes=32", address: 1, errors: []}
    tensors:
      <<: *operands
      x: {dtype: f32, offset: $address, shape: [8], fill: 0}
    program: $call
    expect: {errors: $errors}

  # x starts one block before the UB's end. It is the tensor that must fit, however little of it is used.
  - name: capacity
    config: $chip
    set: $settings
    matrix:
      side: [{size: 16, errors: []}, {size: 17, errors: [buffer-capacity]}]
      machine:
        - {chip: ascend910b, settings: {}, last_block: 196576}
        - {chip: ascend310p, settings: {}, last_block: 262112}
        - {chip: ascend910b, settings: {ub.size_bytes: 64KiB}, last_block: 65504}
      call: ["vabs.f16 x, a, count=1", "vabs.f16 c, x, count=1", "copy.f16 x, g, count=16"]
    tensors:
      <<: *operands
      x: {at: ub, dtype: f16, offset: $last_block, shape: [$size], fill: 0}
    program: $call
    expect: {errors: $errors}

  - name: capacity-of-tensors-laid-end-to-end
    matrix: [{size: 16384, errors: []}, {size: 16385, errors: [buffer-capacity]}]
    tensors:
      a: {at: ub, dtype: f32, shape: [16384]}
      b: {at: ub, dtype: f32, shape: [16384]}
      c: {at: ub, dtype: f32, shape: [$size]}
    program: vector_dup.f32 c, 0, count=8
    expect: {errors: $errors}
