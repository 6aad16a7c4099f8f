# Transfers between GM and the UB, in whole blocks and padded.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  types: &types [f16, bf16, f32, s8, u8, s16, u16, s32, u32, s64, u64]
  a-is: &a-is {tensors: {a: {values: $is}}}

cases:
  - &round-trip
    name: round-trip
    config: $chip
    matrix: {chip: *chips, t: *types, top: [127]}
    tensors:
      x: {dtype: $t, shape: [128], uniform: [0, $top], seed: 1}
      a: {at: vecin, dtype: $t, shape: [128]}
      b: {at: vecout, dtype: $t, shape: [128]}
      y: {dtype: $t, shape: [128]}
    program: |
      copy.$t a, x, count=128
      set_flag mte2, v, 0
      wait_flag mte2, v, 0
      copy.$t b, a, count=128
      set_flag v, mte3, 0
      wait_flag v, mte3, 0
      copy.$t y, b, count=128
    expect: {tensors: {y: {uniform: [0, $top], seed: 1}}}

  - {<<: *round-trip, name: round-trip-of-small-types, matrix: {chip: *chips, type: [{t: s4, top: 7}, {t: bool, top: 1}]}}

  # A block is four s64. Gaps run from the end of one burst to the start of the next.
  - name: gaps
    config: $chip
    matrix:
      chip: *chips
      path: [{from: gm, to: ub}, {from: ub, to: gm}, {from: ub, to: ub}]
      row:
        - {gaps: "src_gap=0, dst_gap=0", is: [1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0]}
        - {gaps: "src_gap=2, dst_gap=0", is: [1, 2, 3, 4, 13, 14, 15, 16, 0, 0, 0, 0]}
        - {gaps: "src_gap=1, dst_gap=1", is: [1, 2, 3, 4, 0, 0, 0, 0, 9, 10, 11, 12]}
    tensors:
      x: {at: $from, dtype: s64, shape: [16], ramp: {start: 1, step: 1}}
      a: {at: $to, dtype: s64, shape: [12], fill: 0}
    program: |
      copy.s64 a, x, bursts=2, blocks=1, $gaps
    expect: *a-is

  - name: count-drops-a-partial-block
    config: $chip
    matrix: {chip: *chips}
    tensors:
      x: {dtype: s64, shape: [7], ramp: {start: 1, step: 1}}
      a: {at: ub, dtype: s64, shape: [7], fill: 0}
    program: |
      copy.s64 a, x, count=7
    expect: {warnings: [copy-truncated], tensors: {a: {values: [1, 2, 3, 4, 0, 0, 0]}}}

  - name: gm-side-starts-at-any-element
    tensors:
      x: {dtype: s16, shape: [19], ramp: {start: 0, step: 1}}
      a: {at: ub, dtype: s16, shape: [16]}
    program: |
      copy.s16 a, x[3], count=16
    expect: {tensors: {a: {ramp: {start: 3, step: 1}}}}

  - &padded-round-trip
    name: padded-round-trip
    matrix: {t: *types, top: [127]}
    tensors:
      x: {dtype: $t, shape: [200], uniform: [0, $top], seed: 1}
      a: {at: ub, dtype: $t, shape: [288], fill: 1}
      y: {dtype: $t, shape: [200], fill: 1}
    program: |
      copy_pad.$t a, x[1], bursts=3, bytes=40, src_gap=8, dst_gap=1, left=2, right=1, pad=0
      set_flag mte2, mte3, 0
      wait_flag mte2, mte3, 0
      copy_pad.$t y[1], a, bursts=3, bytes=56, src_gap=1, dst_gap=8

  - {<<: *padded-round-trip, name: padded-round-trip-of-bool, matrix: [{t: bool, top: 1}]}

  # The pad value also fills what is left of the last block. The GM gap is in bytes and the UB gap in blocks.
  - name: padding-in
    matrix:
      - shape: bursts=1, bytes=12, left=1, right=2
        is: [9, 1, 2, 3, 9, 9, 9, 9,   0, 0, 0, 0, 0, 0, 0, 0,   0, 0, 0, 0, 0, 0, 0, 0]
      - shape: bursts=1, bytes=24, left=2, right=1
        is: [9, 9, 1, 2, 3, 4, 5, 6,   9, 9, 9, 9, 9, 9, 9, 9,   0, 0, 0, 0, 0, 0, 0, 0]
      - shape: bursts=2, bytes=8, src_gap=4, dst_gap=1, right=1
        is: [1, 2, 9, 9, 9, 9, 9, 9,   0, 0, 0, 0, 0, 0, 0, 0,   4, 5, 9, 9, 9, 9, 9, 9]
    tensors:
      x: {dtype: s32, values: [1, 2, 3, 4, 5, 6]}
      a: {at: ub, dtype: s32, shape: [3, 8], fill: 0}
    program: |
      copy_pad.s32 a, x, $shape, pad=9
    expect: *a-is

  - name: padding-out-writes-exactly-its-bytes
    tensors:
      a: {at: ub, dtype: s32, shape: [24], ramp: {start: 1, step: 1}}
      y: {dtype: s32, shape: [8], fill: 0}
    program: |
      copy_pad.s32 y, a, bursts=2, bytes=12, src_gap=1, dst_gap=4
    expect: {tensors: {y: {values: [1, 2, 3, 0, 17, 18, 19, 0]}}}

  - name: pad-register
    matrix: {t: [f16, bf16, f32, s8, u8, s16, u16, s32, u32]}
    tensors:
      x: {dtype: $t, shape: [4], fill: 5}
      a: {at: ub, dtype: $t, offset: 0, shape: [32], fill: 0}
      left: {at: ub, dtype: $t, offset: 0, shape: [2]}
    program: |
      set_pad_value.$t 7
      copy_pad.$t a, x, bursts=1, bytes=4, left=2
    expect: {tensors: {left: {fill: 7}}}

  - name: pad-value-stays-in-the-register
    tensors:
      x: {dtype: s32, values: [1]}
      a: {at: ub, dtype: s32, shape: [8]}
      b: {at: ub, dtype: s32, shape: [8]}
    program: |
      set_pad_value.s32 7
      copy_pad.s32 a, x, bursts=1, bytes=4, left=1, pad=9
      copy_pad.s32 b, x, bursts=1, bytes=4, right=1
    expect: {tensors: {b: {values: [1, 9, 9, 9, 9, 9, 9, 9]}}}

  # Filler that nobody asked for counts as undefined, so only the scalar unit can show it, with its check off.
  - name: without-padding-the-filler-is-the-first-element
    set: {checks.uninit-read: off}
    tensors:
      x: {dtype: s32, values: [5, 6, 7]}
      a: {at: ub, dtype: s32, shape: [8], fill: 0}
      filler: {at: ub, dtype: s32, shape: [1]}
    program: |
      copy_pad.s32 a, x, bursts=1, bytes=12, pad=9
      get_value.s32 a[7]
      set_value.s32 filler, result
    expect: {tensors: {filler: {values: [5]}}}
