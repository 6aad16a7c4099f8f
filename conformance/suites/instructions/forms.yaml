# Every operation and type in every mask form, with every class of stride, over no repeat, one and several.
# A case gives its operands four times, once for each class of stride, and runs the shared lines on them.
vusim: 1
set: {checks.zero-work: off}

definitions:
  chips: &chips [ascend910b, ascend310p]
  masked: &masked
    - |
      $op.$t $plain, mask=30, repeat=0
      $op.$t $plain, mask=30
      $op.$t $gaps, mask=30
      $op.$t $zero, mask=30
      $op.$t $plain, mask=18, repeat=2
      $op.$t $gaps, mask=18, repeat=2
      $op.$t $laps, mask=18, repeat=2
      $op.$t $zero, mask=18, repeat=2

      $op.$t $plain, bits=0xFFFFFFFF_FFFFFFFF_FFFFFFFF_0F3C33CF, repeat=0
      $op.$t $plain, bits=0xFFFFFFFF_FFFFFFFF_FFFFFFFF_0F3C33CF
      $op.$t $gaps, bits=0xFFFFFFFF_FFFFFFFF_FFFFFFFF_C0000003
      $op.$t $zero, bits=0xFFFFFFFF_FFFFFFFF_FFFFFFFF_3CF0CC30
      $op.$t $plain, bits=0x3CF0CC30, repeat=2
      $op.$t $gaps, bits=0x0F3C33CF, repeat=2
      $op.$t $laps, bits=0xC000000C, repeat=2
      $op.$t $zero, bits=0x00FF0300, repeat=2

      set_vector_mask 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_33CF0F3C
      $op.$t $plain, repeat=0
      $op.$t $plain
      $op.$t $gaps
      $op.$t $zero
      $op.$t $plain, repeat=2
      $op.$t $gaps, repeat=2
      $op.$t $laps, repeat=2
      $op.$t $zero, repeat=2

      set_mask_count                # `repeat` is for the operations that ignore the counter
      $op.$t $plain, bits=0, repeat=0
      $op.$t $plain, bits=30
      $op.$t $gaps, bits=30
      $op.$t $zero, bits=30
      $op.$t $plain, bits=130, repeat=2
      $op.$t $gaps, bits=130, repeat=2
      $op.$t $laps, bits=130, repeat=2
      $op.$t $zero, bits=130, repeat=2
      set_mask_norm
  counted: &counted
    - |
      $op.$t $plain, count=0
      $op.$t $plain, count=30
      $op.$t $plain, count=130
  lines: &lines {masked: *masked, counted: *counted}

  tensors: &tensors
    a: {at: ub, dtype: $t, shape: [768], uniform: [1, 7], seed: 1}
    b: {at: ub, dtype: $t, shape: [768], uniform: [1, 7], seed: 2}
    c: {at: ub, dtype: $t, shape: [768], uniform: [1, 7], seed: 3}
  case: &case {config: $chip, tensors: *tensors, program: $masked$counted}
  converting: &converting
    <<: *case
    tensors:
      a: {at: ub, dtype: $from, shape: [768], uniform: [1, 7], seed: 1}
      b: {at: ub, dtype: $from, shape: [768], uniform: [1, 7], seed: 2}
      c: {at: ub, dtype: $to, shape: [768], uniform: [1, 7], seed: 3}

  binary: &binary
    plain: ["c, a, b"]
    gaps: ["c{blk=2, rep=9}, a, b{blk=2, rep=9}"]
    laps: ["c, a{rep=1}, b{rep=2}"]
    zero: ["c, a{blk=0}, b{rep=0}"]
  unary: &unary
    plain: ["c, a$rest"]
    gaps: ["c{blk=2, rep=9}, a{blk=2, rep=9}$rest"]
    laps: ["c, a{rep=1}$rest"]
    zero: ["c, a{blk=0, rep=0}$rest"]
  reduction: &reduction
    plain: ["c, a"]
    gaps: ["c{rep=2}, a{blk=2, rep=9}"]
    laps: ["c, a{rep=1}"]
    zero: ["c, a{blk=0, rep=0}"]
  fill: &fill
    plain: ["c$rest"]
    gaps: ["c{blk=2, rep=9}$rest"]
    laps: ["c{rep=1}$rest"]
    zero: ["c{rep=0}$rest"]

  floats: &floats {t: [f16, f32]}
  arithmetic: &arithmetic {t: [f16, f32, s16, s32]}
  movable: &movable {t: [f16, bf16, f32, s16, u16, s32, u32]}
  no_bf16_on_2002: &no_bf16_on_2002 [{chip: ascend310p, t: bf16}]

