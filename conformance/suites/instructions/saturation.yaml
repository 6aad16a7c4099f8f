# The three saturation switches of ascend910b, and ascend310p, whose floats always saturate.
vusim: 1

definitions:
  c-is: &c-is {tensors: {c: {values: $is}}}

cases:
  # Saturation acts on the result, not on the inputs: inf + -inf is NaN first, and so 0.
  - name: f16-results
    tags: [$basis]
    config: $chip
    matrix:
      machine:
        - {chip: ascend910b, before: "set_saturation float, on", basis: documented}
        - {chip: ascend310p, before: "", basis: assumed}
      row:
        - {op: vadd, sources: "a, b", is: [65504, 0, 0, -65504]}
        - {op: vsub, sources: "a, b", is: [0, 65504, 0, -65504]}
        - {op: vmul, sources: "a, b", is: [65504, -65504, 0, 0]}
        - {op: vdiv, sources: "a, b", is: [1, 0, 0, -65504]}
        - {op: vmax, sources: "a, b", is: [60000, 65504, 0, 0]}
        - {op: vmin, sources: "a, b", is: [60000, -65504, 0, -65504]}
        - {op: vmuls, sources: "a, -2", is: [-65504, -65504, 0, 65504]}
        - {op: vabs, sources: a, is: [60000, 65504, 0, 65504]}
        - {op: vrelu, sources: a, is: [60000, 65504, 0, 0]}
        - {op: vexp, sources: a, is: [65504, 65504, 0, 0]}
    tensors:
      a: {at: ub, dtype: f16, values: [60000, inf, nan, -inf]}
      b: {at: ub, dtype: f16, values: [60000, -inf, 1, 0]}
      c: {at: ub, dtype: f16, shape: [4]}
    program: |
      $before
      $op.f16 c, $sources, count=4
    expect: *c-is

  - name: f32-is-left-alone
    tensors: &extreme-f32
      c: {at: ub, dtype: f32, values: [3e38, -inf, nan]}
    program: |
      set_saturation float, on
      vadd.f32 c, c, c, count=3
    expect: {tensors: {c: {values: [inf, -inf, nan]}}}

  - name: f32-clamps-on-310p
    tags: [assumed]
    config: ascend310p
    tensors: *extreme-f32
    program: |
      vadd.f32 c, c, c, count=3
    expect: {tensors: {c: {values: [3.4028234663852886e38, -3.4028234663852886e38, 0]}}}

  - name: float-switch-at-the-start
    tags: [assumed]
    set: $settings
    matrix: [{settings: {}, is: [inf]}, {settings: {float_saturation: true}, is: [65504]}]
    tensors:
      c: {at: ub, dtype: f16, values: [60000]}
    program: |
      vadd.f16 c, c, c, count=1
    expect: *c-is

  - name: integers-clamp
    matrix:
      - {op: vadd, t: s16, b: b, a: [32767, -32768, 5], is: [32767, -32768, 10]}
      - {op: vmul, t: s16, b: b, a: [32767, -32768, 5], is: [32767, 32767, 25]}
      - {op: vadds, t: s16, b: -9, a: [32767, -32768, 5], is: [32758, -32768, -4]}
      - {op: vmuls, t: s16, b: -2, a: [32767, -32768, 5], is: [-32768, 32767, -10]}
      - {op: vadd, t: s32, b: b, a: [2147483647, -2147483648, 5], is: [2147483647, -2147483648, 10]}
      - {op: vmuls, t: s32, b: -2, a: [2147483647, -2147483648, 5], is: [-2147483648, 2147483647, -10]}
    tensors:
      b: {at: ub, dtype: $t, values: $a}
      c: {at: ub, dtype: $t, values: $a}
    program: |
      set_saturation int, on
      $op.$t c, c, $b, count=3
    expect: *c-is

  - name: integers-over-their-whole-range
    matrix:
      saturate: [on, off]
      type: [{t: s16, range: [-32768, 32767]}, {t: s32, range: [-2147483648, 2147483647]}]
    tensors:
      a: {at: ub, dtype: $t, shape: [300], uniform: $range, seed: 1}
      b: {at: ub, dtype: $t, shape: [300], uniform: $range, seed: 2}
      c: {at: ub, dtype: $t, shape: [300]}
    program: |
      set_saturation int, $saturate
      vadd.$t c, a, b, count=300
      vsub.$t c, a, b, count=300
      vmul.$t c, a, b, count=300
      vadds.$t c, a, 20000, count=300
      vmuls.$t c, a, -3, count=300

  - name: casts-clamp-or-keep-the-low-bits
    matrix:
      - {saturate: on, from: f16, to: s8, round: rint, a: [300, -129, 5], is: [127, -128, 5]}
      - {saturate: off, from: f16, to: s8, round: rint, a: [300, -129, 5], is: [44, 127, 5]}
      - {saturate: on, from: f16, to: u8, round: rint, a: [300, -1, 5], is: [255, 0, 5]}
      - {saturate: off, from: f16, to: u8, round: rint, a: [300, -1, 5], is: [44, 255, 5]}
      - {saturate: on, from: s32, to: s16, round: none, a: [65537, -32769, 5], is: [32767, -32768, 5]}
      - {saturate: off, from: s32, to: s16, round: none, a: [65537, -32769, 5], is: [1, 32767, 5]}
      - {saturate: off, from: f32, to: s32, round: trunc, a: [4294967808, -3e9, 5], is: [512, 1294967296, 5]}
    tensors:
      a: {at: ub, dtype: $from, values: $a}
      c: {at: ub, dtype: $to, shape: [3]}
    program: |
      set_saturation cast, $saturate
      vconv.$from.$to c, a, round=$round, count=3
    expect: *c-is

  - name: casts-to-16-bit-floats
    matrix:
      - {saturate: off, to: f16, is: [inf, -inf, nan]}
      - {saturate: on, to: f16, is: [65504, -65504, 0]}
      - {saturate: off, to: bf16, is: [inf, -inf, nan]}
      - {saturate: on, to: bf16, is: [3.3895313892515355e38, -3.3895313892515355e38, 0]}
    tensors:
      a: {at: ub, dtype: f32, values: [3.4e38, -inf, nan]}
      c: {at: ub, dtype: $to, shape: [3]}
    program: |
      set_saturation float, $saturate
      vconv.f32.$to c, a, round=rint, count=3
    expect: *c-is

  - name: switches-are-independent
    matrix:
      - {float: on, int: off, cast: off, f: 65504, i: -5536, c: 96}
      - {float: off, int: on, cast: off, f: inf, i: 32767, c: 96}
      - {float: off, int: off, cast: on, f: inf, i: -5536, c: 127}
    tensors:
      f: {at: ub, dtype: f16, values: [60000]}
      i: {at: ub, dtype: s16, values: [30000]}
      c: {at: ub, dtype: s8, shape: [1]}
    program: |
      set_saturation float, $float
      set_saturation int, $int
      set_saturation cast, $cast
      vconv.f16.s8 c, f, count=1
      vadd.f16 f, f, f, count=1
      vadd.s16 i, i, i, count=1
    expect:
      tensors: {f: {values: [$f]}, i: {values: [$i]}, c: {values: [$c]}}

  - name: moves-do-not-saturate
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f16, values: [inf, -inf, nan]}
      ones: {at: ub, dtype: u8, values: [0xFF]}
      filled: {at: ub, dtype: f16, shape: [3]}
      copied: {at: ub, dtype: f16, shape: [3]}
      selected: {at: ub, dtype: f16, shape: [3]}
    program: |
      set_saturation float, on
      vector_dup.f16 filled, inf, count=3
      vcopy.f16 copied, a, mask=3
      vsel.f16 selected, ones, a, filled, mode=0, count=3
    expect:
      tensors: {filled: {fill: inf}, copied: {values: [inf, -inf, nan]}, selected: {values: [inf, -inf, nan]}}
