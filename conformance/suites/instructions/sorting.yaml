# Sorts, merges and proposals. On 2201 a record is a score and a u32 index; `pairs` views records of f32 scores
# as two u32 each, and small scores are written as subnormals, whose bits are whole numbers.
vusim: 1

definitions:
  floats: &floats [f16, f32]
  four-lists: &four-lists                      # 9 5 1 | 8 5 | 7 6 0 | 2, with indices from 10
    pairs: {at: ub, dtype: u32, offset: 0, values: [9, 10, 5, 11, 1, 12, 8, 13, 5, 14, 7, 15, 6, 16, 0, 17, 2, 18]}
    a: {at: ub, dtype: f32, offset: 0, shape: [18]}
    merged: {at: ub, dtype: u32, offset: 256, shape: [18], fill: 99}
    c: {at: ub, dtype: f32, offset: 256, shape: [18]}
    counts: {at: ub, dtype: u64, shape: [1]}

cases:
  - name: sort32-falls-and-keeps-equal-scores-in-order
    matrix: [{t: f16, one: 0x3C00, two: 0x4000, minus: 0xBC00}, {t: f32, one: 0x3F800000, two: 0x40000000, minus: 0xBF800000}]
    tensors:
      a: {at: ub, dtype: $t, values: [1, -1, 2, 1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                      -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 2]}
      index: {at: ub, dtype: u32, shape: [32], ramp: {start: 100, step: -1}}
      c: {at: ub, dtype: $t, offset: 1024, shape: [128]}
      first: {at: ub, dtype: u32, offset: 1024, shape: [12]}
    program: vbitsort.$t c, a, index
    expect: {tensors: {first: {values: [$two, 98, $two, 69, $one, 100, $one, 97, $minus, 99, $minus, 96]}}}

  - name: nan-is-first-and-the-zeros-are-equal
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f16, values: [-0.0, inf, 0, nan(0x7e01), -0.0, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                       -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -inf]}
      index: {at: ub, dtype: u32, shape: [32], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: f16, offset: 1024, shape: [128]}
      first: {at: ub, dtype: u32, offset: 1024, shape: [10]}
    program: vbitsort.f16 c, a, index
    expect: {tensors: {first: {values: [0x7E01, 3, 0x7C00, 1, 0x8000, 0, 0, 2, 0x8000, 4]}}}

  - name: a-negative-nan-is-last
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f16, values: [nan(0xfe01), -inf, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
                                       1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
      index: {at: ub, dtype: u32, shape: [32], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: f16, offset: 1024, shape: [128]}
      last: {at: ub, dtype: u32, offset: 1248, shape: [8]}
    program: vbitsort.f16 c, a, index
    expect: {tensors: {last: {values: [0x3C00, 30, 0x3C00, 31, 0xFC00, 1, 0xFE01, 0]}}}

  - name: sort32-in-place-with-every-kind-of-score
    tags: [assumed]
    matrix:
      - {t: f16, quiet: nan(0x7e00), least: nan(0xfc01), tiny: 6e-8, most: 65504}
      - {t: f32, quiet: nan(0x7fc00000), least: nan(0xff800001), tiny: 1e-45, most: 3.4028235e38}
    tensors:
      a: {at: ub, dtype: $t, offset: 64,
          values: [inf, $least, 0, -$tiny, -0.0, $tiny, $quiet, -inf, $most, -$most, 0, $least, inf, 1, -1, -0.0,
                   1.001, -1.001, $tiny, -inf, -$tiny, $quiet, 2, -2, 1, -1, $most, -$most, 0.5, -0.5, 0, $least]}
      index: {at: ub, dtype: u32, offset: 192, shape: [32], uniform: [0, 0xFFFFFFFF], seed: 1}
      c: {at: ub, dtype: $t, offset: 0, shape: [128]}
    program: vbitsort.$t c, a, index

  - name: merge
    tags: [assumed]                            # that the lower list wins a tie
    matrix:
      - {options: valid=15, taken: 0x0001_0003_0002_0003, is: [9, 10, 8, 13, 7, 15, 6, 16, 5, 11, 5, 14, 2, 18, 1, 12, 0, 17]}
      - {options: valid=7, taken: 0x0003_0002_0003, is: [9, 10, 8, 13, 7, 15, 6, 16, 5, 11, 5, 14, 1, 12, 0, 17, 99, 99]}
      - {options: valid=3, taken: 0x0002_0003, is: [9, 10, 8, 13, 5, 11, 5, 14, 1, 12, 99, 99, 99, 99, 99, 99, 99, 99]}
      - {options: "valid=15, suspend=true", taken: 0x0002_0002_0002,
         is: [9, 10, 8, 13, 7, 15, 6, 16, 5, 11, 5, 14, 99, 99, 99, 99, 99, 99]}
    tensors: *four-lists
    program: |
      vmrgsort4.f32 c, a, starts=[0, 3, 5, 8], lengths=[3, 2, 3, 1], $options
      get_vms4_sr
      set_value.u64 counts, result
    expect: {tensors: {merged: {values: $is}, counts: {values: [$taken]}}}

  - name: an-empty-list-suspends-nothing
    tags: [assumed]
    tensors: *four-lists
    program: |
      vmrgsort4.f32 c, a, starts=[0, 0, 5, 0], lengths=[2, 0, 3, 0], valid=15, suspend=true
      get_vms4_sr
      set_value.u64 counts, result
    expect: {tensors: {counts: {values: [0x0002_0000_0002]}}}

  - name: each-repeat-merges-the-next-four-lists
    tensors: *four-lists
    program: vmrgsort4.f32 c, a, starts=[0, 1, 2, 3], lengths=[1, 1, 1, 1], valid=15, repeat=2
    expect: {tensors: {merged: {values: [9, 10, 8, 13, 5, 11, 1, 12, 7, 15, 6, 16, 5, 14, 0, 17, 99, 99]}}}

  - name: the-counts-are-those-of-the-last-repeat
    tags: [assumed]
    set: {checks.zero-work: off}
    matrix: [{repeat: 2, taken: 0x0001_0001_0001_0001}, {repeat: 0, taken: 0x0002_0003}]
    tensors: *four-lists
    program: |
      vmrgsort4.f32 c, a, starts=[0, 3, 5, 8], lengths=[3, 2, 3, 1], valid=3
      vmrgsort4.f32 c, a, starts=[0, 1, 2, 3], lengths=[1, 1, 1, 1], valid=15, repeat=$repeat
      get_vms4_sr
      set_value.u64 counts, result
    expect: {tensors: {counts: {values: [$taken]}}}

  # Records of random bits, so the lists are not sorted, and start anywhere in a block.
  - name: merge-any-bits
    tags: [assumed]
    set: {checks.zero-work: off}
    matrix: {type: [{t: f16, record: 4}, {t: f32, record: 2}]}
    tensors:
      c: {at: ub, dtype: $t, offset: 0, shape: [16512]}
      bits: {at: ub, dtype: u32, offset: 96KiB, shape: [8448], uniform: [0, 0xFFFFFFFF], seed: 1}
      a: {at: ub, dtype: $t, offset: 96KiB, shape: [16896]}
    program: |
      vmrgsort4.$t c, a[$record], starts=[2, 9, 16, 23], lengths=[7, 7, 7, 7], valid=15, repeat=3
      vmrgsort4.$t c, a, starts=[4100, 3, 50, 4109], lengths=[9, 4095, 0, 21], valid=15
      get_vms4_sr
      vmrgsort4.$t c, a, starts=[7, 61, 130, 200], lengths=[40, 33, 26, 5], valid=15, suspend=true
      get_vms4_sr
      vmrgsort4.$t c, a, starts=[0, 0, 0, 0], lengths=[0, 0, 0, 9], valid=7
      get_vms4_sr

  - name: proposals-keep-their-labels
    config: ascend310p
    matrix: {t: *floats}
    tensors:
      scores: {at: ub, dtype: $t, values: [3, 14, 15, 9, 26, 5, 35, 8, 97, 32, 38, 4, 6, 2, 64, 33,
                                           83, 27, 95, 0, 28, 84, 19, 71, 69, 39, 93, 7, 51, 10, 58, 3]}
      labels: {at: ub, dtype: $t, shape: [32], ramp: {start: 0, step: 1}}
      proposals: {at: ub, dtype: $t, shape: [32, 8]}   # the other fields stay undefined
      merged: {at: ub, dtype: $t, shape: [32, 8]}
      counts: {at: ub, dtype: u64, shape: [1]}
    program: |
      vconcat.$t proposals, scores, field=4, repeat=2
      vconcat.$t proposals, labels, field=5, repeat=2
      vbitsort.$t proposals, proposals, repeat=2
      vmrgsort4.$t merged, proposals, starts=[0, 16, 0, 0], lengths=[16, 16, 0, 0], valid=3
      get_vms4_sr
      set_value.u64 counts, result
      vextract.$t scores, merged, field=4, repeat=2
      vextract.$t labels, merged, field=5, repeat=2
    expect:
      tensors:
        scores: {values: [97, 95, 93, 84, 83, 71, 69, 64, 58, 51, 39, 38, 35, 33, 32, 28, 27, 26, 19, 15, 14, 10, 9, 8, 7, 6, 5, 4, 3, 3, 2, 0]}
        labels: {values: [8, 18, 26, 21, 16, 23, 24, 14, 30, 28, 25, 10, 6, 15, 9, 20, 17, 4, 22, 2, 1, 29, 3, 7, 27, 12, 5, 11, 0, 31, 13, 19]}
        counts: {values: [0x0010_0010]}

  - name: a-field-is-one-element-in-eight
    tags: [assumed]                            # that the other fields are unchanged
    config: ascend310p
    matrix: {t: *floats}
    tensors:
      a: {at: ub, dtype: $t, shape: [16], ramp: {start: 1, step: 1}}
      proposals: {at: ub, dtype: $t, offset: 256, shape: [16, 8], fill: 0}
      first: {at: ub, dtype: $t, offset: 256, shape: [2, 8]}
    program: vconcat.$t proposals, a, field=2
    expect: {tensors: {first: {values: [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0]}}}

  - name: many-random-records
    config: $chip
    matrix:
      t: *floats
      row: [{chip: ascend910b, sources: "a, index", n: 32, m: 64, k: 96}, {chip: ascend310p, sources: a, n: 16, m: 32, k: 48}]
    tensors:
      a: {at: ub, dtype: $t, shape: [1024], uniform: [-9, 9], seed: 1}
      index: {at: ub, dtype: u32, shape: [256], ramp: {start: 0, step: 1}}
      sorted: {at: ub, dtype: $t, shape: [1024]}
      c: {at: ub, dtype: $t, shape: [1024]}
    program: |
      vbitsort.$t sorted, $sources, repeat=8
      vmrgsort4.$t c, sorted, starts=[0, $n, $m, $k], lengths=[$n, $n, $n, $n], valid=15, repeat=2
      vmrgsort4.$t c, sorted, starts=[$k, 1, $n, 0], lengths=[9, 15, 16, 0], valid=7, suspend=true

  - name: most-repeats
    config: $chip
    matrix:
      - {chip: ascend910b, own: "vbitsort.f16 c, a, index, repeat=255"}
      - chip: ascend310p
        own: |
          vconcat.f16 c, a, field=4, repeat=255
          vbitsort.f16 c, c, repeat=255
          vextract.f16 a, c, field=4, repeat=255
    tensors:
      a: {at: ub, dtype: f16, shape: [8160], uniform: [-9, 9], seed: 1}
      index: {at: ub, dtype: u32, shape: [8160], ramp: {start: 0, step: 1}}
      c: {at: ub, dtype: f16, shape: [32640]}
    program: |
      $own
      vmrgsort4.f16 a, c, starts=[0, 1, 2, 3], lengths=[1, 1, 1, 1], valid=15, repeat=255

  # The last index and the last score of a group are undefined in turn; only the score decides places.
  - name: an-undefined-score-spoils-its-group
    matrix: [{scores: 64, indices: 63, errors: []}, {scores: 63, indices: 64, errors: [uninit-read]}]
    tensors:
      a: {at: ub, dtype: f32, shape: [64]}
      index: {at: ub, dtype: u32, shape: [64]}
      c: {at: ub, dtype: f32, shape: [128]}
    program: |
      vector_dup.f32 a, 1, count=$scores
      vector_dup.u32 index, 1, count=$indices
      vbitsort.f32 c, a, index, repeat=2
      get_value.f32 c[63]
      get_value.f32 c[64]
    expect: {errors: $errors}

  # The third record of the first list is undefined, and reaches the front once two records are taken.
  - name: a-merge-is-reliable-until-an-undefined-score-is-compared
    matrix:
      - {options: "", read: "get_value.f32 c[2]", errors: []}
      - {options: "", read: "get_value.f32 c[4]", errors: [uninit-read]}
      - {options: "", read: get_vms4_sr, errors: []}
      - {options: ", suspend=true", read: get_vms4_sr, errors: [uninit-read]}
    tensors:
      a: {at: ub, dtype: f32, shape: [16]}
      c: {at: ub, dtype: f32, shape: [16]}
    program: |
      vector_dup.f32 a, 2, count=4
      vector_dup.f32 a[8], 1, count=4
      vmrgsort4.f32 c, a, starts=[0, 4, 0, 0], lengths=[3, 2, 0, 0], valid=3$options
      $read
    expect: {errors: $errors}
