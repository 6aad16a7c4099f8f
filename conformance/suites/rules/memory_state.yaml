# uninit-read, where an undefined byte decides something, and dead-write.
vusim: 1

cases:
  - name: scalar-read
    matrix:
      at: [ub, gm]
      row:
        - {read: "get_value.u8 bytes[6]", errors: []}
        - {read: "get_value.u8 bytes[7]", errors: [{rule: uninit-read, line: 1}]}
        - {read: "get_value.u32 words[0]", errors: []}
        - {read: "get_value.u32 words[1]", errors: [{rule: uninit-read, line: 1}]}   # three of its four bytes are defined
    tensors:
      defined: {at: $at, dtype: u8, offset: 0, shape: [7], fill: 1}
      bytes: {at: $at, dtype: u8, offset: 0, shape: [8], scratch: true}
      words: {at: $at, dtype: u32, offset: 0, shape: [2], scratch: true}
    program: $read
    expect: {errors: $errors}

  - name: scalar-read-of-one-undefined-bit
    matrix: [{lanes: 8, errors: []}, {lanes: 7, errors: [{rule: uninit-read, line: 3}]}]
    tensors:
      a: {at: ub, dtype: f32, shape: [64]}
      flags: {at: ub, dtype: u8, shape: [8]}
    program: |
      vector_dup.f32 a, 1, count=$lanes
      vcmpvs.f32 flags, a, 0, cmp=gt, count=64
      get_value.u8 flags
    expect: {errors: $errors}

  - name: result-registers
    matrix:
      register:
        - {sets: "vcadd_acc.f32 a, count=$n", read: get_acc_val}
        - {sets: "vcmax.f32 c, a, mask=$n", read: get_max_min_cnt}
      side:
        - {before: $sets, n: 7, errors: []}
        - {before: $sets, n: 8, errors: [{rule: uninit-read, line: 2}]}
        - {before: "", n: 7, errors: [{rule: uninit-read, line: 2}]}
    tensors: &seven-of-eight
      defined: {at: ub, dtype: f32, offset: 0, shape: [7], fill: 1}
      a: {at: ub, dtype: f32, offset: 0, shape: [8]}
      c: {at: ub, dtype: f32, shape: [8]}
    program: |
      $before
      $read
    expect: {errors: $errors}

  - name: count-of-kept-lanes
    matrix: [{before: "vreducev2.f32 c, a, pattern=2, count=8", errors: []}, {before: "", errors: [{rule: uninit-read, line: 2}]}]
    tensors: *seven-of-eight
    program: |
      $before
      get_rsvd_cnt
    expect: {errors: $errors}

  # The last offset is 0, which is legal, but it was computed from undefined bytes.
  - name: offsets
    config: $chip
    matrix:
      row:
        - {chip: ascend910b, call: "vgather.f32 c, a, offsets, count=7", errors: []}
        - {chip: ascend910b, call: "vgather.f32 c, a, offsets, count=8", errors: [{rule: uninit-read, line: 2}]}
        - {chip: ascend910b, call: "vgather.f32 c, a, offsets, bits=0x41", errors: []}
        - {chip: ascend910b, call: "vgather.f32 c, a, offsets, bits=0x81", errors: [{rule: uninit-read, line: 2}]}
        - {chip: ascend910b, call: "vgatherb.u32 wide, words, offsets", errors: [{rule: uninit-read, line: 2}]}
        - {chip: ascend310p, call: "vscatter.f32 c, a, offsets, count=7", errors: []}
        - {chip: ascend310p, call: "vscatter.f32 c, a, offsets, count=8", errors: [{rule: uninit-read, line: 2}]}
    tensors:
      offsets: {at: ub, dtype: u32, offset: 0, shape: [8], ramp: {start: 32, step: 32}}
      signed: {at: ub, dtype: s32, offset: 0, shape: [8]}
      garbage: {at: ub, dtype: s32, shape: [8]}
      a: {at: ub, dtype: f32, shape: [72], fill: 1}
      c: {at: ub, dtype: f32, shape: [72]}
      words: {at: ub, dtype: u32, shape: [72], fill: 1}
      wide: {at: ub, dtype: u32, shape: [64]}
    program: |
      vmuls.s32 signed, garbage, 0, bits=0x80
      $call
    expect: {errors: $errors}

  # Their bytes would also be a gather-index, but that is not the cause.
  - name: offsets-that-were-never-written
    tensors:
      offsets: {at: ub, dtype: u32, shape: [8]}
      a: {at: ub, dtype: f32, shape: [8], fill: 1}
      c: {at: ub, dtype: f32, shape: [8]}
    program: vgather.f32 c, a, offsets, count=8
    expect: {errors: [uninit-read]}

  - name: gather-pattern
    config: $chip
    matrix:
      machine: [{chip: ascend910b, op: vreducev2}, {chip: ascend310p, op: vreduce}]
      side: [{n: 8, errors: []}, {n: 9, errors: [{rule: uninit-read, line: 1}]}]
    tensors:
      defined: {at: ub, dtype: u8, offset: 0, values: [0x55]}
      keep: {at: ub, dtype: u32, offset: 0, shape: [2]}
      a: {at: ub, dtype: f32, shape: [64], fill: 1}
      c: {at: ub, dtype: f32, shape: [64]}
    program: $op.f32 c, a, keep, count=$n
    expect: {errors: $errors}

  - name: atomic-copy
    matrix:
      - {source: 32, target: 32, atomic: set_atomic.s32 add, errors: []}
      - {source: 31, target: 32, atomic: set_atomic.s32 add, errors: [{rule: uninit-read, line: 2}]}
      - {source: 32, target: 31, atomic: set_atomic.s32 max, errors: [{rule: uninit-read, line: 2}]}
      - {source: 31, target: 31, atomic: set_atomic_none, errors: []}
    tensors:
      source: {at: ub, dtype: u8, offset: 0, shape: [$source], fill: 1}
      a: {at: ub, dtype: s32, offset: 0, shape: [8]}
      target: {dtype: u8, offset: 0, shape: [$target], fill: 1, scratch: true}
      y: {dtype: s32, offset: 0, shape: [8], scratch: true}
    program: |
      $atomic
      copy.s32 y, a, count=8
    expect: {errors: $errors}

  - name: undefined-across-cores-and-at-a-distance
    cores: 2
    matrix: [{lane: 6, errors: []}, {lane: 7, errors: [{rule: uninit-read, line: 12}]}]
    tensors:
      <<: *seven-of-eight
      workspace: {dtype: f32, shape: [8], scratch: true}
    program: |
      on_core 1
        loop 5000
          vabs.f32 c, a, count=8
          vabs.f32 a, c, count=8
        end
        pipe_barrier all
        copy.f32 workspace, a, count=8
      end
      sync_all
      on_core 0
        copy.f32 c, workspace, count=8
        get_value.f32 c[$lane]
      end
    expect: {errors: $errors}

  - name: a-new-buffer-forgets-what-lay-there
    matrix: [{before: "", errors: []}, {before: init_buffer a, errors: [{rule: uninit-read, line: 2}]}]
    tensors:
      a: {at: ub, dtype: f32, shape: [8], fill: 1}
    program: |
      $before
      get_value.f32 a
    expect: {errors: $errors}

  - name: dead-write
    set: {checks.dead-write: error}
    matrix:
      - {between: "", second: "vector_dup.s16 a, 2, count=1", errors: [{rule: dead-write, line: 5}]}
      - {between: "", second: "copy.s16 a, x, count=16", errors: [{rule: dead-write, line: 5}]}
      - {between: "", second: "set_value.u8 bytes[17], 2", errors: [{rule: dead-write, line: 5}]}
      - {between: "", second: "set_value.u8 bytes[18], 2", errors: []}   # first contents are no write
      - {between: "", second: "vadds.s16 a, a, 1, count=9", errors: []}
      - {between: "", second: "vaxpy.f16 halves, ones, 1, count=9", errors: []}
      - {between: "copy.s16 x, a, count=16", second: "vector_dup.s16 a, 2, count=9", errors: []}
      - {between: "vadds.s16 c, a, 1, count=9", second: "vector_dup.s16 a, 2, count=9", errors: []}
      - {between: "vadds.s16 c, a, 1, count=8", second: "vector_dup.s16 a, 2, count=9", errors: [dead-write]}
      - {between: "get_value.u8 bytes[16]", second: "set_value.u8 bytes[16], 2", errors: []}
      - {between: "get_value.u8 bytes[16]", second: "set_value.s16 a[8], 2", errors: [dead-write]}
    tensors:
      a: {at: ub, dtype: s16, offset: 0, shape: [16], fill: 0}
      halves: {at: ub, dtype: f16, offset: 0, shape: [16]}
      bytes: {at: ub, dtype: u8, offset: 0, shape: [32]}
      ones: {at: ub, dtype: f16, shape: [16], fill: 1}
      c: {at: ub, dtype: s16, shape: [16]}
      x: {dtype: s16, shape: [16], fill: 0}
    program: |
      vector_dup.s16 a, 1, count=9
      pipe_barrier all
      $between
      pipe_barrier all
      $second
    expect: {errors: $errors}

  - name: no-write-to-gm-is-dead
    set: {checks.dead-write: error}
    tensors:
      a: {at: ub, dtype: s16, shape: [16], fill: 1}
      y: {dtype: s16, shape: [16]}
    program: |
      loop 2
        copy.s16 y, a, count=16
        pipe_barrier mte3
      end
