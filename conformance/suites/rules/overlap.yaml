# operand-overlap and scratch-clobber: bytes that one instruction both reads and writes.
vusim: 1

definitions:
  sides: &sides [{n: $legal, errors: []}, {n: $illegal, errors: [operand-overlap]}]
  # x, half, bytes and words are the same memory.
  shared: &shared
    tensors:
      x: {at: ub, dtype: f32, offset: 0, shape: [512], fill: 0}
      half: {at: ub, dtype: f16, offset: 0, shape: [1024]}
      bytes: {at: ub, dtype: u8, offset: 0, shape: [2048]}
      words: {at: ub, dtype: u32, offset: 0, shape: [512]}
      a: {at: ub, dtype: f32, offset: 2048, shape: [256], fill: 1}
      flags: {at: ub, dtype: u8, shape: [32], fill: 0x5A}
      offsets: {at: ub, dtype: u32, shape: [8], ramp: {start: 0, step: 32}}
    program: $call
    expect: {errors: $errors}
  clobber: &clobber
    config: $chip
    tensors:
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      c: {at: ub, dtype: f16, shape: [128], fill: 1}
      flags: {at: ub, dtype: u8, shape: [32], fill: 0}
      kept: {at: ub, dtype: u8, offset: $address, values: [1]}
    program: $call
    expect: {errors: $errors}

