# Integer results: wrapping, bitwise operations and shifts.
vusim: 1

definitions:
  c-is: &c-is {tensors: {c: {values: $is}}}

cases:
  - name: arithmetic-wraps
    tags: [$basis]
    config: $chip
    matrix:
      arch: [{chip: ascend910b, basis: documented}, {chip: ascend310p, basis: assumed}]
      row:
        - {op: vadd, t: s16, x: 32767, y: 32767, is: -2}
        - {op: vsub, t: s16, x: -32768, y: 1, is: 32767}
        - {op: vmul, t: s16, x: 32767, y: 32767, is: 1}
        - {op: vadd, t: s32, x: 2147483647, y: 2147483647, is: -2}
        - {op: vsub, t: s32, x: -2147483648, y: 1, is: 2147483647}
        - {op: vmul, t: s32, x: 65536, y: 32768, is: -2147483648}
        - {op: vaddrelu, t: s16, x: 32767, y: 1, is: 0}
        - {op: vsubrelu, t: s16, x: -32768, y: 1, is: 32767}
    tensors:
      a: {at: ub, dtype: $t, values: [$x]}
      b: {at: ub, dtype: $t, values: [$y]}
    program: |
      $op.$t a, a, b, count=1
    expect: {tensors: {a: {values: [$is]}}}

  - name: scalar-forms-wrap
    matrix: [{op: vadds, is: [-2, -1, -32767]}, {op: vmuls, is: [1, -32768, -2]}]
    tensors:
      c: {at: ub, dtype: s16, values: [32767, -32768, 2]}
    program: |
      $op.s16 c, c, 32767, count=3
    expect: *c-is

  - name: bitwise
    config: $chip
    matrix:
      chip: [ascend910b, ascend310p]
      row:
        - {op: vand, sources: "a, b", is: [0x0F00, 0]}
        - {op: vor, sources: "a, b", is: [0xFFF0, 3]}
        - {op: vnot, sources: a, is: [0x00FF, 0xFFFD]}
    tensors:
      a: {at: ub, dtype: u16, values: [0xFF00, 2]}
      b: {at: ub, dtype: u16, values: [0x0FF0, 1]}
      c: {at: ub, dtype: u16, shape: [2]}
    program: |
      $op.u16 c, $sources, count=2
    expect: *c-is

  # The full width is a legal distance, which C++ leaves undefined for 32 bits.
  - name: shift
    matrix:
      - {op: vshl, t: u16, by: 1, a: [0xAAAA, 1], is: [0x5554, 2]}
      - {op: vshl, t: u16, by: 16, a: [0xFFFF, 1], is: [0, 0]}
      - {op: vshl, t: u32, by: 0, a: [0xFFFFFFFF, 1], is: [0xFFFFFFFF, 1]}
      - {op: vshl, t: u32, by: 32, a: [0xFFFFFFFF, 1], is: [0, 0]}
      - {op: vshl, t: s16, by: 3, a: [-5, 5], is: [-40, 40]}
      - {op: vshl, t: s32, by: 32, a: [0, 1], is: [0, 0]}
      - {op: vshr, t: u16, by: 15, a: [0x8000, 0x7FFF], is: [1, 0]}
      - {op: vshr, t: u16, by: 16, a: [0xFFFF, 1], is: [0, 0]}
      - {op: vshr, t: u32, by: 32, a: [0xFFFFFFFF, 1], is: [0, 0]}
      - {op: vshr, t: s16, by: 5, a: [17, -17], is: [0, -1]}
      - {op: vshr, t: s16, by: 16, a: [32767, -1], is: [0, -1]}
      - {op: vshr, t: s32, by: 32, a: [2147483647, -1], is: [0, -1]}
    tensors:
      c: {at: ub, dtype: $t, values: $a}
    program: |
      $op.$t c, c, $by, count=2
    expect: *c-is

  - name: rounding-shift
    tags: [$basis]
    matrix:
      - {t: s16, by: 5, a: [17, 15, -17, -16], is: [1, 0, -1, 0], basis: documented}
      - {t: s32, by: 1, a: [2147483647, 3, -3, 2], is: [1073741824, 2, -1, 1], basis: documented}
      - {t: s32, by: 32, a: [2147483647, 1, -1, -2147483648], is: [0, 0, 0, 0], basis: documented}
      - {t: u16, by: 5, a: [17, 15, 48, 65535], is: [0, 0, 1, 2047], basis: documented}
      - {t: s16, by: 0, a: [17, 15, -17, -16], is: [17, 15, -17, -16], basis: assumed}
    tensors:
      c: {at: ub, dtype: $t, values: $a}
    program: |
      vshr.$t c, c, $by, round=true, count=4
    expect: *c-is

  - name: signed-left-shift-keeps-the-sign
    matrix:
      - {t: s16, u: u16, by: 1, a: [0xAAAA, 0x5555], is: [0xD554, 0x2AAA]}
      - {t: s16, u: u16, by: 3, a: [0xAAAA, 0x5555], is: [0xD550, 0x2AA8]}
      - {t: s16, u: u16, by: 16, a: [0xAAAA, 0x5555], is: [0x8000, 0]}
      - {t: s32, u: u32, by: 1, a: [0xAAAAAAAA, 0x55555555], is: [0xD5555554, 0x2AAAAAAA]}
      - {t: s32, u: u32, by: 32, a: [0xAAAAAAAA, 0x55555555], is: [0x80000000, 0]}
    tensors:
      c: {at: ub, dtype: $u, offset: 0, values: $a}
      x: {at: ub, dtype: $t, offset: 0, shape: [2]}
    program: |
      vshl.$t x, x, $by, count=2
    expect: {<<: *c-is, warnings: [shift-sign]}
