# gather-index: offsets are checked by value, for the active lanes.
vusim: 1

definitions:
  sides: &sides [{n: $legal, errors: []}, {n: $illegal, errors: [gather-index]}]
  # a and c hold 256 bytes each. The last of the eight offsets is under test.
  indexed: &indexed
    tensors:
      a: {at: ub, dtype: $t, shape: [$lanes], fill: 1}
      c: {at: ub, dtype: $t, shape: [$lanes], fill: 0}
      offsets: {at: ub, dtype: u32, values: [0, 32, 64, 96, 128, 160, 192, $offset]}
    program: $call
    expect: {errors: $errors}
  halves: &halves [{t: u16, lanes: 128}]

cases:
  - name: gather
    <<: *indexed
    config: $chip
    matrix:
      side: *sides
      chip: [ascend910b, ascend310p]
      call: ["vgather.$t c, a, offsets, base=$base, count=8"]
      row:
        - {t: u16, lanes: 128, base: 0, offset: $n, legal: 2, illegal: 1}
        - {t: u32, lanes: 64, base: 0, offset: $n, legal: 4, illegal: 2}
        - {t: u16, lanes: 128, base: 0, offset: $n, legal: 254, illegal: 256}
        - {t: u16, lanes: 128, base: 32, offset: $n, legal: 222, illegal: 224}
        - {t: u16, lanes: 128, base: 32, offset: $n, legal: 0, illegal: 0xFFFFFFE0}   # the sum does not wrap
        - {t: u32, lanes: 64, base: $n, offset: 0, legal: 4, illegal: 2}
        - {t: u32, lanes: 64, base: $n, offset: 0, legal: 60, illegal: 64}

  - name: only-active-offsets-count
    <<: *indexed
    matrix:
      side: *sides
      type: *halves
      row: [{call: "vgather.u16 c, a, offsets, bits=$n", offset: 999, legal: 0x7F, illegal: 0x80}]

  - name: block-gather
    <<: *indexed
    matrix:
      side: *sides
      type: *halves
      call: ["vgatherb.u16 c, a, offsets"]
      row: [{offset: $n, legal: 32, illegal: 16}, {offset: $n, legal: 224, illegal: 256}]

  - name: scatter
    <<: *indexed
    config: ascend310p
    matrix:
      side: *sides
      type: *halves
      call: ["vscatter.u16 c, a, offsets, count=8"]
      row:
        - {offset: $n, legal: 2, illegal: 1}
        - {offset: $n, legal: 254, illegal: 256}
        - {offset: $n, legal: 34, illegal: 32}   # equal to an earlier one
