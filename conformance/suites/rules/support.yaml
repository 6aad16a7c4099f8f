# op-unsupported and dtype-unsupported: what each chip has, and for which types.
vusim: 1

definitions:
  operands: &operands
    a: {at: ub, dtype: $t, shape: [256], fill: 1}
    b: {at: ub, dtype: $t, shape: [256], fill: 1}
    c: {at: ub, dtype: $t, shape: [256], fill: 1}
    x: {dtype: $t, shape: [256], fill: 1}
    flags: {at: ub, dtype: u8, shape: [32], fill: 0}
    offsets: {at: ub, dtype: u32, shape: [8], ramp: {start: 0, step: 32}}
  on-one-chip: &on-one-chip
    config: $chip
    tensors: *operands
    program: $call
    expect: {errors: $errors}

cases:
  - name: only-on-910b
    <<: *on-one-chip
    matrix:
      side: [{chip: ascend910b, errors: []}, {chip: ascend310p, errors: [op-unsupported]}]
      row:
        - {t: f16, call: "vcopy.f16 c, a, mask=128"}
        - {t: u16, call: "vshl.u16 c, a, 1, count=8"}
        - {t: s32, call: "vshr.s32 c, a, 1, count=8"}
        - {t: u16, call: "vgatherb.u16 c, a, offsets"}
        - {t: f16, call: "copy_pad.f16 a, x, bytes=6"}
        - {t: f16, call: "copy_pad.f16 x, a, bytes=6"}
        - {t: f16, call: "set_pad_value.f16 0"}
        - {t: f16, call: "vcmax.f16 c, a, order=value"}
        - {t: f32, call: "vcmin.f32 c, a, order=index"}
        - {t: f32, call: "vcadd_acc.f32 a, count=8"}
        - {t: f16, call: "vreducev2.f16 c, a, pattern=1"}
        - {t: f16, call: "set_saturation float, on"}
        - {t: f32, call: "set_atomic.f32 max"}
        - {t: f32, call: "set_atomic.f32 min"}

  - name: only-on-310p
    <<: *on-one-chip
    matrix:
      side: [{chip: ascend310p, errors: []}, {chip: ascend910b, errors: [op-unsupported]}]
      row:
        - {t: f16, call: "vpadding.f16 c, a, mode=0, count=16"}
        - {t: f16, call: "vscatter.f16 c, a, offsets, count=8"}
        - {t: f16, call: "vreduce.f16 c, a, pattern=1"}

  - name: missing-variants
    <<: *on-one-chip
    matrix:
      - {chip: ascend910b, t: f16, call: "vcopy.f16 c, a, count=128", errors: [op-unsupported]}
      - {chip: ascend310p, t: f16, call: "vreduce.f16 c, a, pattern=6", errors: []}
      - {chip: ascend310p, t: f16, call: "vreduce.f16 c, a, pattern=7", errors: [op-unsupported]}
      - {chip: ascend310p, t: f16, call: get_acc_val, errors: [op-unsupported]}

  - name: types
    <<: *on-one-chip
    matrix:
      side: [{t: $has, errors: []}, {t: $lacks, errors: [dtype-unsupported]}]
      row:
        - {chip: ascend910b, call: "vadd.$t c, a, b, count=8", has: f16, lacks: bf16}
        - {chip: ascend910b, call: "vadd.$t c, a, b, count=8", has: s16, lacks: s8}
        - {chip: ascend910b, call: "vmuls.$t c, a, 2, count=8", has: s32, lacks: u32}
        - {chip: ascend910b, call: "vdiv.$t c, a, b, count=8", has: f32, lacks: s32}
        - {chip: ascend910b, call: "vabs.$t c, a, count=8", has: f16, lacks: s16}
        - {chip: ascend910b, call: "vrelu.$t c, a, count=8", has: s32, lacks: s16}
        - {chip: ascend910b, call: "vaddrelu.$t c, a, b, count=8", has: s16, lacks: s32}
        - {chip: ascend910b, call: "vnot.$t c, a, count=8", has: u16, lacks: u32}
        - {chip: ascend910b, call: "vshr.$t c, a, 1, count=8", has: u32, lacks: f32}
        - {chip: ascend910b, call: "vcmpv.$t flags, a, b, cmp=eq", has: s32, lacks: s16}
        - {chip: ascend910b, call: "vcmpv.$t flags, a, b, cmp=lt", has: f32, lacks: s32}
        - {chip: ascend910b, call: "vcmpvs.$t flags, a, 0, cmp=ne", has: f32, lacks: s32}
        - {chip: ascend910b, call: "vcmp.$t a, b, cmp=eq", has: f32, lacks: s32}
        - {chip: ascend910b, call: "vsel.$t c, flags, a, b, mode=0", has: f16, lacks: s16}
        - {chip: ascend910b, call: "vcadd.$t c, a", has: f32, lacks: s32}
        - {chip: ascend910b, call: "reduce_max.$t c, a, b, count=8", has: f32, lacks: s32}
        - {chip: ascend910b, call: "vector_dup.$t c, 1, count=8", has: bf16, lacks: u8}
        - {chip: ascend910b, call: "vgatherb.$t c, a, offsets", has: u16, lacks: f16}
        - {chip: ascend910b, call: "set_atomic.$t add", has: s8, lacks: u8}
        - {chip: ascend310p, call: "vcmpv.$t flags, a, b, cmp=eq", has: f32, lacks: s32}
        - {chip: ascend310p, call: "vector_dup.$t c, 1, count=8", has: f16, lacks: bf16}
        - {chip: ascend310p, call: "vpadding.$t c, a, mode=0, count=8", has: u16, lacks: u8}
        - {chip: ascend310p, call: "vpadding.$t c, a, mode=0, count=8", has: s32, lacks: s64}
        - {chip: ascend310p, call: "vscatter.$t c, a, offsets, count=8", has: u16, lacks: s16}
        - {chip: ascend310p, call: "set_atomic.$t add", has: s16, lacks: s32}

  - name: tensor-of-another-type
    matrix:
      side: [{t: $right, errors: []}, {t: $wrong, errors: [dtype-unsupported]}]
      row:
        - {call: "vadd.f16 x, a, a, count=8", right: f16, wrong: s16}
        - {call: "vadd.f16 a, x, a, count=8", right: f16, wrong: f32}
        - {call: "vadd.f16 a, a, x, count=8", right: f16, wrong: bf16}
        - {call: "vconv.f16.f32 x, a, count=8", right: f32, wrong: f16}
        - {call: "vcmpv.f16 x, a, a, cmp=lt", right: u8, wrong: f16}
        - {call: "vcadd.f16 x, a", right: f16, wrong: f32}
        - {call: "vgather.f16 a[64], a, x, count=8", right: u32, wrong: u16}
        - {call: "vreducev2.f16 a, a, x", right: u16, wrong: u32}
        - {call: "copy.f16 x, a, count=16", right: f16, wrong: f32}
    tensors:
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      x: {at: ub, dtype: $t, shape: [128], fill: 0}
    program: $call
    expect: {errors: $errors}

  - name: round-modes
    config: $chip
    matrix:
      side: [{round: $has, errors: []}, {round: $lacks, errors: [dtype-unsupported]}]
      row:
        - {chip: ascend910b, from: f32, to: bf16, has: rint, lacks: none}
        - {chip: ascend910b, from: f32, to: s32, has: trunc, lacks: none}
        - {chip: ascend910b, from: f32, to: f32, has: trunc, lacks: odd}
        - {chip: ascend910b, from: f16, to: f32, has: none, lacks: rint}
        - {chip: ascend910b, from: s16, to: f16, has: trunc, lacks: odd}
        - {chip: ascend310p, from: f32, to: f16, has: odd, lacks: rint}
        - {chip: ascend310p, from: f16, to: s8, has: none, lacks: rint}
        - {chip: ascend310p, from: f16, to: s16, has: rint, lacks: floor}
    tensors: &cast-operands
      a: {at: ub, dtype: $from, shape: [8], fill: 1}
      c: {at: ub, dtype: $to, shape: [8]}
    program: &cast "vconv.$from.$to c, a, round=$round, count=8"
    expect: {errors: $errors}

  - name: missing-conversions
    config: $chip
    matrix:
      - {chip: ascend910b, from: s8, to: f32, round: none}
      - {chip: ascend910b, from: f32, to: s8, round: rint}
      - {chip: ascend910b, from: f16, to: bf16, round: rint}
      - {chip: ascend910b, from: f16, to: f16, round: none}
      - {chip: ascend310p, from: s4, to: f16, round: none}
      - {chip: ascend310p, from: s16, to: f32, round: none}
      - {chip: ascend310p, from: f32, to: s64, round: rint}
      - {chip: ascend310p, from: f32, to: f32, round: rint}
    tensors: *cast-operands
    program: *cast
    expect: {errors: [dtype-unsupported]}
