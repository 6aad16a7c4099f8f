# Calls that stand for several instructions. The reference sees only those, so every case states its result.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]
  types: &types [{t: f16, u: u16, w: 2}, {t: f32, u: u32, w: 4}]
  # Element 33 is active in each, and element 200 in none.
  forms: &forms
    - {before: "", lanes: "count=150", active: 150}
    - {before: "", lanes: "mask=37, repeat=2", active: 74}
    - {before: "", lanes: "bits=0xF00F000000F3, repeat=2", active: 28}
    - {before: set_mask_count, lanes: "bits=150", active: 150}
    - {before: set_vector_mask 0xFF000000F0, lanes: "repeat=2", active: 24}
  # The result, and its two slots under their own names.
  slots: &slots
    c: {at: ub, dtype: $t, offset: 0, shape: [2], fill: 0}
    value: {at: ub, dtype: $t, offset: 0, shape: [1]}
    index: {at: ub, dtype: $u, offset: $w, shape: [1]}
    work: {at: ub, dtype: $t, offset: 32, shape: [2400]}
    a: {at: ub, dtype: $t, offset: 10240, shape: [20000], uniform: [-8, 8], seed: 1}
  peak-is-found: &peak-is-found {tensors: {value: {values: [$peak]}, index: {values: [$at]}}}
  c-is: &c-is {tensors: {c: {values: [$is]}}}

