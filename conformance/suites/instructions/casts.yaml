# vconv: what each round mode does, then every conversion in every round mode and mask form on both chips.
vusim: 1

definitions:
  # These suit every conversion: s64 has only 32 lanes, and s4 lanes come in pairs.
  forms: &forms
    - {before: "", lanes: "count=150"}
    - {before: "", lanes: "mask=26, repeat=2"}
    - {before: "", lanes: "bits=0xC30FF03C, repeat=2"}
    - {before: set_mask_count, lanes: "bits=150"}
    - {before: set_vector_mask 0x3CFF00C3, lanes: "repeat=2"}
  five-modes: &five-modes [rint, floor, ceil, round, trunc]
  c-is: &c-is {tensors: {c: {values: $is}}}
  sweep: &sweep
    config: $chip
    tensors:
      a: {at: ub, dtype: $from, shape: [256], uniform: $range, seed: 1}
      c: {at: ub, dtype: $to, shape: [256], fill: 1}
    program: |
      $before
      vconv.$from.$to c, a, round=$round, $lanes
  four-values: &four-values
    tensors:
      a: {at: ub, dtype: $from, values: $a}
      c: {at: ub, dtype: $to, shape: [4]}
    program: |
      vconv.$from.$to c, a, round=$round, count=4
    expect: *c-is

