# Rules that let the instruction run. Raised to errors, they can be shown not to fire as well as to fire.
vusim: 1

definitions:
  operands: &operands
    a: {at: ub, dtype: f32, shape: [64], fill: 1}
    c: {at: ub, dtype: f32, shape: [64], fill: 0}
    half: {at: ub, dtype: f16, shape: [128], fill: 0}
    flags: {at: ub, dtype: u8, shape: [32], fill: 0}
    x: {dtype: f32, shape: [64], fill: 1}
  no-work: &no-work
    - {call: "vadd.f32 c, a, a, repeat=$n"}
    - {call: "vadd.f32 c, a, a, count=$n"}
    - {call: "vcadd.f32 c, a, repeat=$n"}
    - {call: "vbrcb.f32 c, a, repeat=$n"}
    - {call: "set_mask_count\nvabs.f32 c, a, bits=$n"}
    - {call: "copy.f32 c, x, bursts=$n, blocks=1"}
    - {call: "copy.f32 c, x, blocks=$n"}

cases:
  - name: boundary
    set: {checks.$rule: error}
    matrix:
      side: [{n: $quiet, errors: []}, {n: $loud, errors: [$rule]}]
      row:
        - {rule: copy-truncated, call: "copy.f32 c, x, count=$n", quiet: 8, loud: 9}
        - {rule: copy-truncated, call: "copy.f32 x, c, count=$n", quiet: 16, loud: 15}
        - {rule: copy-truncated, call: "copy.f32 c, a, count=$n", quiet: 8, loud: 7}
        - {rule: mask-stray-bits, call: "vabs.f32 c, a, bits=$n", quiet: 0xFFFFFFFFFFFFFFFF, loud: 0x1FFFFFFFFFFFFFFFF}
        - {rule: mask-stray-bits, call: "vconv.f32.f16 half, a, bits=$n", quiet: 0x1, loud: 0x10000000000000001}
        - rule: mask-stray-bits
          call: vabs.f32 c, a, bits=$n
          quiet: 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF   # the register's reset state
          loud: 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF
        - {rule: zero-work, call: "vadd.f32 c, a, a, mask=$n", quiet: 1, loud: 0}
        - {rule: zero-work, call: "vadd.f32 c, a, a, bits=$n", quiet: 1, loud: 0}
        - {rule: zero-work, call: "copy_pad.f32 c, x, bytes=$n", quiet: 4, loud: 0}
    tensors: *operands
    program: $call
    expect: {errors: $errors}

  - name: zero-work
    set: {checks.zero-work: error}
    matrix: {side: [{n: 1, errors: []}, {n: 0, errors: [zero-work]}], row: *no-work}
    tensors: *operands
    program: $call
    expect: {errors: $errors}

  - name: zero-work-writes-nothing-and-warns-on-310p
    tags: [$basis]
    config: $chip
    matrix:
      machine:
        - {chip: ascend910b, warnings: [], basis: documented}
        - {chip: ascend310p, warnings: [zero-work], basis: assumed}
      n: [0]
      row: *no-work
    tensors: *operands
    program: $call
    expect: {warnings: $warnings, tensors: {c: {fill: 0}}}

  - name: truncated-copy-needs-room-only-for-what-it-moves
    tensors:
      x: {dtype: f32, shape: [8], fill: 0}
      a: {at: ub, dtype: f32, shape: [8], fill: 1}
    program: copy.f32 x, a, count=15
    expect: {warnings: [copy-truncated], tensors: {x: {fill: 1}}}

  - name: stray-bits-are-ignored
    tensors:
      c: {at: ub, dtype: f32, values: [0, 0]}
    program: vector_dup.f32 c, 1, bits=0xF0000000000000002
    expect: {warnings: [mask-stray-bits], tensors: {c: {values: [0, 1]}}}

  - name: shift-sign
    set: {checks.shift-sign: error}
    matrix:
      - {t: s16, values: [0, 16383], lanes: 2, errors: []}
      - {t: s16, values: [0, 16384], lanes: 2, errors: [shift-sign]}
      - {t: s16, values: [0, -16384], lanes: 2, errors: []}
      - {t: s16, values: [0, -16385], lanes: 2, errors: [shift-sign]}
      - {t: s32, values: [0, 1073741823], lanes: 2, errors: []}
      - {t: s32, values: [0, 1073741824], lanes: 2, errors: [shift-sign]}
      - {t: s16, values: [0, 16384], lanes: 1, errors: []}
      - {t: u16, values: [0, 16384], lanes: 2, errors: []}
    tensors:
      a: {at: ub, dtype: $t, values: $values}
    program: vshl.$t a, a, 1, count=$lanes
    expect: {errors: $errors}
