# What scales by DEQSCALE. For vconv_deqs162b8 it holds an f32 scale, an offset from bit 37 and, in bit 46, a 1 for s8.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]

cases:
  - name: scale-round-offset-and-clamp
    tags: [assumed]
    config: $chip
    matrix:
      chip: *chips
      row:
        - {t: s8, word: 0x4000_3F000000, is: [0, 0, 2, 2, -2, 100, 127, -128]}       # a / 2, ties to even
        - {t: u8, word: 0x0060_3F000000, is: [3, 3, 5, 5, 1, 103, 255, 0]}           # a / 2 + 3
        - {t: s8, word: 0x7F60_BF800000, is: [-5, -6, -8, -10, -2, -128, -128, 127]} # -a - 5
        - {t: u8, word: 0x0000_3F801FFF, is: [0, 1, 3, 5, 0, 200, 255, 0]}           # a: the scale has 10 bits
    tensors:
      a: {at: ub, dtype: s16, values: [0, 1, 3, 5, -3, 200, 32767, -32768]}
      c: {at: ub, dtype: $t, shape: [8]}
    program: |
      set_deqscale.u64 $word
      vconv_deqs162b8.s16.$t c, a, count=8
    expect: {tensors: {c: {values: $is}}}

  - name: the-low-bits-of-the-scale-do-not-count
    tensors:
      a: {at: ub, dtype: s16, values: [32064]}   # 250.5 * 128, so any more would round up
      c: {at: ub, dtype: u8, shape: [1]}
    program: |
      set_deqscale.u64 0x3C001FFF
      vconv_deqs162b8.s16.u8 c, a, count=1
    expect: {tensors: {c: {values: [250]}}}

  - name: each-block-fills-half-a-block
    matrix:
      - {high: false, is: [0x0101010101010101, 0x0101010101010101, 0, 0, 0x0101, 0, 0, 0]}
      - {high: true, is: [0, 0, 0x0101010101010101, 0x0101010101010101, 0, 0, 0x0101, 0]}
    tensors:
      a: {at: ub, dtype: s16, shape: [32], fill: 1}
      words: {at: ub, dtype: u64, offset: 256, shape: [8], fill: 0}
      c: {at: ub, dtype: u8, offset: 256, shape: [64]}
    program: |
      set_deqscale.u64 0x3F800000
      vconv_deqs162b8.s16.u8 c, a, dst_high=$high, count=18
    expect: {tensors: {words: {values: $is}}}

  - name: a-table-has-a-word-for-each-lane-of-a-block
    config: $chip
    matrix: {chip: *chips}
    tensors:
      a: {at: ub, dtype: s16, shape: [32], fill: 10}
      table: {at: ub, dtype: u64, offset: 1024, shape: [16], ramp: {start: 0x40000000, step: 0x20_00000000}}   # 2a + i
      c: {at: ub, dtype: u8, offset: 2048, shape: [64]}
      second: {at: ub, dtype: u8, offset: 2080, shape: [16]}
    program: |
      set_deqscale.u64 32
      vconv_deqs162b8.s16.u8 c, a, by_table=true, count=32
    expect: {tensors: {second: {ramp: {start: 20, step: 1}}}}

  - name: add-scale-and-rectify
    config: $chip
    matrix: [{chip: ascend910b, large: inf}, {chip: ascend310p, large: 65504}]
    tensors:
      a: {at: ub, dtype: s32, values: [70, -9, 0, 100000, 2147483647, -2147483648, 2147483647]}
      b: {at: ub, dtype: s32, values: [19, 2, 0, 100000, -2147483648, 2147483647, 0]}
      c: {at: ub, dtype: f16, shape: [7]}
    program: |
      set_deqscale.f16 0.25
      vadddeqrelu.s32.f16 c, a, b, count=7
    expect: {tensors: {c: {values: [22.25, 0, 0, 49984, 0, 0, $large]}}}

  - name: a-cast-from-s32-takes-the-low-half-word
    tensors:
      a: {at: ub, dtype: s32, values: [6]}
      c: {at: ub, dtype: f16, shape: [1]}
    program: |
      set_deqscale.u64 0xFFFF_FFFF3800
      vconv.s32.f16 c, a, count=1
    expect: {tensors: {c: {values: [3]}}}

  - name: most-repeats
    config: $chip
    matrix: {chip: *chips}
    tensors:
      a: {at: ub, dtype: s32, shape: [2048], uniform: [-900, 900], seed: 1}
      c: {at: ub, dtype: f16, shape: [4096]}
      i: {at: ub, dtype: s16, shape: [4096], uniform: [-900, 900], seed: 2}
      bytes: {at: ub, dtype: s8, shape: [8192]}
    program: |
      set_deqscale.u64 0x4000_3E003C00
      vadddeqrelu.s32.f16 c{rep=1}, a{rep=1}, a{rep=0}, mask=3, repeat=255
      vconv_deqs162b8.s16.s8 bytes{rep=1}, i{rep=1}, mask=3, repeat=255

  - name: an-undefined-scale-spoils-the-result
    matrix:
      - {before: "", call: "vadddeqrelu.s32.f16 h, w, w", read: "f16 h", errors: [uninit-read]}
      - {before: "", call: "vconv_deqs162b8.s16.u8 c, a", read: "u8 c", errors: [uninit-read]}
      - {before: set_deqscale.u64 32, call: "vconv_deqs162b8.s16.u8 c, a, by_table=true", read: "u8 c", errors: []}
      - {before: set_deqscale.u64 32, call: "vconv_deqs162b8.s16.u8 c, a, by_table=true", read: "u8 c[1]", errors: [uninit-read]}
    tensors:
      a: {at: ub, dtype: s16, shape: [2], fill: 1}
      w: {at: ub, dtype: s32, shape: [2], fill: 1}
      c: {at: ub, dtype: u8, shape: [2]}
      h: {at: ub, dtype: f16, shape: [2]}
      table: {at: ub, dtype: u64, offset: 1024, shape: [1], fill: 0}
    program: |
      $before
      $call, count=2
      get_value.$read
    expect: {errors: $errors}