cases:
  - name: sum-in-every-form
    config: $chip
    matrix: {chip: *chips, t: [f16, f32], form: *forms}
    tensors:
      a: {at: ub, dtype: $t, shape: [256], fill: 1}
      work: {at: ub, dtype: $t, shape: [16]}
      c: {at: ub, dtype: $t, values: [-1, -1]}
    program: |
      $before
      reduce_sum.$t c, a, work, $lanes
    expect: {tensors: {c: {values: [$active, -1]}}}

  # a counts 0, 1, 2..., and every sum on the way is exact.
  - name: sum-over-several-rounds
    config: $chip
    matrix:
      chip: *chips
      row:
        - {a: a, lanes: count=1, is: 0}
        - {a: a, lanes: count=63, is: 1953}
        - {a: a, lanes: count=64, is: 2016}
        - {a: a, lanes: count=65, is: 2080}
        - {a: a, lanes: count=4096, is: 8386560}
        - {a: a, lanes: count=4161, is: 8654880}
        - {a: a, lanes: "mask=64, repeat=1", is: 2016}
        - {a: a, lanes: "mask=64, repeat=65", is: 8650720}
        - {a: "a{rep=1}", lanes: "mask=1, repeat=300", is: 358800}
        - {a: "a{rep=16}", lanes: "mask=2, repeat=3", is: 771}
        - {a: "a{rep=0}", lanes: "mask=3, repeat=4000", is: 12000}
        - {a: "a{rep=0}", lanes: "mask=3, repeat=5000", is: 15000}
    tensors:
      a: {at: ub, dtype: f32, shape: [4200], ramp: {start: 0, step: 1}}
      work: {at: ub, dtype: f32, shape: [5000]}
      c: {at: ub, dtype: f32, shape: [1]}
    program: |
      reduce_sum.f32 c, $a, work, $lanes
    expect: *c-is

  - name: sum-of-more-than-255-repeats
    config: $chip
    matrix: {chip: *chips}
    tensors:
      a: {at: ub, dtype: f32, shape: [20001], fill: 1}
      work: {at: ub, dtype: f32, shape: [320]}
      c: {at: ub, dtype: f32, shape: [1]}
    program: |
      reduce_sum.f32 c, a, work, count=20001
    expect: {tensors: {c: {values: [20001]}}}

  # The repeats sum to 2048, 0, 1 and 1. A tree keeps 1 + 1; adding a lone 1 to 2048 loses it.
  - name: order-of-a-sum
    tags: [assumed]
    config: $chip
    matrix:
      - {chip: ascend910b, lanes: "mask=128, repeat=4", is: 2050}
      - {chip: ascend910b, lanes: count=512, is: 2048}   # one by one
      - {chip: ascend310p, lanes: "mask=128, repeat=4", is: 2050}
      - {chip: ascend310p, lanes: count=512, is: 2050}
      - {chip: ascend310p, lanes: count=385, is: 2048}   # three repeats, and then the tail
    tensors:
      a: {at: ub, dtype: f16, shape: [512], fill: 0}
      work: {at: ub, dtype: f16, shape: [16]}
      c: {at: ub, dtype: f16, shape: [1]}
    program: |
      set_value.f16 a[0], 2048
      set_value.f16 a[256], 1
      set_value.f16 a[384], 1
      reduce_sum.f16 c, a, work, $lanes
    expect: *c-is

  - name: saturating-sum
    config: $chip
    set: {float_saturation: true}
    matrix: {chip: *chips, lanes: [count=256, "mask=128, repeat=2"]}
    tensors:
      a: {at: ub, dtype: f16, shape: [256], fill: 1}
      work: {at: ub, dtype: f16, shape: [16]}
      c: {at: ub, dtype: f16, shape: [1]}
    program: |
      set_value.f16 a[9], -inf
      reduce_sum.f16 c, a, work, $lanes
    expect: {tensors: {c: {values: [-65248]}}}

  - name: work-buffer-may-be-the-source
    config: $chip
    matrix:
      chip: *chips
      lanes: [count=256, "mask=64, repeat=4"]
      row: [{op: reduce_sum, is: 32896}, {op: reduce_max, is: 256}, {op: reduce_min, is: 1}]
    tensors:
      a: {at: ub, dtype: f32, shape: [256], ramp: {start: 1, step: 1}}
      c: {at: ub, dtype: f32, offset: 1024, shape: [1]}
    program: |
      $op.f32 c, a, a, $lanes
    expect: *c-is

  - name: extreme-in-every-form
    config: $chip
    matrix:
      chip: *chips
      type: *types
      extreme: [{op: reduce_max, peak: 9, decoy: 99}, {op: reduce_min, peak: -9, decoy: -99}]
      index: [{indexed: true, at: 33}, {indexed: false, at: 0}]   # without an index, its slot keeps its 0
      form: *forms
    tensors:
      <<: *slots
      a: {at: ub, dtype: $t, offset: 10240, shape: [256], uniform: [-8, 8], seed: 1}
    program: |
      set_value.$t a[33], $peak
      set_value.$t a[200], $decoy
      $before
      $op.$t c, a, work, index=$indexed, $lanes
    expect: *peak-is-found

  # The peak stands at `at` and again at `tie`, and the first wins.
  - name: index-over-several-rounds
    config: $chip
    matrix:
      chip: *chips
      type: *types
      extreme: [{op: reduce_max, peak: 9}, {op: reduce_min, peak: -9}]
      row:
        - {a: a, lanes: count=1, at: 0, tie: 1}
        - {a: a, lanes: count=64, at: 62, tie: 63}
        - {a: a, lanes: count=129, at: 128, tie: 129}
        - {a: a, lanes: count=2049, at: 2048, tie: 2049}
        - {a: a, lanes: count=9000, at: 4500, tie: 8999}
        - {a: a, lanes: count=20000, at: 19998, tie: 19999}
        - {a: "a{rep=8}", lanes: "mask=64, repeat=1", at: 5, tie: 6}
        - {a: "a{rep=16}", lanes: "mask=40, repeat=70", at: 8743, tie: 8960}   # the gaps count
        - {a: "a{rep=1}", lanes: "mask=8, repeat=1100", at: 8707, tie: 8720}
    tensors: *slots
    program: |
      set_value.$t a[$at], $peak
      set_value.$t a[$tie], $peak
      $op.$t c, $a, work, index=true, $lanes
    expect: *peak-is-found

  - name: value-over-several-rounds
    config: $chip
    matrix:
      chip: *chips
      type: *types
      extreme: [{op: reduce_max, peak: 9}, {op: reduce_min, peak: -9}]
      lanes: [count=20000, "mask=64, repeat=150"]
    tensors: *slots
    program: |
      set_value.$t a[9000], $peak
      $op.$t c, a, work, $lanes
    expect: {tensors: {c: {values: [$peak, 0]}}}

  # Saturating, the repeat with the NaN gives 0, its 100 is lost, and the other repeat wins.
  - name: each-round-saturates
    tags: [assumed]
    matrix:
      type: [{t: f16, u: u16, w: 2}]
      mode: [{saturate: on, peak: 9, at: 200}, {saturate: off, peak: nan, at: 3}]
    tensors: *slots
    program: |
      set_saturation float, $saturate
      set_value.f16 a[3], nan
      set_value.f16 a[5], 100
      set_value.f16 a[200], 9
      reduce_max.f16 c, a, work, index=true, count=256
    expect: *peak-is-found

  - name: index-ramp
    config: $chip
    matrix: {chip: *chips, t: [f16, f32, s16, s32], n: [1, 8, 9, 17, 64, 65, 128, 150, 1000]}
    tensors:
      c: {at: ub, dtype: $t, shape: [$n], fill: 0}
    program: |
      create_vec_index.$t c, -10, count=$n
    expect: &counts-up {tensors: {c: {ramp: {start: -10, step: 1}}}}

  - name: index-ramp-of-whole-repeats
    config: $chip
    matrix:
      chip: *chips
      form:
        - {t: f16, before: "", lanes: "mask=128, repeat=2"}
        - {t: f32, before: "", lanes: "mask=64, repeat=4"}
        - {t: s16, before: "", lanes: "bits=0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF, repeat=2"}
        - {t: s32, before: "", lanes: "bits=0xFFFFFFFFFFFFFFFF, repeat=4"}
        - {t: s32, before: "", lanes: "repeat=4"}
        - {t: s32, before: set_mask_count, lanes: "bits=256"}
    tensors:
      c: {at: ub, dtype: $t, shape: [256], fill: 0}
    program: |
      $before
      create_vec_index.$t c, -10, $lanes
    expect: *counts-up

  - name: index-ramp-with-strides
    config: $chip
    matrix: {chip: *chips}
    tensors:
      c: {at: ub, dtype: s32, shape: [4, 8], fill: -1}
    program: |
      create_vec_index.s32 c{blk=2, rep=1}, 100, mask=11, repeat=2
    expect:
      tensors:
        c:
          values: [100, 101, 102, 103, 104, 105, 106, 107,
                   164, 165, 166, 167, 168, 169, 170, 171,
                   108, 109, 110, -1, -1, -1, -1, -1,
                   172, 173, 174, -1, -1, -1, -1, -1]

  - name: index-ramp-under-a-bit-mask
    config: $chip
    matrix: {chip: *chips}
    tensors:
      c: {at: ub, dtype: s32, offset: 0, shape: [128], fill: -1}
      second_repeat: {at: ub, dtype: s32, offset: 256, shape: [8]}
    program: |
      create_vec_index.s32 c, 100, bits=0xA6, repeat=2
    expect: {tensors: {second_repeat: {values: [-1, 165, 166, -1, -1, 169, -1, 171]}}}

  # From 32768 an f16 moves in steps of 32. Adding 16 for the next block never gets there; 128 for a repeat does.
  - name: index-ramp-accumulates-rounding
    tags: [assumed]
    config: $chip
    matrix: {chip: *chips}
    tensors:
      c: {at: ub, dtype: f16, offset: 0, shape: [256]}
      first: {at: ub, dtype: f16, offset: 0, shape: [128]}
      second: {at: ub, dtype: f16, offset: 256, shape: [128]}
    program: |
      create_vec_index.f16 c, 32768, count=256
    expect: {tensors: {first: {fill: 32768}, second: {fill: 32896}}}
