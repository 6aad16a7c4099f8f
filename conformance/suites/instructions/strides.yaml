# Where lanes lie: block and repeat strides with gaps, of zero, and overlapping.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  forms: &forms
    - {before: "", lanes: "mask=64, repeat=3"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=3"}
    - {before: set_mask_count, lanes: "bits=150"}

cases:
  # a holds its own element numbers. Lane 0 of the first two blocks of each repeat is read into c, which has
  # room for four blocks; `firsts` gathers the start of each.
  - name: strides-run-start-to-start
    config: $chip
    matrix:
      chip: *chips
      row:
        - {strides: "blk=1, rep=8", is: [0, 8, 64, 72]}
        - {strides: "blk=3, rep=10", is: [0, 24, 80, 104]}
        - {strides: "blk=0, rep=1", is: [0, 0, 8, 8]}
        - {strides: "blk=1, rep=0", is: [0, 8, 0, 8]}
        - {strides: "blk=1, rep=1", is: [0, 8, 8, 16]}
        - {strides: "blk=8, rep=1", is: [0, 64, 8, 72]}
    tensors:
      a: {at: ub, dtype: s32, shape: [128], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: s32, shape: [32]}
      starts: {at: ub, dtype: u32, values: [0, 32, 64, 96]}
      firsts: {at: ub, dtype: s32, shape: [4]}
    program: |
      vadds.s32 c{rep=2}, a{$strides}, 0, bits=0x101, repeat=2
      vgather.s32 firsts, c, starts, count=4
    expect: {tensors: {firsts: {values: $is}}}

  - name: gaps-in-dst-keep-their-bytes
    tensors:
      c: {at: ub, dtype: s32, shape: [5, 8], fill: 0}
    program: |
      vector_dup.s32 c{blk=3, rep=1}, 1, mask=10, repeat=2
    expect:
      tensors:
        c:
          values: [1, 1, 1, 1, 1, 1, 1, 1,
                   1, 1, 1, 1, 1, 1, 1, 1,
                   0, 0, 0, 0, 0, 0, 0, 0,
                   1, 1, 0, 0, 0, 0, 0, 0,
                   1, 1, 0, 0, 0, 0, 0, 0]

  - name: last-repeat-wins
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f32, shape: [192], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: f32, shape: [64]}
    program: |
      vabs.f32 c{rep=0}, a, mask=64, repeat=3
    expect: {tensors: {c: {ramp: {start: 128, step: 1}}}}

  - name: accumulating-into-src1
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32, s32]
      row: [{op: vadd, is: 7}, {op: vsub, is: 1}, {op: vmul, is: 8}, {op: vmax, is: 2}, {op: vmin, is: 1}]
    tensors:
      a: {at: ub, dtype: $t, shape: [384], fill: 2}
      c: {at: ub, dtype: $t, shape: [64], fill: 1}
    program: |
      $op.$t c{rep=0}, a, c{rep=0}, mask=64, repeat=3
    expect: {tensors: {c: {fill: $is}}}

  - name: accumulating-into-dst
    tensors:
      a: {at: ub, dtype: f32, shape: [64], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: f32, shape: [64], fill: 1}
    program: |
      vaxpy.f32 c{rep=0}, a{rep=0}, 2, mask=64, repeat=5
    expect: {tensors: {c: {ramp: {start: 1, step: 10}}}}

  - name: shifting-down-in-place
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: s32, offset: 0, shape: [256], ramp: {start: 0, step: 1}}
      front: {at: ub, dtype: s32, offset: 0, shape: [192]}
    program: |
      vadds.s32 a, a[64], 0, count=192   # each repeat overwrites what the one before it read
    expect: {tensors: {front: {ramp: {start: 64, step: 1}}}}

  # The wide type sets the lanes, so the narrow side of a repeat is only 4 blocks: with rep=8 it skips 4.
  - name: narrow-side-of-a-cast
    config: $chip
    matrix: {chip: *chips, row: [{rep: 4, second: 64}, {rep: 8, second: 128}]}
    tensors:
      a: {at: ub, dtype: f16, offset: 512, shape: [192], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: f32, offset: 0, shape: [128]}
      first: {at: ub, dtype: f32, offset: 0, shape: [64]}
      second: {at: ub, dtype: f32, offset: 256, shape: [64]}
    program: |
      vconv.f16.f32 c, a{rep=$rep}, repeat=2
    expect:
      tensors:
        first: {ramp: {start: 0, step: 1}}
        second: {ramp: {start: $second, step: 1}}

  - name: binary
    config: $chip
    matrix:
      chip: *chips
      t: [s16, s32]
      operands:
        - "c{blk=2, rep=16}, a, b"
        - "c{blk=3, rep=1}, a{blk=2, rep=17}, b{rep=9}"
        - "c, a{blk=0, rep=1}, b{rep=0}"
        - "c, a{rep=3}, a{blk=0, rep=0}"
        - "c[16], a[32], b[48]"
      form: *forms
    tensors:
      a: {at: ub, dtype: $t, shape: [1024], uniform: [-999, 999], seed: 1}
      b: {at: ub, dtype: $t, shape: [1024], uniform: [-999, 999], seed: 2}
      c: {at: ub, dtype: $t, shape: [1024], fill: -1}
    program: |
      $before
      vsub.$t $operands, $lanes

  - name: every-family
    tags: [assumed]
    matrix:
      t: [f16, f32]
      src: ["blk=2, rep=17", "blk=0, rep=1", "blk=1, rep=0", "blk=1, rep=3"]
      form: *forms
    tensors:
      a: {at: ub, dtype: $t, shape: [1024], uniform: [-8, 8], seed: 1}
      b: {at: ub, dtype: $t, shape: [1024], uniform: [-8, 8], seed: 2}
      c: {at: ub, dtype: $t, shape: [1024], fill: -1}
      flags: {at: ub, dtype: u8, shape: [64], fill: 0x5A}
      wide: {at: ub, dtype: s32, shape: [1024], fill: -1}
    program: |
      $before
      vabs.$t c{blk=2, rep=16}, a{$src}, $lanes
      vmuls.$t c{rep=9}, a{$src}, 3, $lanes
      vmla.$t c{blk=3, rep=1}, a{$src}, b, $lanes
      vconv.$t.s32 wide{blk=2, rep=16}, a{$src}, round=floor, $lanes
      vcmpv.$t flags, a{$src}, b{rep=9}, cmp=lt, $lanes
      vsel.$t c{blk=2, rep=16}, flags, b, a{$src}, mode=2, $lanes
      vcadd.$t c{rep=3}, a{$src}, $lanes
      vcmax.$t c{rep=3}, a{$src}, $lanes
      vcgadd.$t c{rep=3}, a{$src}, $lanes
      vcgmin.$t c{rep=3}, a{$src}, $lanes
      vcpadd.$t c{rep=3}, a{$src}, $lanes
      vcopy.$t c{blk=2, rep=16}, a{$src}, $lanes

  - name: mixed-widths
    matrix:
      pair:
        - {from: f16, to: s4, round: rint}
        - {from: s4, to: f16, round: none}
        - {from: f16, to: s8, round: rint}
        - {from: s8, to: f16, round: none}
        - {from: s32, to: s16, round: none}
        - {from: s32, to: s64, round: none}
        - {from: s64, to: f32, round: rint}
      operands: ["c{blk=2, rep=16}, a{blk=3, rep=1}", "c{blk=3, rep=1}, a{blk=0, rep=2}"]
    tensors:
      a: {at: ub, dtype: $from, shape: [2048], uniform: [-8, 7], seed: 1}
      c: {at: ub, dtype: $to, shape: [2560], fill: -1}
    program: |
      vconv.$from.$to $operands, round=$round, repeat=3