cases:
  - <<: *case
    name: arithmetic
    matrix: {chip: *chips, op: [vadd, vsub, vmul, vmax, vmin], <<: [*arithmetic, *binary, *lines]}
  - <<: *case
    name: float-arithmetic
    matrix: {chip: *chips, op: [vdiv, vmla, vmadd, vmaddrelu], <<: [*floats, *binary, *lines]}
  - <<: *case
    name: with-relu
    matrix: {chip: *chips, op: [vaddrelu, vsubrelu], t: [f16, f32, s16], <<: [*binary, *lines]}
  - <<: *case
    name: bitwise
    matrix: {chip: *chips, op: [vand, vor], t: [s16, u16], <<: [*binary, *lines]}
  - <<: *converting
    name: converting
    matrix:
      chip: *chips
      row:
        - {op: vmla, from: f16, to: f32}
        - {op: vaddreluconv, from: f32, to: f16}
        - {op: vaddreluconv, from: f16, to: s8}
        - {op: vaddreluconv, from: s16, to: s8}
        - {op: vsubreluconv, from: f32, to: f16}
        - {op: vsubreluconv, from: f16, to: s8}
        - {op: vsubreluconv, from: s16, to: s8}
        - {op: vmulconv, from: f16, to: s8}
        - {op: vmulconv, from: f16, to: u8}
      t: [$from.$to]
      <<: [*binary, *lines]

  - <<: *case
    name: with-scalar
    matrix: {chip: *chips, op: [vadds, vmuls, vmaxs, vmins], rest: [", 3"], <<: [*arithmetic, *unary, *lines]}
  - <<: *case
    name: with-float-scalar
    matrix: {chip: *chips, op: [vlrelu, vaxpy], rest: [", 0.3"], <<: [*floats, *unary, *lines]}
  - <<: *converting
    name: widening-with-scalar
    matrix: {chip: *chips, op: [vaxpy], from: [f16], to: [f32], t: [$from.$to], rest: [", 0.3"], <<: [*unary, *lines]}
  - <<: *case
    name: shifts
    matrix: {chip: [ascend910b], op: [vshl, vshr], t: [s16, u16, s32, u32], rest: [", 1"], <<: [*unary, *lines]}
  - <<: *case
    name: functions
    matrix: {chip: *chips, op: [vabs, vexp, vln, vsqrt, vrec, vrsqrt, vrelu], rest: [""], <<: [*floats, *unary, *lines]}
  - <<: *case
    name: integer-functions
    matrix:
      chip: *chips
      row: [{op: vrelu, t: s32}, {op: vnot, t: s16}, {op: vnot, t: u16}]
      rest: [""]
      <<: [*unary, *lines]

  - <<: *converting
    name: casts
    matrix:
      op: [vconv]
      chip: *chips
      row:
        - {from: s8, to: f16, round: none}
        - {from: u8, to: f16, round: none}
        - {from: s16, to: f16, round: none}
        - {from: s32, to: s16, round: none}
        - {from: s32, to: f16, round: none}
        - {from: s32, to: f32, round: none}
        - {from: f16, to: s4, round: none}
        - {from: f16, to: s8, round: floor}
        - {from: f16, to: u8, round: ceil}
        - {from: f16, to: s16, round: rint}
        - {from: f16, to: s32, round: round}
        - {from: f16, to: f32, round: none}
        - {from: f32, to: f16, round: odd}
        - {from: f32, to: s32, round: trunc}
      t: [$from.$to]
      rest: [", round=$round"]
      <<: [*unary, *lines]
    program: |
      set_deqscale.f16 0.5
      $masked$counted
  - <<: *converting
    name: scaled-sum
    matrix: {chip: *chips, op: [vadddeqrelu], from: [s32], to: [f16], t: [$from.$to], <<: [*binary, *lines]}
    program: |
      set_deqscale.f16 0.3
      $masked$counted
  - <<: *converting
    name: dequantising
    matrix:
      chip: *chips
      op: [vconv_deqs162b8]
      from: [s16]
      row: [{to: s8, rest: ", dst_high=true"}, {to: u8, rest: ""}]
      t: [$from.$to]
      <<: [*unary, *lines]
    program: |
      set_deqscale.u64 0x60_3FC00000
      $masked$counted
  - <<: *converting
    name: casts-of-2201
    matrix:
      op: [vconv]
      chip: [ascend910b]
      row:
        - {from: s4, to: f16, round: none}
        - {from: s16, to: f32, round: none}
        - {from: s32, to: s64, round: none}
        - {from: s64, to: s32, round: none}
        - {from: s64, to: f32, round: rint}
        - {from: bf16, to: f32, round: none}
        - {from: bf16, to: s32, round: floor}
        - {from: f32, to: bf16, round: ceil}
        - {from: f32, to: f32, round: round}
        - {from: f32, to: s16, round: trunc}
        - {from: f32, to: s64, round: rint}
      t: [$from.$to]
      rest: [", round=$round"]
      <<: [*unary, *lines]
  - <<: *converting
    name: narrow-sources-past-their-first-block
    matrix: {chip: *chips, from: [s4, s8, u8], to: [f16]}
    exclude: [{chip: ascend310p, from: s4}]
    program: |
      vconv.$from.$to c, a{blk=0}, mask=100
      set_mask_count
      vconv.$from.$to c, a{blk=0}, bits=100

  - name: compares
    config: $chip
    matrix:
      chip: *chips
      row: [{op: vcmpv, rest: ", b, cmp=eq"}, {op: vcmpvs, rest: ", 3, cmp=eq"}]
      type: [{t: f16, lanes: 128}, {t: f32, lanes: 64}, {t: s32, lanes: 64}]
      masked: *masked
      <<: *unary
    exclude: [{chip: ascend310p, t: s32}]
    tensors: {<<: *tensors, c: {at: ub, dtype: u8, shape: [32], fill: 0}}
    program: |
      $masked
      $op.$t $plain, count=0
      $op.$t $plain, count=$lanes
      $op.$t $plain, count=256
  - name: compare-to-register
    config: $chip
    matrix: {chip: *chips, strides: ["blk=1", "blk=2", "blk=0"], <<: *floats}
    tensors: *tensors
    program: |
      set_cmpmask c
      vcmp.$t a{$strides}, b, cmp=lt, mask=30
      get_cmpmask c
      vcmp.$t a{$strides}, b, cmp=gt, bits=0x0F3C33CF
      get_cmpmask c
      vcmp.$t a{$strides}, b, cmp=le
      get_cmpmask c
      set_mask_count
      vcmp.$t a{$strides}, b, cmp=ge, bits=40
      vcmp.$t a{$strides}, b, cmp=lt, bits=0
      get_cmpmask c
  - name: compare-to-register-with-no-lane
    matrix: *floats
    tensors: *tensors
    program: |
      set_cmpmask c
      vcmp.$t a, b, cmp=lt, mask=0
      vcmp.$t a, b, cmp=lt, bits=0
      vcmp.$t a, b, cmp=lt
      get_cmpmask c
  - <<: *case
    name: select
    matrix:
      chip: *chips
      op: [vsel]
      plain: ["c, bits, a, b, mode=0"]
      gaps: ["c{blk=2, rep=9}, bits, a, b{blk=2}, mode=0"]
      laps: ["c, bits, a{rep=1}, b, mode=2"]
      zero: ["c, bits, a{blk=0, rep=0}, 9, mode=1"]
      <<: [*floats, *lines]
    tensors: {<<: *tensors, bits: {at: ub, dtype: u8, shape: [32], uniform: [0, 255], seed: 4}}
  - <<: *case
    name: select-by-register
    matrix: {chip: *chips, op: [vsel_cmpmask], rest: [", b, mode=0"], <<: [*floats, *unary, *lines]}
    program: |
      set_cmpmask b
      $masked$counted

  - <<: *case
    name: reductions
    matrix:
      chip: *chips
      op: [vcadd, vcmax, vcmin, vcgadd, vcgmax, vcgmin, vcpadd]
      <<: [*floats, *reduction, *lines]
    program: |
      $masked$counted
      $op.$t c{rep=2}, a, count=130
      $op.$t c{rep=0}, a, count=130
  - <<: *case
    name: sum-to-register
    matrix:
      chip: [ascend910b]
      op: [vcadd_acc]
      plain: [a]
      gaps: ["a{blk=2, rep=9}"]
      laps: ["a{rep=1}"]
      zero: ["a{blk=0, rep=0}"]
      <<: [*floats, *lines]
  - <<: *case
    name: full-reductions
    matrix:
      chip: *chips
      op: [reduce_sum, reduce_max, reduce_min]
      plain: ["c, a, b"]
      gaps: ["c, a{rep=9}, b"]
      laps: ["c, a{rep=1}, b"]
      zero: ["c, a{rep=0}, b"]
      <<: [*floats, *lines]

  - <<: *case
    name: fill
    matrix: {chip: *chips, op: [vector_dup], rest: [", 9"], <<: [*movable, *fill, *lines]}
    exclude: *no_bf16_on_2002
  - <<: *case
    name: ramp
    matrix: {chip: *chips, op: [create_vec_index], rest: [", 9"], <<: [*arithmetic, *fill, *lines]}
  - <<: *case
    name: broadcast
    matrix: {chip: *chips, op: [vbrcb], rest: [", a"], masked: *masked, <<: [*movable, *fill]}
    exclude: *no_bf16_on_2002
    program: $masked
  - <<: *case
    name: copy
    matrix: {chip: [ascend910b], op: [vcopy], rest: [""], masked: *masked, <<: [*movable, *unary]}
    program: $masked
  - <<: *case
    name: padding
    matrix: {chip: [ascend310p], op: [vpadding], rest: [", mode=reflect, side=left"], <<: [*movable, *unary, *lines]}
    exclude: *no_bf16_on_2002

  - <<: *case
    name: bilinear
    matrix: {chip: [ascend310p], op: [vbi], t: [f16], rest: [", a, offsets, b, terms=2"], masked: *masked, <<: *fill}
    tensors:
      <<: *tensors
      offsets: {at: ub, dtype: u32, shape: [32], ramp: {start: 992, step: -32}}
    program: $masked
  - <<: *case
    name: gather
    matrix:
      chip: *chips
      op: [vgather]
      plain: ["c, a, offsets"]
      gaps: ["c{rep=9}, a, offsets"]
      laps: ["c{rep=1}, a, offsets"]
      zero: ["c{rep=0}, a, offsets"]
      <<: [*movable, *lines]
    exclude: *no_bf16_on_2002
    tensors: &with_offsets
      <<: *tensors
      offsets: {at: ub, dtype: u32, shape: [256], ramp: {start: 1020, step: -4}}
  - <<: *case
    name: scatter
    matrix:
      chip: [ascend310p]
      op: [vscatter]
      t: [f16, f32, u16, u32]
      plain: ["c, a, offsets"]
      gaps: ["c, a{rep=9}, offsets"]
      laps: ["c, a{rep=1}, offsets"]
      zero: ["c, a{rep=0}, offsets"]
      <<: *lines
    tensors: *with_offsets
  - <<: *case
    name: gather-blocks
    matrix:
      chip: [ascend910b]
      op: [vgatherb]
      t: [u16, u32]
      rest: [", a, offsets"]
      zero: ["c{blk=0, rep=0}$rest"]
      masked: *masked
      <<: *fill
    tensors: {<<: *tensors, offsets: {at: ub, dtype: u32, shape: [16], ramp: {start: 480, step: -32}}}
    program: $masked
  # These leave Counter mode by themselves, and keep their strides in the count form.
  - <<: *case
    name: pack
    matrix:
      row:
        - {chip: ascend910b, op: vreducev2, several: "count=130, repeat=2"}
        - {chip: ascend310p, op: vreduce, several: count=130}
      plain: ["c, a, pattern=1"]
      gaps: ["c, a{blk=2, rep=9}, pattern=2"]
      laps: ["c, a{rep=1}, pattern=3"]
      zero: ["c, a{blk=0, rep=0}, pattern=6"]
      masked: *masked
      <<: *movable
    exclude: *no_bf16_on_2002
    program: |
      $masked
      set_mask_count
      $op.$t $plain
      set_mask_count
      $op.$t $gaps
      set_mask_count
      $op.$t $zero
      set_mask_count
      $op.$t $plain, repeat=2
      set_mask_count
      $op.$t $gaps, repeat=2
      set_mask_count
      $op.$t $laps, repeat=2
      set_mask_count
      $op.$t $zero, repeat=2

      $op.$t $plain, count=0
      $op.$t $plain, count=30
      $op.$t $gaps, count=30
      $op.$t $zero, count=30
      $op.$t $plain, $several
      $op.$t $gaps, $several
      $op.$t $laps, $several
      $op.$t $zero, $several
