# vbi. The first case works on the numbers 1 to 512 in order, with the weights 2, 3, 4 and so on.
vusim: 1
config: ascend310p

definitions:
  specials: &specials [-65504, 65504, 0, -0.0, 6e-8, inf, -inf, nan, 1, 1, 1, 1, 1, 1, 1, 1]

cases:
  - name: weighted-sums
    matrix:
      - {by_block: false, at: 4096, first: 389, step: 5}     # 1 * 2 + 129 * 3
      - {by_block: false, at: 4352, first: 2953, step: 9}    # 257 * 4 + 385 * 5, where f16 has even numbers only
      - {by_block: true, at: 4096, first: 1292, step: 12}    # 1 * 2 + 129 * 10
      - {by_block: true, at: 4128, first: 1646, step: 14}    # 17 * 3 + 145 * 11
    tensors:
      a: {at: ub, dtype: f16, shape: [512], ramp: {start: 1, step: 1}}
      offsets: {at: ub, dtype: u32, shape: [32], ramp: {start: 0, step: 32}}
      b: {at: ub, dtype: f16, shape: [32], ramp: {start: 2, step: 1}}
      c: {at: ub, dtype: f16, offset: 4096, shape: [256]}
      seen: {at: ub, dtype: f16, offset: $at, shape: [8]}
    program: vbi.f16 c, a, offsets, b, terms=2, by_block=$by_block, mask=128, repeat=2
    expect: {tensors: {seen: {ramp: {start: $first, step: $step}}}}

  - name: each-sum-is-rounded-in-turn
    tags: [assumed]
    tensors:
      a: {at: ub, dtype: f16, shape: [16], fill: 1}
      offsets: {at: ub, dtype: u32, shape: [24], fill: 0}
      b: {at: ub, dtype: f16, values: [2048, 1, 1]}
      c: {at: ub, dtype: f16, shape: [1]}
    program: vbi.f16 c, a, offsets, b, terms=3, mask=1
    expect: {tensors: {c: {values: [2048]}}}

  - name: special-values-and-most-repeats
    tensors:
      a: {at: ub, dtype: f16, values: *specials}
      offsets: {at: ub, dtype: u32, shape: [2040], fill: 0}
      weights: {at: ub, dtype: f16, shape: [255], uniform: [-4, 4], seed: 1}
      c: {at: ub, dtype: f16, shape: [255, 16]}
    program: |
      vbi.f16 c, a, offsets, a, terms=2, by_block=true
      vbi.f16 c{rep=1}, a, offsets, weights, terms=1, mask=16, repeat=255
