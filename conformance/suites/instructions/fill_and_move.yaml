# vector_dup, vbrcb and vcopy, which write bits without computing.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  forms: &forms
    - {before: "", lanes: "count=150"}
    - {before: "", lanes: "mask=37, repeat=2"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=2"}
    - {before: set_mask_count, lanes: "bits=150"}
    - {before: set_vector_mask 0x7F00FF00000001F6, lanes: "repeat=2"}
  strided-forms: &strided-forms
    - {before: "", lanes: "mask=37, repeat=2"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=2"}
    - {before: set_mask_count, lanes: "bits=100, repeat=2"}
    - {before: set_vector_mask 0x7F00FF00000001F6, lanes: "repeat=2"}
  types: &types [f16, f32, s16, u16, s32, u32]
  random: &random
    a: {at: ub, dtype: $t, shape: [256], uniform: [10, 30000], seed: 1}
    c: {at: ub, dtype: $t, shape: [256], fill: 1}

cases:
  - &fill
    name: fill
    config: $chip
    matrix: {chip: *chips, t: *types, form: *forms}
    tensors: *random
    program: |
      $before
      vector_dup.$t c, 7, $lanes

  - {<<: *fill, name: fill-bf16, matrix: {chip: [ascend910b], t: [bf16], form: *forms}}

  - name: fill-keeps-bits
    config: $chip
    matrix: {chip: *chips, row: [{s: "nan(0x7d01)", is: 0x7D01}, {s: -0.0, is: 0x8000}, {s: inf, is: 0x7C00}]}
    tensors:
      pattern: {at: ub, dtype: u16, offset: 0, shape: [20]}
      c: {at: ub, dtype: f16, offset: 0, shape: [20]}
    program: |
      vector_dup.f16 c, $s, count=20
    expect: {tensors: {pattern: {fill: $is}}}

  - name: broadcast-fills-a-block-per-element
    config: $chip
    matrix: {chip: *chips}
    tensors:
      a: {at: ub, dtype: s32, shape: [16], ramp: {start: 1, step: 1}}
      c: {at: ub, dtype: s32, offset: 1024, shape: [16, 8], fill: 0}
      block_1: {at: ub, dtype: s32, offset: 1056, shape: [8]}
      block_2: {at: ub, dtype: s32, offset: 1088, shape: [8]}
      block_15: {at: ub, dtype: s32, offset: 1504, shape: [8]}
    program: |
      vbrcb.s32 c{blk=2, rep=1}, a, mask=1, repeat=2   # the repeats interleave; the mask is ignored
    expect: {tensors: {block_1: {fill: 9}, block_2: {fill: 2}, block_15: {fill: 16}}}

  - name: broadcast-then-scale-rows
    tensors:
      scales: {at: ub, dtype: f32, values: [2, 10, 0, 0, 0, 0, 0, 0]}
      blocks: {at: ub, dtype: f32, shape: [64]}
      rows: {at: ub, dtype: f32, offset: 1024, shape: [2, 64], ramp: {start: 0, step: 1}}
      row_0: {at: ub, dtype: f32, offset: 1024, shape: [64]}
      row_1: {at: ub, dtype: f32, offset: 1280, shape: [64]}
    program: |
      vbrcb.f32 blocks, scales
      vmul.f32 rows, rows, blocks{blk=0, rep=1}, mask=64, repeat=2
    expect: {tensors: {row_0: {ramp: {start: 0, step: 2}}, row_1: {ramp: {start: 640, step: 10}}}}

  - &broadcast
    name: broadcast
    config: $chip
    matrix: {chip: *chips, t: *types, form: *strided-forms}
    tensors: *random
    program: |
      $before
      vbrcb.$t c, a, $lanes

  - {<<: *broadcast, name: broadcast-bf16, matrix: {chip: [ascend910b], t: [bf16], form: *strided-forms}}

  - name: move
    matrix: {t: [f16, bf16, f32, s16, u16, s32, u32], form: *strided-forms}
    tensors: *random
    program: |
      $before
      vcopy.$t c, a, $lanes

  - name: move-counts-each-repeat
    tensors:
      a: {at: ub, dtype: s32, shape: [256], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: s32, offset: 1024, shape: [2, 72], fill: -1}
      row_0: {at: ub, dtype: s32, offset: 1024, shape: [70]}
      between: {at: ub, dtype: s32, offset: 1304, shape: [2]}
      row_1: {at: ub, dtype: s32, offset: 1312, shape: [70]}
    program: |
      set_mask_count
      set_vector_mask 70   # more than the 64 lanes of a repeat
      vcopy.s32 c{rep=9}, a{rep=16}, repeat=2
    expect:
      tensors: {row_0: {ramp: {start: 0, step: 1}}, between: {fill: -1}, row_1: {ramp: {start: 128, step: 1}}}
