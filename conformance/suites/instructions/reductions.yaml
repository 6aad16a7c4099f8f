# Reductions by pair, block and repeat, and the registers that they leave for the scalar unit.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  forms: &forms
    - {before: "", lanes: "count=150"}
    - {before: "", lanes: "mask=37, repeat=2"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=2"}
    - {before: set_mask_count, lanes: "bits=150"}
    - {before: set_vector_mask 0x7F00FF00000001F6, lanes: "repeat=2"}
  random: &random
    a: {at: ub, dtype: $t, shape: [256], uniform: [-8, 8], seed: 1}
    c: {at: ub, dtype: $t, shape: [128], fill: -1}
  c-is: &c-is {tensors: {c: {values: $is}}}

cases:
  # Lanes 0 to 3, 16 and 17 of 1, 2, 3...; the pair or block between them has no active lane and is not written.
  - name: definition
    config: $chip
    tags: [assumed]
    matrix:
      chip: *chips
      row:
        - {op: vcadd, is: [45, -1, -1, -1, -1, -1, -1, -1, -1]}
        - {op: vcgadd, is: [10, -1, 35, -1, -1, -1, -1, -1, -1]}
        - {op: vcgmax, is: [4, -1, 18, -1, -1, -1, -1, -1, -1]}
        - {op: vcgmin, is: [1, -1, 17, -1, -1, -1, -1, -1, -1]}
        - {op: vcpadd, is: [3, 7, -1, -1, -1, -1, -1, -1, 35]}
    tensors:
      a: {at: ub, dtype: f32, shape: [64], ramp: {start: 1, step: 1}}
      c: {at: ub, dtype: f32, shape: [9], fill: -1}
    program: |
      $op.f32 c, a, bits=0x3000F
    expect: *c-is

  # (2048 + 0) + (1 + 1). In any other order each 1 is rounded away.
  - name: sums-are-trees-of-neighbours
    config: $chip
    matrix:
      chip: *chips
      op: [vcadd, vcgadd]
      type: [{t: f16, big: 2048, is: [2050]}, {t: f32, big: 16777216, is: [16777218]}]
    tensors:
      a: {at: ub, dtype: $t, values: [$big, 0, 1, 1]}
      c: {at: ub, dtype: $t, shape: [1]}
    program: |
      $op.$t c, a, mask=4
    expect: *c-is

  - name: inactive-lanes-keep-their-place-in-the-tree
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f16, values: [2048, nan, 1, 1]}
      c: {at: ub, dtype: f16, shape: [1]}
    program: |
      vcadd.f16 c, a, bits=0xD
    expect: {tensors: {c: {values: [2050]}}}

  - name: sums-saturate-at-every-node
    matrix: [{odd_one: -inf, is: [-65376]}, {odd_one: nan, is: [126]}]
    tensors:
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      c: {at: ub, dtype: f16, shape: [1]}
    program: |
      set_saturation float, on
      set_value.f16 a[77], $odd_one
      vcadd.f16 c, a, mask=128
    expect: *c-is

  - name: overflow-inside-the-tree
    matrix: [{saturate: on, is: [35584]}, {saturate: off, is: [inf]}]
    tensors:
      a: {at: ub, dtype: f16, values: [60000, 60000, -30000, 100]}
      c: {at: ub, dtype: f16, shape: [1]}
    program: |
      set_saturation float, $saturate
      vcadd.f16 c, a, mask=4
    expect: *c-is

  # Two repeats of two lanes, 1 + 2 and 65 + 66. dst's rep counts the results of a repeat, not blocks.
  - name: dst-stride-unit
    config: $chip
    matrix:
      chip: *chips
      row:
        - {op: vcadd, rep: 1, second_at: 4, is: 131}
        - {op: vcadd, rep: 3, second_at: 12, is: 131}
        - {op: vcmax, rep: 3, second_at: 24, is: 66}
        - {op: vcgadd, rep: 3, second_at: 96, is: 131}
        - {op: vcpadd, rep: 3, second_at: 384, is: 131}
    tensors:
      c: {at: ub, dtype: f32, offset: 0, shape: [128], fill: -1}
      second: {at: ub, dtype: f32, offset: $second_at, shape: [1]}
      a: {at: ub, dtype: f32, offset: 512, shape: [128], ramp: {start: 1, step: 1}}
    program: |
      $op.f32 c{rep=$rep}, a, mask=2, repeat=2
    expect: {tensors: {second: {values: [$is]}}}

  # c is shown as bits: 9.0 is 0x4880 in f16 and 0x41100000 in f32. On a tie the lowest lane wins.
  - name: index-is-an-integer-in-a-float-slot
    matrix:
      - {op: vcmax, t: f16, u: u16, order: value_index, is: [0x4880, 2, 7]}
      - {op: vcmax, t: f16, u: u16, order: index_value, is: [2, 0x4880, 7]}
      - {op: vcmax, t: f16, u: u16, order: value, is: [0x4880, 7, 7]}
      - {op: vcmax, t: f16, u: u16, order: index, is: [2, 0, 7]}   # a u32, even for f16
      - {op: vcmin, t: f16, u: u16, order: value_index, is: [0xC880, 1, 7]}
      - {op: vcmax, t: f32, u: u32, order: value_index, is: [0x41100000, 2, 7]}
      - {op: vcmin, t: f32, u: u32, order: index_value, is: [1, 0xC1100000, 7]}
      - {op: vcmin, t: f32, u: u32, order: value, is: [0xC1100000, 7, 7]}
      - {op: vcmin, t: f32, u: u32, order: index, is: [1, 7, 7]}
    tensors:
      c: {at: ub, dtype: $u, offset: 0, values: [7, 7, 7]}
      result_slots: {at: ub, dtype: $t, offset: 0, shape: [3]}
      a: {at: ub, dtype: $t, offset: 32, values: [3, -9, 9, -9, 9, 100]}
    program: |
      $op.$t result_slots, a, order=$order, mask=5
    expect: *c-is

  - name: nan-and-zeros-in-extremes
    tags: [assumed]
    matrix:
      - {op: vcmax, saturate: off, a: [1, nan, 5, nan], value: nan, index: 1}
      - {op: vcmin, saturate: off, a: [1, nan, 5, nan], value: nan, index: 1}
      - {op: vcmax, saturate: on, a: [1, nan, 5, nan], value: 0, index: 1}
      - {op: vcmax, saturate: on, a: [1, 65504, inf, 2], value: 65504, index: 2}
      - {op: vcmax, saturate: off, a: [-0.0, -1, 0, -0.0], value: 0, index: 2}
      - {op: vcmin, saturate: off, a: [0, 1, -0.0, 0], value: -0.0, index: 2}
      - {op: vcmax, saturate: off, a: [-inf, -inf, -inf, -inf], value: -inf, index: 0}
    tensors:
      c: {at: ub, dtype: f16, offset: 0, shape: [2]}
      value: {at: ub, dtype: f16, offset: 0, shape: [1]}
      index: {at: ub, dtype: u16, offset: 2, shape: [1]}
      a: {at: ub, dtype: f16, offset: 32, values: $a}
    program: |
      set_saturation float, $saturate
      $op.f16 c, a, mask=4
    expect: {tensors: {value: {values: [$value]}, index: {values: [$index]}}}

  # The repeats sum to 2048, 1, 1 and 1, and each 1 is rounded away in turn.
  - name: accumulator-adds-repeats-one-by-one
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f16, shape: [64], fill: 1}
      c: {at: ub, dtype: f16, shape: [1]}
    program: |
      set_value.f16 a, 2048
      vcadd_acc.f16 a{rep=1}, mask=1, repeat=4
      get_acc_val
      set_value.f16 c, result
    expect: {tensors: {c: {values: [2048]}}}

  - name: extreme-over-all-repeats
    matrix: [{op: vcmax, peak: 9, is: [0x41100000, 130]}, {op: vcmin, peak: -9, is: [0xC1100000, 130]}]
    tensors:
      c: {at: ub, dtype: u32, offset: 0, shape: [2]}
      register: {at: ub, dtype: u64, offset: 0, shape: [1]}
      a: {at: ub, dtype: f32, offset: 32, shape: [256], uniform: [-8, 8], seed: 1}
      each: {at: ub, dtype: f32, shape: [8]}
    program: |
      set_value.f32 a[130], $peak
      set_value.f32 a[200], $peak
      $op.f32 each, a, mask=64, repeat=4
      get_max_min_cnt
      set_value.u64 register, result
    expect: *c-is

  - name: sum
    tags: [assumed]
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], op: [vcadd, vcgadd, vcpadd], form: *forms}
    tensors: *random
    program: &reduce |
      $before
      $op.$t c, a, $lanes

  - name: block-extreme
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], op: [vcgmax, vcgmin], form: *forms}
    tensors: *random
    program: *reduce

  - name: repeat-extreme
    config: $chip
    matrix:
      variant:
        - {chip: ascend910b, order: value_index}
        - {chip: ascend910b, order: index_value}
        - {chip: ascend910b, order: value}
        - {chip: ascend910b, order: index}
        - {chip: ascend310p, order: value_index}
        - {chip: ascend310p, order: index_value}
      t: [f16, f32]
      op: [vcmax, vcmin]
      form: *forms
    tensors: *random
    program: |
      $before
      $op.$t c, a, order=$order, $lanes
      get_max_min_cnt
      set_value.$t c[127], result

  - name: accumulated-sum
    tags: [assumed]
    matrix: {t: [f16, f32], form: *forms}
    tensors: *random
    program: |
      $before
      vcadd_acc.$t a, $lanes
      get_acc_val
      set_value.$t c, result

  - name: random-bit-patterns
    tags: [assumed]
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], op: [vcadd, vcmax, vcmin, vcgadd, vcgmax, vcgmin, vcpadd]}
    tensors:
      noise: {at: ub, dtype: u16, offset: 0, shape: [4096], uniform: [0, 65535], seed: 1}
      a: {at: ub, dtype: $t, offset: 0, shape: [2048]}
      c: {at: ub, dtype: $t, offset: 8192, shape: [1024]}
    program: |
      $op.$t c, a, count=2048
