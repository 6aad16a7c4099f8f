# vpadding: each dst block is the padding that would lie beside its source block, without the data itself.
vusim: 1
config: ascend310p

definitions:
  forms: &forms
    - {before: "", lanes: "count=150"}
    - {before: "", lanes: "mask=37, repeat=2"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=2"}
    - {before: set_mask_count, lanes: "bits=150"}
    - {before: set_vector_mask 0x7F00FF00000001F6, lanes: "repeat=2"}
  c-is: &c-is {tensors: {c: {values: $is}}}

cases:
  - name: blocks-of-8
    tags: [$basis]
    matrix:
      t: [f32, s32, u32]
      row:
        - {mode: edge, side: left, is: [1, 1, 1, 1, 1, 1, 1, 1], basis: documented}
        - {mode: edge, side: right, is: [8, 8, 8, 8, 8, 8, 8, 8], basis: assumed}
        - {mode: symmetric, side: left, is: [8, 7, 6, 5, 4, 3, 2, 1], basis: assumed}
        - {mode: symmetric, side: right, is: [8, 7, 6, 5, 4, 3, 2, 1], basis: assumed}
        - {mode: reflect, side: left, is: [0, 8, 7, 6, 5, 4, 3, 2], basis: assumed}
        - {mode: reflect, side: right, is: [7, 6, 5, 4, 3, 2, 1, 0], basis: assumed}
    tensors:
      a: {at: ub, dtype: $t, values: [1, 2, 3, 4, 5, 6, 7, 8]}
      c: {at: ub, dtype: $t, shape: [8]}
    program: |
      vpadding.$t c, a, mode=$mode, side=$side, count=8
    expect: *c-is

  - name: blocks-of-16-and-a-tail
    tags: [assumed]
    matrix:
      t: [f16, s16, u16]
      row:
        - {mode: 0, side: right, is: [16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 32, 32, 99]}
        - {mode: 1, side: left, is: [16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 32, 31, 99]}
        - {mode: 2, side: left, is: [0, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 0, 32, 99]}
        - {mode: 2, side: right, is: [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 31, 30, 99]}
    tensors:
      a: {at: ub, dtype: $t, shape: [32], ramp: {start: 1, step: 1}}
      c: {at: ub, dtype: $t, shape: [19], fill: 99}
    program: |
      vpadding.$t c, a, mode=$mode, side=$side, count=18   # the count limits the writes, not the reads
    expect: *c-is

  - name: moves-bits-unsaturated
    tensors:
      a: {at: ub, dtype: f16, shape: [16], fill: inf}
      c: {at: ub, dtype: f16, shape: [16]}
    program: |
      vpadding.f16 c, a, mode=edge, side=left, count=16
    expect: {tensors: {c: {fill: inf}}}

  - name: every-form
    tags: [assumed]
    matrix: {t: [f16, f32, s16, u16, s32, u32], mode: [0, 1, 2], side: [left, right], form: *forms}
    tensors: &random
      a: {at: ub, dtype: $t, shape: [768], uniform: [10, 30000], seed: 1}
      c: {at: ub, dtype: $t, shape: [768], fill: 1}
    program: |
      $before
      vpadding.$t c, a, mode=$mode, side=$side, $lanes

  - name: strides
    tags: [assumed]
    matrix:
      t: [f16, f32]
      operands: ["c{blk=2, rep=16}, a", "c, a{blk=2, rep=17}", "c{blk=3, rep=1}, a{blk=0, rep=1}", "c, a{rep=0}"]
    tensors: *random
    program: |
      vpadding.$t $operands, mode=reflect, side=right, mask=61, repeat=3
