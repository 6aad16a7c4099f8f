# Compares into the UB and into CMPMASK, and the three select modes with and without a selector operand.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  forms: &forms
    - {before: "", lanes: "count=150"}
    - {before: "", lanes: "mask=37, repeat=2"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=2"}
    - {before: set_mask_count, lanes: "bits=150"}
    - {before: set_vector_mask 0x7F00FF00000001F6, lanes: "repeat=2"}
  # A compare by count takes whole repeats only.
  compare-forms: &compare-forms
    - {before: "", lanes: "count=256"}
    - {before: "", lanes: "mask=37, repeat=2"}
    - {before: "", lanes: "bits=0x80F0F00F12345679, repeat=2"}
    - {before: set_mask_count, lanes: "bits=150, repeat=2"}
    - {before: set_vector_mask 0x7F00FF00000001F6, lanes: "repeat=2"}
  modes: &modes [lt, gt, eq, le, ge, ne]
  random: &random
    a: {at: ub, dtype: $t, shape: [256], uniform: [1022, 1025], seed: 1}   # few values, so some are equal
    b: {at: ub, dtype: $t, shape: [256], uniform: [1022, 1025], seed: 2}
    c: {at: ub, dtype: $t, shape: [256], fill: -1}
    flags: {at: ub, dtype: u8, shape: [32], uniform: [0, 255], seed: 3}

cases:
  # Lanes 0 to 7: less, greater, equal, zeros of both signs, NaN left, NaN right, two NaNs, equal infinities.
  # NaN makes every mode false, even ne.
  - name: truth-table
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32]
      row:
        - {cmp: lt, is: 0x01}
        - {cmp: gt, is: 0x02}
        - {cmp: eq, is: 0x8C}
        - {cmp: le, is: 0x8D}
        - {cmp: ge, is: 0x8E}
        - {cmp: ne, is: 0x03}
    tensors:
      a: {at: ub, dtype: $t, values: [1, 2, 3, 0, nan, 1, nan, inf, 0, 0, 0, 0, 0, 0, 0, 0]}
      b: {at: ub, dtype: $t, values: [2, 1, 3, -0.0, 1, nan, nan, inf, 0, 0, 0, 0, 0, 0, 0, 0]}
      flags: {at: ub, dtype: u8, offset: 256, shape: [16]}
      in_ub: {at: ub, dtype: u8, offset: 256, shape: [1]}
      register: {at: ub, dtype: u8, offset: 288, shape: [16]}
      in_register: {at: ub, dtype: u8, offset: 288, shape: [1]}
    program: |
      vcmpv.$t flags, a{blk=0}, b{blk=0}, cmp=$cmp
      vcmp.$t a, b, cmp=$cmp, mask=8
      get_cmpmask register
    expect: {tensors: {in_ub: {values: [$is]}, in_register: {values: [$is]}}}

  - name: nan-scalar-is-never-true
    matrix: {cmp: *modes}
    tensors:
      a: {at: ub, dtype: f32, shape: [64], ramp: {start: -3, step: 1}}
      flags: {at: ub, dtype: u8, shape: [8], fill: 0xFF}
    program: |
      vcmpvs.f32 flags, a, nan, cmp=$cmp, count=64
    expect: {tensors: {flags: {fill: 0}}}

  - name: bits-are-packed-whatever-the-mask
    tags: [assumed]
    config: $chip
    matrix: {chip: *chips}
    tensors:
      a: {at: ub, dtype: f32, shape: [128], ramp: {start: 0, step: 1}}
      flags: {at: ub, dtype: u8, shape: [17], fill: 0xEE}
    program: |
      vcmpvs.f32 flags{blk=2, rep=16}, a, 75, cmp=lt, mask=1, repeat=2
    expect:
      tensors:
        flags: {values: [255, 255, 255, 255, 255, 255, 255, 255, 255, 0x07, 0, 0, 0, 0, 0, 0, 0xEE]}

  # The checker refuses such a count, so its rule is turned down to show what the device would do.
  - name: count-drops-a-partial-repeat
    set: {checks.param-range: warning}
    tensors:
      a: {at: ub, dtype: f32, shape: [100], fill: 1}
      flags: {at: ub, dtype: u8, shape: [13], fill: 0}
    program: |
      vcmpv.f32 flags, a, a, cmp=eq, count=100
    expect:
      warnings: [param-range]
      tensors: {flags: {values: [255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0]}}

  - name: count-passes-255-repeats
    tensors:
      a: {at: ub, dtype: f32, shape: [19200], fill: 1}
      flags: {at: ub, dtype: u8, shape: [2400], fill: 0}
    program: |
      vcmpvs.f32 flags, a, 0, cmp=gt, count=19200
    expect: {tensors: {flags: {fill: 255}}}

  - name: compare
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], cmp: *modes, form: *compare-forms}
    tensors: *random
    program: &both-compares |
      $before
      vcmpv.$t flags, a, b, cmp=$cmp, $lanes
      vcmpvs.$t flags, a, 1024, cmp=$cmp, $lanes

  - name: compare-integers
    matrix: {t: [s32], cmp: [eq], form: *compare-forms}
    tensors: *random
    program: *both-compares

  - name: compare-into-the-register
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], cmp: *modes}
    tensors: *random
    program: |
      set_cmpmask flags
      vcmp.$t a, b, cmp=$cmp, mask=37
      get_cmpmask flags
      vcmp.$t b, a, cmp=$cmp, bits=0x80F0F00F12345679
      get_cmpmask flags
      vcmp.$t a[64], b, cmp=$cmp
      get_cmpmask flags
      set_mask_count
      set_vector_mask 50
      vcmp.$t a, b[64], cmp=$cmp
      get_cmpmask flags

  - name: inactive-lanes-keep-their-register-bits
    tensors:
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      flags: {at: ub, dtype: u32, values: [0xAAAAAAAA, 1, 2, 3]}
    program: |
      set_cmpmask flags
      vcmp.f16 a, a, cmp=eq, bits=0x000F
      vcmp.f16 a, a, cmp=lt, bits=0x0F00
      get_cmpmask flags
    expect: {tensors: {flags: {values: [0xAAAAA0AF, 1, 2, 3]}}}

  - name: register-transfers-move-16-bytes
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: u32, values: [1, 2, 3, 4, 5, 6, 7, 8]}
      c: {at: ub, dtype: u32, shape: [8], fill: 0}
    program: |
      set_cmpmask a[4]
      get_cmpmask c
    expect: {tensors: {c: {values: [5, 6, 7, 8, 0, 0, 0, 0]}}}

  # Four lanes of two repeats. The first repeat's selector bits are 0101 and the second's 0011.
  - name: select-modes
    config: $chip
    matrix:
      chip: *chips
      row:
        - {mode: 0, b: b, is: [1, 2, 1, 2, 0, 0, 0, 0, 1, 2, 1, 2]}   # the same bits again
        - {mode: 1, b: 7, is: [1, 7, 1, 7, 0, 0, 0, 0, 1, 1, 7, 7]}
        - {mode: 2, b: b, is: [1, 2, 1, 2, 0, 0, 0, 0, 1, 1, 2, 2]}
    tensors:
      flags: {at: ub, dtype: u8, values: [0x5, 0, 0, 0, 0, 0, 0, 0, 0x3]}
      a: {at: ub, dtype: f32, shape: [128], fill: 1}
      b: {at: ub, dtype: f32, shape: [128], fill: 2}
      c: {at: ub, dtype: f32, shape: [12], fill: 0}
    program: |
      vsel.f32 c{rep=1}, flags, a, $b, mode=$mode, mask=4, repeat=2
    expect: {tensors: {c: {values: $is}}}

  - name: select-modes-from-the-register
    config: $chip
    matrix:
      chip: *chips
      row:
        - {mode: 0, holds: flags, b: b, is: [1, 2, 1, 2, 0, 0, 0, 0, 1, 2, 1, 2]}
        - {mode: 1, holds: scalar, b: flags, is: [1, 7, 1, 7, 0, 0, 0, 0, 1, 1, 7, 7]}
        - {mode: 2, holds: address, b: b, is: [1, 2, 1, 2, 0, 0, 0, 0, 1, 1, 2, 2]}
    tensors:
      flags: {at: ub, dtype: u8, offset: 64, values: [0x5, 0, 0, 0, 0, 0, 0, 0, 0x3, 0, 0, 0, 0, 0, 0, 0]}
      address: {at: ub, dtype: u32, shape: [4], fill: 64}
      scalar: {at: ub, dtype: f32, shape: [4], fill: 7}
      a: {at: ub, dtype: f32, shape: [128], fill: 1}
      b: {at: ub, dtype: f32, shape: [128], fill: 2}
      c: {at: ub, dtype: f32, shape: [12], fill: 0}
    program: |
      set_cmpmask $holds
      vsel_cmpmask.f32 c{rep=1}, a, $b, mode=$mode, mask=4, repeat=2
    expect: {tensors: {c: {values: $is}}}

  - name: select
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], row: [{mode: 0, b: b}, {mode: 1, b: 2.5}, {mode: 2, b: b}], form: *forms}
    tensors: *random
    program: |
      $before
      vsel.$t c, flags, a, $b, mode=$mode, $lanes

  - name: select-from-the-register
    config: $chip
    matrix:
      chip: *chips
      t: [f16, f32]
      row: [{mode: 0, holds: flags, b: b}, {mode: 1, holds: b, b: flags}, {mode: 2, holds: address, b: b}]
      form: *forms
    tensors:
      flags: {at: ub, dtype: u8, offset: 64, shape: [32], uniform: [0, 255], seed: 3}
      address: {at: ub, dtype: u32, shape: [4], fill: 64}
      a: {at: ub, dtype: $t, shape: [256], uniform: [-8, 8], seed: 1}
      b: {at: ub, dtype: $t, shape: [256], uniform: [-8, 8], seed: 2}
      c: {at: ub, dtype: $t, shape: [256], fill: -1}
    program: |
      set_cmpmask $holds
      $before
      vsel_cmpmask.$t c, a, $b, mode=$mode, $lanes

  - name: compare-then-select-is-a-maximum
    tensors:
      a: {at: ub, dtype: f32, values: [1, 5, -2, 0]}
      b: {at: ub, dtype: f32, values: [4, 3, -1, 0]}
    program: |
      vcmp.f32 a, b, cmp=gt, mask=4
      vsel_cmpmask.f32 a, a, b, mode=0
    expect: {tensors: {a: {values: [4, 5, -1, 0]}}}

  # CMPMASK is stored to GM after a select: mode 0 leaves the selector there, and the others nothing usable.
  - name: modes-1-and-2-overwrite-the-register
    matrix:
      - {mode: 0, b: a, errors: []}
      - {mode: 1, b: 0, errors: [uninit-read]}
      - {mode: 2, b: a, errors: [uninit-read]}
    tensors:
      flags: {at: ub, dtype: u8, shape: [32], fill: 0x5A}
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      y: {dtype: u8, shape: [32]}
    program: |
      set_cmpmask flags
      vsel.f16 a, flags, a, $b, mode=$mode, count=128
      get_cmpmask flags
      set_flag v, mte3, 0
      wait_flag v, mte3, 0
      copy.u8 y, flags, count=32
    expect: {errors: $errors}
