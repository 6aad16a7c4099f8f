# Lane-for-lane arithmetic: what each operation computes, then every type in every mask form on both chips.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  forms: &forms
    - {before: "", lanes: "count=150"}
    - {before: "", lanes: "mask=37, repeat=2"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=2"}
    - {before: set_mask_count, lanes: "bits=150"}
    - {before: set_vector_mask 0x7F00FF00000001F6, lanes: "repeat=2"}
  floats: &floats
    a: {at: ub, dtype: $t, shape: [256], uniform: [-8, 8], seed: 1}
    b: {at: ub, dtype: $t, shape: [256], uniform: [-8, 8], seed: 2}
    c: {at: ub, dtype: $t, shape: [256], uniform: [-8, 8], seed: 3}
  integers: &integers
    a: {at: ub, dtype: $t, shape: [256], uniform: [-150, 150], seed: 1}
    b: {at: ub, dtype: $t, shape: [256], uniform: [-150, 150], seed: 2}
    c: {at: ub, dtype: $t, shape: [256], fill: -1}
  mixed: &mixed
    a: {at: ub, dtype: $from, shape: [256], uniform: [-90, 90], seed: 1}
    b: {at: ub, dtype: $from, shape: [256], uniform: [-90, 90], seed: 2}
    c: {at: ub, dtype: $to, shape: [256], uniform: [1, 100], seed: 3}
  call: &call |
    $before
    $op.$t c, $sources, $lanes

cases:
  - name: definition
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32]
      row:
        - {op: vadd, sources: "a, b", is: [-4, -5, 4, 9]}
        - {op: vsub, sources: "a, b", is: [-8, 3, 0, 7]}
        - {op: vmul, sources: "a, b", is: [-12, 4, 4, 8]}
        - {op: vdiv, sources: "a, b", is: [-3, 0.25, 1, 8]}
        - {op: vmax, sources: "a, b", is: [2, -1, 2, 8]}
        - {op: vmin, sources: "a, b", is: [-6, -4, 2, 1]}
        - {op: vaddrelu, sources: "a, b", is: [0, 0, 4, 9]}
        - {op: vsubrelu, sources: "a, b", is: [0, 3, 0, 7]}
        - {op: vmla, sources: "a, b", is: [-11, 6, 7, 4]}      # a * b + c
        - {op: vmadd, sources: "a, b", is: [-4, -6, 8, -31]}   # a * c + b: it multiplies by dst
        - {op: vmaddrelu, sources: "a, b", is: [0, 0, 8, 0]}
        - {op: vadds, sources: "a, 3", is: [-3, 2, 5, 11]}
        - {op: vmuls, sources: "a, 3", is: [-18, -3, 6, 24]}
        - {op: vmaxs, sources: "a, 3", is: [3, 3, 3, 8]}
        - {op: vmins, sources: "a, 3", is: [-6, -1, 2, 3]}
        - {op: vlrelu, sources: "a, 3", is: [-18, -3, 2, 8]}
        - {op: vaxpy, sources: "a, 3", is: [-17, -1, 9, 20]}
        - {op: vabs, sources: a, is: [6, 1, 2, 8]}
        - {op: vrelu, sources: a, is: [0, 0, 2, 8]}
    tensors:
      a: {at: ub, dtype: $t, values: [-6, -1, 2, 8]}
      b: {at: ub, dtype: $t, values: [2, -4, 2, 1]}
      c: {at: ub, dtype: $t, values: [1, 2, 3, -4]}
    program: |
      $op.$t c, $sources, count=4
    expect:
      tensors:
        c: {values: $is}

  - name: definition-with-cast
    config: $chip
    matrix:
      chip: *chips
      row:
        - {op: vaddreluconv, from: f32, to: f16, is: [0, 0, 200, 23]}
        - {op: vaddreluconv, from: f16, to: s8, is: [0, 0, 127, 23]}
        - {op: vaddreluconv, from: s16, to: s8, is: [0, 0, 127, 23]}
        - {op: vsubreluconv, from: f32, to: f16, is: [0, 3, 0, 17]}
        - {op: vsubreluconv, from: f16, to: s8, is: [0, 3, 0, 17]}
        - {op: vsubreluconv, from: s16, to: s8, is: [0, 3, 0, 17]}
        - {op: vmulconv, from: f16, to: s8, is: [-128, 4, 127, 60]}
        - {op: vmulconv, from: f16, to: u8, is: [0, 4, 255, 60]}
    tensors:
      a: {at: ub, dtype: $from, values: [-90, -1, 100, 20]}
      b: {at: ub, dtype: $from, values: [2, -4, 100, 3]}
      c: {at: ub, dtype: $to, shape: [4]}
    program: |
      $op.$from.$to c, a, b, count=4
    expect:
      tensors:
        c: {values: $is}

  # Random floats make these round, and the rounding is assumed.
  - name: float-rounding
    tags: [assumed]
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32]
      row:
        - {op: vadd, sources: "a, b"}
        - {op: vsub, sources: "a, b"}
        - {op: vmul, sources: "a, b"}
        - {op: vdiv, sources: "a, b"}
        - {op: vmla, sources: "a, b"}
        - {op: vmadd, sources: "a, b"}
        - {op: vmaddrelu, sources: "a, b"}
        - {op: vaddrelu, sources: "a, b"}
        - {op: vsubrelu, sources: "a, b"}
        - {op: vadds, sources: "a, 1.7"}
        - {op: vmuls, sources: "a, 1.7"}
        - {op: vlrelu, sources: "a, 0.1"}
        - {op: vaxpy, sources: "a, 1.7"}
      form: *forms
    tensors: *floats
    program: *call

  - name: float-exact
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32]
      row:
        - {op: vmax, sources: "a, b"}
        - {op: vmin, sources: "a, b"}
        - {op: vmaxs, sources: "a, 1.5"}
        - {op: vmins, sources: "a, 1.5"}
        - {op: vabs, sources: a}
        - {op: vrelu, sources: a}
      form: *forms
    tensors: *floats
    program: *call

  - name: float-function
    tags: [assumed]
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], op: [vexp, vln, vsqrt, vrec, vrsqrt], form: *forms}
    tensors:
      a: {at: ub, dtype: $t, shape: [256], uniform: [0.01, 10], seed: 1}
      c: {at: ub, dtype: $t, shape: [256], fill: -1}
    program: |
      $before
      $op.$t c, a, $lanes

  - name: integer
    config: $chip
    matrix:
      chip: *chips
      t: [s16, s32]
      row:
        - {op: vadd, sources: "a, b"}
        - {op: vsub, sources: "a, b"}
        - {op: vmul, sources: "a, b"}
        - {op: vmax, sources: "a, b"}
        - {op: vmin, sources: "a, b"}
        - {op: vadds, sources: "a, -7"}
        - {op: vmuls, sources: "a, -7"}
        - {op: vmaxs, sources: "a, -7"}
        - {op: vmins, sources: "a, -7"}
      form: *forms
    tensors: *integers
    program: *call

  - name: integer-relu
    config: $chip
    matrix:
      chip: *chips
      row:
        - {op: vaddrelu, t: s16, sources: "a, b"}
        - {op: vsubrelu, t: s16, sources: "a, b"}
        - {op: vrelu, t: s32, sources: a}
      form: *forms
    tensors: *integers
    program: *call

  - name: bitwise
    config: $chip
    matrix:
      chip: *chips
      type: [{t: s16, range: [-32768, 32767]}, {t: u16, range: [0, 65535]}]
      row: [{op: vand, sources: "a, b"}, {op: vor, sources: "a, b"}, {op: vnot, sources: a}]
      form: *forms
    tensors:
      a: {at: ub, dtype: $t, shape: [256], uniform: $range, seed: 1}
      b: {at: ub, dtype: $t, shape: [256], uniform: $range, seed: 2}
      c: {at: ub, dtype: $t, shape: [256], fill: 1}
    program: *call

  - name: shift
    matrix:
      type:
        - {t: s16, range: [-4096, 4095]}
        - {t: u16, range: [0, 65535]}
        - {t: s32, range: [-268435456, 268435455]}
        - {t: u32, range: [0, 4294967295]}
      row: [{op: vshl, sources: "a, 3"}, {op: vshr, sources: "a, 5"}, {op: vshr, sources: "a, 5, round=true"}]
      form: *forms
    tensors:
      a: {at: ub, dtype: $t, shape: [256], uniform: $range, seed: 1}
      c: {at: ub, dtype: $t, shape: [256], fill: 1}
    program: *call

  - name: mixed-width
    tags: [assumed]
    config: $chip
    matrix:
      chip: *chips
      row:
        - {op: vmla, from: f16, to: f32, b: b}
        - {op: vaxpy, from: f16, to: f32, b: 1.7}
        - {op: vaddreluconv, from: f32, to: f16, b: b}
        - {op: vaddreluconv, from: f16, to: s8, b: b}
        - {op: vaddreluconv, from: s16, to: s8, b: b}
        - {op: vsubreluconv, from: f32, to: f16, b: b}
        - {op: vsubreluconv, from: f16, to: s8, b: b}
        - {op: vsubreluconv, from: s16, to: s8, b: b}
        - {op: vmulconv, from: f16, to: s8, b: b}
        - {op: vmulconv, from: f16, to: u8, b: b}
      form: *forms
    tensors: *mixed
    program: |
      $before
      $op.$from.$to c, a, $b, $lanes
