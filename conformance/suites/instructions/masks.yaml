# Which lanes a mask makes active, and what each kind of call leaves in the mask register.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  # The register starts as the number 7: three lanes in Normal mode, seven elements in Counter mode. After the
  # call, two repeats are run with whatever is left, and the lanes that they touch are counted.
  probe: &probe
    config: $chip
    tensors:
      a: {at: ub, dtype: f32, shape: [128], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: f32, shape: [128], fill: 0}
      u: {at: ub, dtype: u32, shape: [128], fill: 0}
      v: {at: ub, dtype: u32, shape: [128], fill: 0}
      s: {at: ub, dtype: s32, shape: [8]}
      flags: {at: ub, dtype: u8, shape: [32], fill: 0}
      work: {at: ub, dtype: f32, shape: [64]}
      marks: {at: ub, dtype: f32, shape: [128], fill: 0}
      touched: {at: ub, dtype: f32, shape: [1]}
    program: |
      set_mask_$mode
      set_vector_mask 7
      $call
      vector_dup.f32 marks, 1, repeat=2
      set_mask_norm
      vcadd.f32 c, marks, mask=64, repeat=2
      vcadd.f32 touched, c, mask=2
    expect: {tensors: {touched: {values: [$lanes]}}}

cases:
  - name: inactive-lanes-keep-their-bytes
    config: $chip
    matrix:
      chip: *chips
      row:
        - {lanes: count=3, is: [9, 9, 9, 4, 5, 6, 7, 8]}
        - {lanes: mask=5, is: [9, 9, 9, 9, 9, 6, 7, 8]}
        - {lanes: bits=0x86, is: [1, 9, 9, 4, 5, 6, 7, 9]}
    tensors:
      c: {at: ub, dtype: s16, values: [1, 2, 3, 4, 5, 6, 7, 8]}
    program: |
      vector_dup.s16 c, 9, $lanes
    expect: {tensors: {c: {values: $is}}}

  - name: a-run-starts-with-every-lane
    config: $chip
    matrix: {chip: *chips, type: [{t: s16, n: 256}, {t: s32, n: 128}]}
    tensors:
      c: {at: ub, dtype: $t, shape: [$n], fill: 0}
    program: |
      vector_dup.$t c, 1, repeat=2
    expect: {tensors: {c: {fill: 1}}}

  - name: lanes-of-the-high-word
    tensors:
      c: {at: ub, dtype: s16, offset: 0, shape: [128], fill: 0}
      low: {at: ub, dtype: s16, offset: 0, shape: [64]}
      lanes_64_up: {at: ub, dtype: s16, offset: 128, shape: [4]}
      lanes_124_up: {at: ub, dtype: s16, offset: 248, shape: [4]}
    program: |
      vector_dup.s16 c, 1, bits=0x80000000000000050000000000000000
    expect:
      tensors: {low: {fill: 0}, lanes_64_up: {values: [1, 0, 1, 0]}, lanes_124_up: {values: [0, 0, 0, 1]}}

  - name: both-words-in-every-family
    tags: [assumed]
    config: $chip
    matrix:
      chip: *chips
      lanes:
        - mask=1
        - mask=64
        - mask=65
        - mask=127
        - mask=128
        - bits=0x80000000000000000000000000000000
        - bits=0x00000000000000018000000000000000
        - bits=0xAAAAAAAAAAAAAAAA5555555555555555
        - bits=0xFFFF0000F00F1234000000000000FFFF
    tensors:
      a: {at: ub, dtype: f16, shape: [256], uniform: [-8, 8], seed: 1}
      b: {at: ub, dtype: f16, shape: [256], uniform: [-8, 8], seed: 2}
      c: {at: ub, dtype: f16, shape: [256], fill: -1}
      bytes: {at: ub, dtype: u8, shape: [256], uniform: [0, 255], seed: 3}
      offsets: {at: ub, dtype: u32, shape: [256], ramp: {start: 510, step: -2}}
    program: |
      vadd.f16 c, a, b, $lanes, repeat=2
      vmuls.f16 c, a, 3, repeat=2
      vsel.f16 c, bytes, a, b, mode=0, repeat=2
      vsel.f16 c, bytes, a, b, mode=2, repeat=2
      vgather.f16 c, a, offsets, repeat=2
      vcadd.f16 c, a, repeat=2
      vcmin.f16 c, a, repeat=2
      vcgmax.f16 c, a, repeat=2
      vcpadd.f16 c, a, repeat=2
      vconv.f16.u8 bytes, a, repeat=2
      vconv.u8.f16 c, bytes, repeat=2

  - name: count-at-the-boundaries
    config: $chip
    matrix: {chip: *chips, t: [s16, s32], n: [1, 7, 8, 9, 16, 17, 63, 64, 65, 127, 128, 129, 256, 257]}
    tensors:
      a: {at: ub, dtype: $t, offset: 0, shape: [$n], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: $t, offset: 2048, shape: [272], fill: -1}
      written: {at: ub, dtype: $t, offset: 2048, shape: [$n]}
    program: |
      vadd.$t c, a, a, count=$n
    expect: {tensors: {written: {ramp: {start: 0, step: 2}}}}

  - name: counter-ignores-repeat-and-passes-255
    config: $chip
    matrix: {chip: *chips, repeat: [0, 1, 255]}
    tensors:
      c: {at: ub, dtype: s32, offset: 0, shape: [20001], fill: 0}
      written: {at: ub, dtype: s32, offset: 0, shape: [20000]}
      next: {at: ub, dtype: s32, offset: 80000, shape: [1]}
    program: |
      set_mask_count
      set_vector_mask 20000
      vadds.s32 c, c, 1, repeat=$repeat
    expect: {tensors: {written: {fill: 1}, next: {fill: 0}}}

  - name: mask-length-in-counter-mode-is-read-as-a-number
    tensors:
      c: {at: ub, dtype: s32, shape: [8], fill: 0}
    program: |
      set_mask_count
      vector_dup.s32 c, 1, mask=3   # three one-bits make 7
    expect: {tensors: {c: {values: [1, 1, 1, 1, 1, 1, 1, 0]}}}

  - name: count-form-resets-mask-and-mode
    <<: *probe
    matrix:
      chip: *chips
      mode: [norm, count]
      lanes: [128]
      call:
        - vadd.f32 c, a, a, count=5
        - vmuls.f32 c, a, 2, count=5
        - vconv.f32.s32 s, a, round=rint, count=5
        - vector_dup.f32 c, 0, count=5
        - vsel.f32 c, flags, a, a, mode=0, count=5

  - name: state-in-normal-mode
    <<: *probe
    matrix:
      chip: *chips
      mode: [norm]
      row:
        - {call: "vadd.f32 c, a, a, mask=5", lanes: 10}
        - {call: "vadd.f32 c, a, a, bits=0xF0F0", lanes: 16}
        - {call: "vadd.f32 c, a, a", lanes: 6}
        - {call: "vcadd.f32 c, a, mask=20", lanes: 40}
        - {call: "vsel.f32 c, flags, a, a, mode=0, mask=5", lanes: 10}
        - {call: "vcmpv.f32 flags, a, a, cmp=eq, mask=5", lanes: 10}
        - {call: "vcmpv.f32 flags, a, a, cmp=eq", lanes: 6}
        - {call: "copy.f32 c, a, count=8", lanes: 6}
        - {call: "set_mask_count", lanes: 7}

  - name: state-in-counter-mode
    <<: *probe
    matrix:
      chip: *chips
      mode: [count]
      row:
        - {call: "vadd.f32 c, a, a", lanes: 7}
        - {call: "vadd.f32 c, a, a, bits=100", lanes: 100}
        - {call: "copy.f32 c, a, count=8", lanes: 7}
        - {call: "set_mask_norm", lanes: 6}

  - name: state-by-chip
    <<: *probe
    matrix:
      - {chip: ascend910b, mode: norm, call: "vbrcb.f32 c, a", lanes: 128}
      - {chip: ascend310p, mode: norm, call: "vbrcb.f32 c, a", lanes: 6}
      - {chip: ascend910b, mode: norm, call: "vgatherb.u32 v, u, u", lanes: 128}
      - {chip: ascend910b, mode: count, call: "reduce_sum.f32 c, a, work, count=100", lanes: 128}
      - {chip: ascend310p, mode: count, call: "vpadding.f32 c, a, mode=0, side=left, count=8", lanes: 128}
      # GatherMask leaves Normal mode, and its count as lane bits: 13 has three, and no count has none.
      - {chip: ascend910b, mode: count, call: "vreducev2.f32 c, a, pattern=1, count=13", lanes: 6}
      - {chip: ascend310p, mode: count, call: "vreduce.f32 c, a, pattern=1, count=15", lanes: 8}
      - {chip: ascend910b, mode: norm, call: "vreducev2.f32 c, a, pattern=1", lanes: 0}
