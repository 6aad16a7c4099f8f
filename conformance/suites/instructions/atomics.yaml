# The atomic mode, which makes copies to GM combine with what is there.
vusim: 1

definitions:
  one-update: &one-update |
    set_atomic.$t $op
    copy.$t y, a, count=32
    set_atomic_none

cases:
  - &combine
    name: combine
    config: $chip
    matrix:
      chip: [ascend910b]
      t: [s8, s16, s32, f16, bf16, f32]
      row: [{op: add, old: 3, is: -2}, {op: max, old: -9, is: -5}, {op: max, old: 3, is: 3}, {op: min, old: 3, is: -5}]
    tensors:
      a: {at: ub, dtype: $t, shape: [32], fill: -5}
      y: {dtype: $t, shape: [32], fill: $old}
    program: *one-update
    expect: {tensors: {y: {fill: $is}}}

  - <<: *combine
    name: combine-on-310p
    matrix: {chip: [ascend310p], t: [s16, f16, f32], row: [{op: add, old: 3, is: -2}]}

  - name: random
    tags: [assumed]
    matrix: {t: [s8, s16, s32, f16, bf16, f32], op: [add, max, min]}
    tensors:
      a: {at: ub, dtype: $t, shape: [32], uniform: [-128, 127], seed: 1}
      y: {dtype: $t, shape: [32], uniform: [-128, 127], seed: 2}
    program: *one-update

  - name: mode-is-sticky-and-only-for-copies-to-gm
    tensors:
      a: {at: ub, dtype: s32, shape: [8], fill: 1}
      b: {at: ub, dtype: s32, shape: [8], fill: 10}
      c: {at: ub, dtype: s32, shape: [8], fill: 10}
      x: {dtype: s32, shape: [8], fill: 5}
      added: {dtype: s32, shape: [8], fill: 10}
      stored: {dtype: s32, values: [10]}
      replaced: {dtype: s32, shape: [8], fill: 10}
    program: |
      set_atomic.s32 add
      copy.s32 added, a, count=8
      pipe_barrier mte3
      copy_pad.s32 added, a, bursts=1, bytes=12
      copy.s32 b, x, count=8
      copy.s32 c, a, count=8
      set_value.s32 stored, 1
      dcci stored
      set_atomic_none
      copy.s32 replaced, a, count=8
    expect:
      tensors:
        added: {values: [12, 12, 12, 11, 11, 11, 11, 11]}
        b: {fill: 5}
        c: {fill: 1}
        stored: {fill: 1}
        replaced: {fill: 1}

  - name: type-is-the-setters
    matrix: [{t: s16, is: 0x00010000}, {t: s32, is: 0x00020000}]   # only s32 carries into the upper half
    tensors:
      a: {at: ub, dtype: u32, shape: [8], fill: 0x00000001}
      y: {dtype: u32, shape: [8], fill: 0x0001FFFF}
    program: |
      set_atomic.$t add
      copy.u32 y, a, count=8
      set_atomic_none
    expect: {tensors: {y: {fill: $is}}}

  - name: overflow
    tags: [$basis]
    matrix:
      - {t: f16, saturate: "float, on", x: 60000, is: 65504, basis: documented}
      - {t: f16, saturate: "float, off", x: 60000, is: inf, basis: documented}
      - {t: s8, saturate: "int, on", x: 100, is: -56, basis: assumed}
    tensors:
      a: {at: ub, dtype: $t, shape: [32], fill: $x}
      y: {dtype: $t, shape: [32], fill: $x}
    program: |
      set_saturation $saturate
      set_atomic.$t add
      copy.$t y, a, count=32
      set_atomic_none
    expect: {tensors: {y: {fill: $is}}}

  - name: across-cores
    cores: 5
    matrix: [{op: add, is: 12}, {op: max, is: 4}, {op: min, is: 0}]
    tensors:
      a: {at: ub, dtype: s32, shape: [8]}
      y: {dtype: s32, shape: [8], fill: 2}
    program: |
      vector_dup.s32 a, core, count=8
      set_flag v, mte3, 0
      wait_flag v, mte3, 0
      set_atomic.s32 $op
      copy.s32 y, a, count=8
      set_atomic_none
    expect: {tensors: {y: {fill: $is}}}

  # 2048 + 1 + 2 rounds to 2050; the other way round it is 2052.
  - name: cores-take-turns-in-ascending-order
    tags: [assumed]
    cores: 3
    tensors:
      a: {at: ub, dtype: f16, shape: [16]}
      y: {dtype: f16, shape: [16], fill: 2048}
    program: |
      vector_dup.f16 a, core, count=16
      set_flag v, mte3, 0
      wait_flag v, mte3, 0
      set_atomic.f16 add
      copy.f16 y, a, count=16
      set_atomic_none
    expect: {tensors: {y: {fill: 2050}}}