cases:
  - name: to-a-whole-number
    matrix:
      pair:
        - {from: f16, to: s4}
        - {from: f16, to: s8}
        - {from: f16, to: s16}
        - {from: f16, to: s32}
        - {from: bf16, to: s32}
        - {from: f32, to: s16}
        - {from: f32, to: s32}
        - {from: f32, to: s64}
        - {from: f32, to: f32}   # not a copy
      mode:
        - {round: rint, is: [2, 4, -2, -4, 1, 2, -1, -2]}
        - {round: floor, is: [2, 3, -3, -4, 1, 1, -2, -2]}
        - {round: ceil, is: [3, 4, -2, -3, 2, 2, -1, -1]}
        - {round: round, is: [3, 4, -3, -4, 1, 2, -1, -2]}   # ties away from zero
        - {round: trunc, is: [2, 3, -2, -3, 1, 1, -1, -1]}
    tensors:
      a: {at: ub, dtype: $from, values: [2.5, 3.5, -2.5, -3.5, 1.25, 1.75, -1.25, -1.75]}
      c: {at: ub, dtype: $to, shape: [8]}
    program: |
      vconv.$from.$to c, a, round=$round, count=8
    expect: *c-is

  # Between 2048 and 4096 an f16 holds only even numbers; the odd mantissas are 2050, 2054 and so on.
  - name: to-fewer-digits
    <<: *four-values
    matrix:
      - {from: f32, to: f16, a: &halfway [2049, 2051, -2049, 2052.5], round: none, is: [2048, 2052, -2048, 2052]}
      - {from: f32, to: f16, a: *halfway, round: rint, is: [2048, 2052, -2048, 2052]}
      - {from: f32, to: f16, a: *halfway, round: floor, is: [2048, 2050, -2050, 2052]}
      - {from: f32, to: f16, a: *halfway, round: ceil, is: [2050, 2052, -2048, 2054]}
      - {from: f32, to: f16, a: *halfway, round: round, is: [2050, 2052, -2050, 2052]}
      - {from: f32, to: f16, a: *halfway, round: trunc, is: [2048, 2050, -2048, 2052]}
      - {from: f32, to: f16, a: *halfway, round: odd, is: [2050, 2050, -2050, 2054]}
      - {from: f32, to: bf16, a: [257, 259, -257, 256], round: rint, is: [256, 260, -256, 256]}
      - {from: f32, to: bf16, a: [257, 259, -257, 256], round: round, is: [258, 260, -258, 256]}
      - {from: s16, to: f16, a: [2049, 2051, -2049, 32767], round: none, is: [2048, 2052, -2048, 32768]}
      - {from: s16, to: f16, a: [2049, 2051, -2049, 32767], round: floor, is: [2048, 2050, -2050, 32752]}
      - {from: s32, to: f32, a: [-16777217, 2147483647, 0, 1], round: none, is: [-16777216, 2147483648, 0, 1]}
      - {from: s32, to: f32, a: [-16777217, 2147483647, 0, 1], round: floor, is: [-16777218, 2147483520, 0, 1]}
      # 2^60 + 2^36 + 1 is just past a tie, which a detour through a double would lose.
      - {from: s64, to: f32, a: [1152921573326323713, 0, 1, -1], round: rint, is: [1152921642045800448, 0, 1, -1]}

  - name: none-rounds-to-even
    <<: *four-values
    config: $chip
    matrix:
      chip: [ascend910b, ascend310p]
      to: [s4, s8, u8]
      row: [{from: f16, round: none, a: [0.5, 1.5, 2.5, 2.75], is: [0, 2, 2, 3]}]

  - name: integers-clamp-and-nan-is-zero
    <<: *four-values
    matrix:
      - {from: f16, to: s4, round: rint, a: [nan, inf, -inf, 7.5], is: [0, 7, -8, 7]}
      - {from: f16, to: s8, round: rint, a: [nan, inf, -inf, 127.5], is: [0, 127, -128, 127]}
      - {from: f16, to: u8, round: rint, a: [nan, inf, -inf, -3], is: [0, 255, 0, 0]}
      - {from: f16, to: s16, round: rint, a: [nan, inf, -inf, 65504], is: [0, 32767, -32768, 32767]}
      - {from: f16, to: s32, round: rint, a: [nan, inf, -inf, 65504], is: [0, 2147483647, -2147483648, 65504]}
      - {from: f32, to: s32, round: trunc, a: [nan, 2147483648, -inf, -1], is: [0, 2147483647, -2147483648, -1]}
      - {from: f32, to: s64, round: trunc, a: [nan, 1e19, -1e19, -1], is: [0, 9223372036854775807, -9223372036854775808, -1]}
      - {from: s32, to: s16, round: none, a: [32768, -32769, 32767, -1], is: [32767, -32768, 32767, -1]}
      - {from: s64, to: s32, round: none, a: [4294967296, -4294967296, 7, -1], is: [2147483647, -2147483648, 7, -1]}

  - name: widening-is-exact
    <<: *four-values
    matrix:
      - {from: s4, to: f16, round: none, a: [-8, -1, 0, 7], is: [-8, -1, 0, 7]}
      - {from: s8, to: f16, round: none, a: [-128, -1, 0, 127], is: [-128, -1, 0, 127]}
      - {from: u8, to: f16, round: none, a: [0, 1, 128, 255], is: [0, 1, 128, 255]}
      - {from: s16, to: f32, round: none, a: [-32768, -1, 0, 32767], is: [-32768, -1, 0, 32767]}
      - {from: s32, to: s64, round: none, a: [-2147483648, -1, 0, 1], is: [-2147483648, -1, 0, 1]}

  - name: specials-pass-into-f32
    <<: *four-values
    config: $chip
    set: {float_saturation: true}
    matrix:
      pair: [{chip: ascend910b, from: f16}, {chip: ascend910b, from: bf16}, {chip: ascend310p, from: f16}]
      row: [{to: f32, round: none, a: [inf, -inf, nan, -0.0], is: [inf, -inf, nan, -0.0]}]

  - name: directed-overflow
    <<: *four-values
    tags: [assumed]
    matrix:
      pair: [{from: f32, to: f16, a: [1e6, -1e6, 65519, 65520]}]
      mode:
        - {round: rint, is: [inf, -inf, 65504, inf]}
        - {round: floor, is: [65504, -inf, 65504, 65504]}
        - {round: ceil, is: [inf, -65504, inf, inf]}
        - {round: round, is: [inf, -inf, 65504, inf]}
        - {round: trunc, is: [65504, -65504, 65504, 65504]}
        - {round: odd, is: [65504, -65504, 65504, 65504]}

  - name: f32-to-f32-gives-no-negative-zero
    <<: *four-values
    tags: [assumed]
    matrix:
      round: [rint, ceil, round, trunc]
      row: [{from: f32, to: f32, a: [-0.0, -0.25, 1e30, -inf], is: [0, 0, 1e30, -inf]}]

  - name: even-s4-lane-is-the-low-nibble
    tags: [assumed]
    tensors:
      c: {at: ub, dtype: u8, offset: 0, values: [0, 0]}
      nibbles: {at: ub, dtype: s4, offset: 0, shape: [4]}
      a: {at: ub, dtype: f16, offset: 32, values: [1, 2, -1, 7]}
    program: |
      vconv.f16.s4 nibbles, a, count=4
    expect: {tensors: {c: {values: [0x21, 0x7F]}}}

  - name: s32-to-f16-scales-and-ignores-the-mode
    tags: [assumed]
    config: $chip
    matrix: {chip: [ascend910b, ascend310p], round: [none, floor, ceil, odd]}
    tensors:
      a: {at: ub, dtype: s32, values: [8, -3, 200000, 8194]}
      c: {at: ub, dtype: f16, shape: [4]}
    program: |
      set_deqscale.f16 0.25
      vconv.s32.f16 c, a, round=$round, count=4
    expect: {tensors: {c: {values: [2, -0.75, 49984, 2048]}}}

  - name: scaled
    tags: [assumed]
    config: $chip
    matrix: {chip: [ascend910b, ascend310p], round: [none, rint, floor, ceil, round, trunc, odd], form: *forms}
    tensors:
      a: {at: ub, dtype: s32, shape: [256], uniform: [-500000, 500000], seed: 1}
      c: {at: ub, dtype: f16, shape: [256], fill: 1}
    program: |
      set_deqscale.f16 0.1
      $before
      vconv.s32.f16 c, a, round=$round, $lanes

  - name: default-mode
    <<: *sweep
    matrix:
      round: [none]
      pair:
        - {chip: ascend910b, from: s4, to: f16, range: [-8, 7]}
        - {chip: ascend910b, from: s8, to: f16, range: [-128, 127]}
        - {chip: ascend910b, from: u8, to: f16, range: [0, 255]}
        - {chip: ascend910b, from: s16, to: f16, range: [-32768, 32767]}
        - {chip: ascend910b, from: s16, to: f32, range: [-32768, 32767]}
        - {chip: ascend910b, from: s32, to: s16, range: [-50000, 50000]}
        - {chip: ascend910b, from: s32, to: f32, range: [-100000000, 100000000]}
        - {chip: ascend910b, from: s32, to: s64, range: [-2147483648, 2147483647]}
        - {chip: ascend910b, from: s64, to: s32, range: [-4000000000, 4000000000]}
        - {chip: ascend910b, from: f16, to: s4, range: [-10, 10]}
        - {chip: ascend910b, from: f16, to: s8, range: [-150, 150]}
        - {chip: ascend910b, from: f16, to: u8, range: [-20, 300]}
        - {chip: ascend910b, from: f16, to: f32, range: [-100, 100]}
        - {chip: ascend910b, from: bf16, to: f32, range: [-100, 100]}
        - {chip: ascend910b, from: f32, to: f16, range: [-100, 100]}
        - {chip: ascend310p, from: s8, to: f16, range: [-128, 127]}
        - {chip: ascend310p, from: u8, to: f16, range: [0, 255]}
        - {chip: ascend310p, from: s16, to: f16, range: [-32768, 32767]}
        - {chip: ascend310p, from: s32, to: s16, range: [-50000, 50000]}
        - {chip: ascend310p, from: s32, to: f32, range: [-100000000, 100000000]}
        - {chip: ascend310p, from: f16, to: s4, range: [-10, 10]}
        - {chip: ascend310p, from: f16, to: f32, range: [-100, 100]}
        - {chip: ascend310p, from: f32, to: f16, range: [-100, 100]}
      form: *forms

  - name: five-modes
    <<: *sweep
    matrix:
      round: *five-modes
      pair:
        - {chip: ascend910b, from: s16, to: f16, range: [-32768, 32767]}
        - {chip: ascend910b, from: s32, to: f32, range: [-100000000, 100000000]}
        - {chip: ascend910b, from: s64, to: f32, range: [-4000000000000, 4000000000000]}
        - {chip: ascend910b, from: f16, to: s4, range: [-10, 10]}
        - {chip: ascend910b, from: f16, to: s8, range: [-150, 150]}
        - {chip: ascend910b, from: f16, to: u8, range: [-20, 300]}
        - {chip: ascend910b, from: f16, to: s16, range: [-600, 600]}
        - {chip: ascend910b, from: f16, to: s32, range: [-600, 600]}
        - {chip: ascend910b, from: bf16, to: s32, range: [-100, 100]}
        - {chip: ascend910b, from: f32, to: f16, range: [-100, 100]}
        - {chip: ascend910b, from: f32, to: bf16, range: [-100, 100]}
        - {chip: ascend910b, from: f32, to: f32, range: [-4000000, 4000000]}
        - {chip: ascend910b, from: f32, to: s16, range: [-40000, 40000]}
        - {chip: ascend910b, from: f32, to: s32, range: [-4000000, 4000000]}
        - {chip: ascend910b, from: f32, to: s64, range: [-4000000, 4000000]}
        - {chip: ascend310p, from: f16, to: s32, range: [-600, 600]}
        - {chip: ascend310p, from: f32, to: s32, range: [-4000000, 4000000]}
      form: *forms

  - name: to-8-bits-on-310p
    <<: *sweep
    matrix:
      round: [none, floor, ceil, round, trunc]
      to: [s8, u8]
      source: [{chip: ascend310p, from: f16, range: [-150, 300]}]
      form: *forms

  - name: lone-modes
    <<: *sweep
    matrix:
      pair:
        - {chip: ascend910b, from: f32, to: f16, round: odd, range: [-100, 100]}
        - {chip: ascend310p, from: f32, to: f16, round: odd, range: [-100, 100]}
        - {chip: ascend310p, from: f16, to: s16, round: rint, range: [-600, 600]}
      form: *forms

  - name: random-bit-patterns
    tags: [assumed]
    matrix:
      round: *five-modes
      pair:
        - {from: s64, to: f32}
        - {from: f16, to: s4}
        - {from: f16, to: s8}
        - {from: f16, to: u8}
        - {from: f16, to: s16}
        - {from: f16, to: s32}
        - {from: bf16, to: s32}
        - {from: f32, to: f16}
        - {from: f32, to: bf16}
        - {from: f32, to: f32}
        - {from: f32, to: s16}
        - {from: f32, to: s32}
        - {from: f32, to: s64}
    tensors:
      noise: {at: ub, dtype: u16, offset: 0, shape: [4096], uniform: [0, 65535], seed: 1}
      a: {at: ub, dtype: $from, offset: 0, shape: [1024]}
      c: {at: ub, dtype: $to, offset: 8192, shape: [1024]}
    program: |
      vconv.$from.$to c, a, round=$round, count=1024
      set_saturation float, on
      set_saturation cast, off
      vconv.$from.$to c, a, round=$round, count=1024
