# Every operand rule for vpadding, in its count, mask, bit-mask and counter forms.
vusim: 1
config: ascend310p

definitions:
  # Each form reaches lane 1 of the second repeat, so it writes up to element 130 of f16 or 66 of f32.
  forms: &forms
    - {mode: norm, lanes: "count=$written"}
    - {mode: norm, lanes: "mask=2, repeat=2"}
    - {mode: norm, lanes: "bits=0x2, repeat=2"}
    - {mode: count, lanes: "bits=$written"}
  # The source is read to the end of that block.
  types: &types
    - {t: f16, written: 130, one_less: 129, read: 144, read_less: 143}
    - {t: f32, written: 66, one_less: 65, read: 72, read_less: 71}
  operands: &operands ["x, other", "other, x"]
  other: &other {at: ub, dtype: $t, offset: 4096, shape: [256], fill: 1}
  pad: &pad
    program: |
      set_mask_$mode
      vpadding.$t $operands, mode=edge, side=left, $lanes
    expect: {errors: $errors}

cases:
  - name: scope
    <<: *pad
    matrix:
      side:
        - {at: vecin, errors: []}
        - {at: vecout, errors: []}
        - {at: veccalc, errors: []}
        - {at: gm, errors: [operand-scope]}
        - {at: a1, errors: [operand-scope]}
        - {at: b1, errors: [operand-scope]}
      type: *types
      operands: *operands
      form: *forms
    tensors:
      x: {at: $at, dtype: $t, offset: 0, shape: [256], fill: 1}
      other: *other

  - name: alignment
    <<: *pad
    matrix:
      side: [{address: 32, errors: []}, {address: 16, errors: [operand-align]}, {address: 36, errors: [operand-align]}]
      type: *types
      operands: *operands
      form: *forms
    tensors:
      x: {at: ub, dtype: $t, offset: $address, shape: [256], fill: 1}
      other: *other

  # x is 288 bytes long, and ends with the UB or one block later.
  - name: capacity
    <<: *pad
    matrix:
      side: [{address: 261856, errors: []}, {address: 261888, errors: [buffer-capacity]}]
      type: *types
      operands: *operands
      form: *forms
    tensors:
      x: {at: ub, dtype: $t, offset: $address, shape: [$read], fill: 1}
      other: *other

  - name: extents
    <<: *pad
    matrix:
      side:
        - {operands: "x, other", size: $written, errors: []}
        - {operands: "x, other", size: $one_less, errors: [operand-bounds]}
        - {operands: "other, x", size: $read, errors: []}
        - {operands: "other, x", size: $read_less, errors: [operand-bounds]}
      type: *types
      form: *forms
    tensors: &sized
      x: {at: ub, dtype: $t, offset: 0, shape: [$size], fill: 1}
      other: *other

  - name: extents-with-strides
    <<: *pad
    matrix:
      side: [{size: $fits, errors: []}, {size: $short, errors: [operand-bounds]}]
      t: [f16]
      row:
        - {mode: norm, operands: "x{blk=2, rep=20}, other", lanes: "mask=17, repeat=2", fits: 353, short: 352}
        - {mode: norm, operands: "other, x{blk=2, rep=20}", lanes: "mask=17, repeat=2", fits: 368, short: 367}
        - {mode: norm, operands: "other, x{blk=0, rep=0}", lanes: "mask=1, repeat=2", fits: 16, short: 15}
        - {mode: norm, operands: "other, x{blk=3}", lanes: bits=0x100000000, fits: 112, short: 111}
        - {mode: count, operands: "other, x{blk=4, rep=1}", lanes: bits=130, fits: 464, short: 463}
    tensors: *sized

  - name: no-sharing-at-all
    <<: *pad
    matrix:
      side:
        - {operands: "x[256], x", errors: []}
        - {operands: "x, x", errors: [operand-overlap]}
      type: *types
      form: *forms
    tensors: &alone
      x: {at: ub, dtype: $t, shape: [512], fill: 1}

  # Lanes 0 and 32 read blocks 0 and 2 and write blocks 1 and 3.
  - name: source-blocks-with-no-active-lane-are-not-read
    <<: *pad
    tags: [assumed]
    matrix:
      call: [{t: f16, mode: norm, operands: "x[16], x"}]
      side: [{lanes: bits=0x100000001, errors: []}, {lanes: bits=0x80000001, errors: [operand-overlap]}]
    tensors: *alone

  - name: limits
    matrix:
      side: [{n: $legal, errors: []}, {n: $illegal, errors: [$rule]}]
      row:
        - {arguments: "c, a, mode=$n", legal: 2, illegal: 3, rule: param-range}
        - {arguments: "c, a, mode=$n", legal: 0, illegal: -1, rule: param-range}
        - {arguments: "c{rep=0}, a{rep=0}, mode=0, repeat=$n", legal: 255, illegal: 256, rule: param-range}
        - {arguments: "c, a{blk=$n}, mode=0, mask=16", legal: 65535, illegal: 65536, rule: param-range}
        - {arguments: "c{rep=$n}, a, mode=0", legal: 255, illegal: 256, rule: param-range}
        - {arguments: "c{blk=0}, a, mode=0, mask=$n", legal: 16, illegal: 17, rule: param-range}
        - {arguments: "c, a, mode=0, mask=$n", legal: 128, illegal: 129, rule: mask-range}
        - {arguments: "c, a, mode=0, bits=$n", legal: 1, illegal: 0, rule: mask-range}
    tensors:
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      c: {at: ub, dtype: f16, shape: [128]}
    program: vpadding.f16 $arguments
    expect: {errors: $errors}