cases:
  - name: within-a-repeat
    <<: *shared
    matrix:
      side: *sides
      row:
        - {call: "vadd.f32 x[$n], x, a", legal: 0, illegal: 8}
        - {call: "vadd.f32 x[$n], a, x", legal: 64, illegal: 56}
        - {call: "vabs.f32 x, x[$n]", legal: 64, illegal: 56}
        - {call: "vabs.f32 x, x{blk=$n}", legal: 1, illegal: 2}
        - {call: "vabs.f32 x, x{blk=$n}", legal: 1, illegal: 0}
        - {call: "vsel.f32 x[$n], flags, x, a, mode=0", legal: 0, illegal: 8}
        - {call: "vcopy.f32 x[$n], x", legal: 0, illegal: 8}
        # Bytes are compared, not address ranges.
        - {call: "vabs.f32 x[8], x, mask=$n", legal: 8, illegal: 9}
        - {call: "vabs.f32 x[8], x, bits=$n", legal: 0x201, illegal: 0x101}
        - {call: "vabs.f32 x[$n]{blk=2, rep=16}, x{blk=2, rep=16}, repeat=3", legal: 8, illegal: 16}

  - name: a-later-repeat-reads-what-was-written
    <<: *shared
    matrix:
      side: *sides
      row:
        - {call: "vabs.f32 x[64], x, count=$n", legal: 64, illegal: 65}
        - {call: "vabs.f32 x[$n], x, repeat=3", legal: 192, illegal: 128}
        - {call: "vabs.f32 x{rep=0}, x{rep=0}, repeat=$n", legal: 1, illegal: 2}
        - {call: "vabs.f32 x{rep=$n}, x{rep=$n}, repeat=2", legal: 8, illegal: 7}
        - {call: "vcadd.f32 x, x{rep=$n}, repeat=2", legal: 8, illegal: 0}

  - name: a-later-repeat-may-overwrite-what-was-read
    <<: *shared
    tags: [assumed]
    matrix: [{call: "vabs.f32 x, x[64], repeat=4", errors: []}]

  - name: accumulation
    matrix:
      - {op: vadd, t: f16, operands: "x{rep=0}, a, x{rep=0}", errors: []}
      - {op: vsub, t: f32, operands: "x{rep=0}, a, x{rep=0}", errors: []}
      - {op: vmul, t: s32, operands: "x{rep=0}, a, x{rep=0}", errors: []}
      - {op: vmax, t: f32, operands: "x, a, x{rep=0}", errors: []}
      - {op: vmin, t: f32, operands: "x{rep=0}, a, x", errors: []}
      - {op: vaddrelu, t: f16, operands: "x{rep=0}, a, x{rep=0}", errors: []}
      - {op: vsubrelu, t: f32, operands: "x{rep=0}, a, x{rep=0}", errors: []}
      - {op: vadd, t: s16, operands: "x{rep=0}, a, x{rep=0}", errors: [operand-overlap]}
      - {op: vdiv, t: f32, operands: "x{rep=0}, a, x{rep=0}", errors: [operand-overlap]}
      - {op: vadd, t: f32, operands: "x{rep=0}, x{rep=0}, a", errors: [operand-overlap]}
      - {op: vadd, t: f32, operands: "x[64], a, x", errors: [operand-overlap]}
      - {op: vadd, t: f32, operands: "x[8]{rep=0}, a, x{rep=0}", errors: [operand-overlap]}
    tensors:
      x: {at: ub, dtype: $t, shape: [512], fill: 1}
      a: {at: ub, dtype: $t, shape: [512], fill: 2}
    program: $op.$t $operands, repeat=3
    expect: {errors: $errors}

  - name: shrinking-into-the-start-of-the-source
    <<: *shared
    tags: [assumed]
    matrix:
      side: *sides
      row:
        - {call: "vcadd.f32 x[$n], x, repeat=4", legal: 0, illegal: 1}
        - {call: "vcmax.f32 x[$n], x[8], repeat=4", legal: 6, illegal: 10}
        - {call: "vcgadd.f32 x[$n], x, repeat=4", legal: 0, illegal: 8}
        - {call: "vcpadd.f32 x[$n], x, repeat=4", legal: 0, illegal: 8}
        - {call: "vcmpv.f32 bytes[$n], x, a, cmp=lt, repeat=4", legal: 0, illegal: 32}
        - {call: "vconv.f32.f16 half[$n], x, repeat=4", legal: 0, illegal: 16}
        - {call: "vreducev2.f32 x[$n], x, pattern=2, repeat=4", legal: 0, illegal: 8}

  - name: widening-from-the-end-of-dst
    <<: *shared
    tags: [assumed]
    matrix:
      side: *sides
      row:
        - {call: "vconv.f16.f32 x, half[$n]", legal: 64, illegal: 48}
        - {call: "vconv.f16.f32 x, half[$n], count=256", legal: 256, illegal: 240}

  - name: widening-in-place-keeps-every-value
    tags: [assumed]
    tensors:
      x: {at: ub, dtype: f32, offset: 0, shape: [256]}
      half: {at: ub, dtype: f16, offset: 512, shape: [256], ramp: {start: 0, step: 1}}
    program: vconv.f16.f32 x, half, count=256
    expect: {tensors: {x: {ramp: {start: 0, step: 1}}}}

  - name: no-sharing-at-all
    <<: *shared
    matrix:
      side: *sides
      row:
        - {call: "vaxpy.f16.f32 x, half[$n], 2", legal: 128, illegal: 112}
        - {call: "vbrcb.f32 x, x[$n]", legal: 64, illegal: 56}
        - {call: "vgather.f32 x, x[$n], offsets, count=1", legal: 8, illegal: 0}
        - {call: "vgatherb.u32 words, words[$n], offsets", legal: 64, illegal: 0}

  - name: work-buffers-are-exempt
    <<: *shared
    matrix:
      errors: [[]]
      call:
        - reduce_sum.f32 a, x, x, repeat=4
        - reduce_sum.f32 x, a, x, repeat=4
        - reduce_max.f32 x, a, x, index=true, count=200
        - reduce_min.f32 x, x, x, count=200

  - name: ub-to-ub-copy
    <<: *shared
    tags: [assumed]
    matrix:
      side: *sides
      row:
        - {call: "copy.f32 x[$n], x, count=16", legal: 0, illegal: 8}
        - {call: "copy.f32 x, x[$n], count=16", legal: 16, illegal: 8}
        - {call: "copy.f32 x[$n], x, bursts=3, blocks=1, src_gap=1, dst_gap=1", legal: 8, illegal: 16}

  # One defined byte lies just below the top 8 KiB, or at either end of them.
  - name: scratch-on-910b
    <<: *clobber
    matrix:
      chip: [ascend910b]
      side:
        - {address: 188415, errors: []}
        - {address: 188416, errors: [scratch-clobber]}
        - {address: 196607, errors: [scratch-clobber]}
      call: ["vsel.f16 c, flags, a, 0, mode=1", "vsel.f16 c, flags, a, a, mode=2"]

  - name: a-partly-defined-selector-in-the-scratch
    matrix: [{address: 188384, errors: []}, {address: 188416, errors: [scratch-clobber]}]
    tensors:
      a: {at: ub, dtype: f32, shape: [64]}
      flags: {at: ub, dtype: u8, offset: $address, shape: [32]}
    program: |
      vector_dup.f32 a, 1, count=1
      vcmpvs.f32 flags, a, 1, cmp=le
      vsel.f32 a, flags, a, a, mode=2, mask=1
    expect: {errors: $errors}

  - name: scratch-on-310p
    <<: *clobber
    matrix:
      chip: [ascend310p]
      side: [{address: 253951, errors: []}, {address: 253952, errors: [scratch-clobber]}]
      call: ["vsel.f16 c, flags, a, 0, mode=1", "vsel.f16 c, flags, a, a, mode=2", "vbrcb.f16 c, a"]

  - name: calls-that-need-no-scratch
    <<: *clobber
    matrix:
      machine: [{chip: ascend910b, address: 188416, errors: []}]
      call: ["vsel.f16 c, flags, a, a, mode=0", "vbrcb.f16 c, a"]

  - name: what-the-scratch-held-is-lost
    set: {checks.scratch-clobber: warning}
    tensors:
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      flags: {at: ub, dtype: u8, shape: [32], fill: 0}
      kept: {at: ub, dtype: f16, offset: 188416, shape: [16], fill: 1}
      y: {dtype: f16, shape: [16]}
    program: |
      vsel.f16 a, flags, a, 0, mode=1
      pipe_barrier all
      copy.f16 y, kept, count=16
    expect: {warnings: [scratch-clobber], errors: [uninit-read]}

  - name: scratch-is-live-once-written
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f16, shape: [128], fill: 1}
      flags: {at: ub, dtype: u8, shape: [32], fill: 0}
      top: {at: ub, dtype: f16, offset: 190000, shape: [16]}
    program: |
      vsel.f16 a, flags, a, 0, mode=1
      vsel.f16 a, flags, a, a, mode=2
      set_value.f16 top, 1
      vsel.f16 a, flags, a, 0, mode=1
    expect: {errors: [{rule: scratch-clobber, line: 4}]}
