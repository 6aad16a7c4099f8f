# The rules of sorts, transposes, proposals, vbi and dequantising: each call just within a limit, and just beyond it.
vusim: 1

definitions:
  sides: &sides [{n: $legal, errors: []}, {n: $illegal, errors: [$rule]}]
  in-order: &in-order ["[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]"]
  limit: &limit
    config: $chip
    tensors:
      a: {at: ub, dtype: f16, shape: [20480], fill: 1}
      c: {at: ub, dtype: f16, shape: [20480], fill: 1}
      words: {at: ub, dtype: u32, shape: [64], fill: 0}
      steps: {at: ub, dtype: u32, shape: [16], ramp: {start: 0, step: 32}}
      ints: {at: ub, dtype: s32, shape: [64], fill: 1}
      shorts: {at: ub, dtype: s16, offset: 96KiB, shape: [256], fill: 1}
      bytes: {at: ub, dtype: u8, offset: 96KiB, shape: [1024]}
    program: |
      set_deqscale.u64 0
      $call
    expect: {errors: $errors}

cases:
  - name: support
    <<: *limit
    matrix:
      side: *sides
      rule: [op-unsupported]
      row:
        - {chip: $n, call: "vbitsort.f16 c, a, words", legal: ascend910b, illegal: ascend310p}
        - {chip: $n, call: "vbitsort.f16 c, a", legal: ascend310p, illegal: ascend910b}
        - {chip: $n, call: "vconcat.f16 c, a, field=0", legal: ascend310p, illegal: ascend910b}
        - {chip: $n, call: "vbi.f16 c, a, words, a, terms=1", legal: ascend310p, illegal: ascend910b}

  - name: ranges
    <<: *limit
    matrix:
      side: *sides
      rule: [param-range]
      blocks: *in-order
      row:
        - {chip: ascend310p, call: "vextract.f16 c, a, field=$n", legal: 5, illegal: 6}
        - {chip: ascend310p, call: "vbi.f16 c, a, words, a, terms=$n", legal: 1, illegal: 0}
        - {chip: ascend310p, call: "vbi.f16 c{blk=$n}, a, words, a, terms=1", legal: 1, illegal: 0}
        - {chip: ascend910b, call: "vconv_deqs162b8.s16.u8 bytes[512]{blk=0}, shorts, mask=$n", legal: 16, illegal: 17}
        - {chip: ascend910b, call: "vbitsort.f16 c, a, words, repeat=$n", legal: 1, illegal: 256}
        - {chip: ascend910b, call: "scatter_vnchwconv.f16 c{rep=$n}, a, dst_blocks=$blocks, src_blocks=$blocks", legal: 1, illegal: 65536}
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a, starts=[0, 1, 2, 3], lengths=[1, 1, 1, 1], valid=$n", legal: 3, illegal: 1}
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a, starts=[0, 0, 0, 0], lengths=[1, $n, 9999, 0], valid=3", legal: 4095, illegal: 4096}
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a, starts=[0, 2, 4, 6], lengths=[2, 2, 2, $n], valid=15, repeat=2", legal: 2, illegal: 1}
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a, starts=[0, 2, 4, $n], lengths=[2, 2, 2, 2], valid=15, repeat=2", legal: 6, illegal: 7}
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a, starts=[0, 2, 4, 6], lengths=[2, 2, 2, 2], valid=$n, repeat=2", legal: 15, illegal: 7}
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a, starts=[0, 2, 4, 6], lengths=[2, 2, 2, 2], valid=15, suspend=true, repeat=$n", legal: 1, illegal: 2}

  - name: alignment
    <<: *limit
    matrix:
      side: *sides
      rule: [operand-align]
      lists: ["starts=[0, 1, 0, 0], lengths=[1, 1, 0, 0], valid=3"]
      row:
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a[$n], $lists", legal: 4, illegal: 2}
        - {chip: ascend910b, call: "vmrgsort4.f16 c[$n], a, $lists", legal: 16, illegal: 8}
        - {chip: ascend310p, call: "vmrgsort4.f16 c, a[$n], $lists", legal: 8, illegal: 4}
        - {chip: ascend310p, call: "vmrgsort4.f16 c[$n], a, $lists", legal: 8, illegal: 4}
        - {chip: ascend910b, call: "vtranspose.f16 c, a[$n]", legal: 16, illegal: 8}

  # `a` and `c` have 20480 elements.
  - name: extents
    <<: *limit
    matrix:
      side: *sides
      rule: [operand-bounds]
      blocks: *in-order
      row:
        - {chip: ascend910b, call: "vtranspose.f16 c[$n], a", legal: 20224, illegal: 20240}
        - {chip: ascend910b, call: "scatter_vnchwconv.f16 c{rep=$n}, a, dst_blocks=$blocks, src_blocks=$blocks", legal: 1264, illegal: 1265}
        - {chip: ascend910b, call: "scatter_vnchwconv.f16 c, a{rep=$n}, dst_blocks=$blocks, src_blocks=$blocks, repeat=3", legal: 632, illegal: 633}
        - {chip: ascend910b, call: "vbitsort.f16 c[$n], a, words, repeat=2", legal: 20224, illegal: 20240}
        - {chip: ascend910b, call: "vbitsort.f16 c, a[$n], words, repeat=2", legal: 20416, illegal: 20432}
        - {chip: ascend910b, call: "vbitsort.f16 c, a, words, repeat=$n", legal: 2, illegal: 3}
        - {chip: ascend910b, call: "vmrgsort4.f16 c, a, starts=[0, $n, 9999, 0], lengths=[1, 2, 1, 0], valid=3", legal: 5118, illegal: 5119}
        - {chip: ascend910b, call: "vmrgsort4.f16 c[20464], a, starts=[0, 9, 0, 0], lengths=[$n, 9, 0, 0], valid=3, suspend=true", legal: 4, illegal: 5}
        - {chip: ascend310p, call: "vconcat.f16 c[$n], a, field=5", legal: 20352, illegal: 20368}
        - {chip: ascend310p, call: "vbi.f16 c, a, words, a[20464], terms=$n, by_block=true", legal: 2, illegal: 3}
        - {chip: ascend910b, call: "vconv_deqs162b8.s16.u8 bytes[992], shorts, dst_high=true, count=$n", legal: 16, illegal: 17}
        - {chip: ascend910b, call: "set_deqscale.u64 $n\nvconv_deqs162b8.s16.u8 bytes[512], shorts, by_table=true", legal: 6140, illegal: 6141}

  - name: offsets
    <<: *limit
    matrix:
      side: *sides
      row: [{chip: ascend310p, rule: gather-index, call: "vbi.f16 c, a[$n], steps, a, terms=2, mask=1", legal: 20224, illegal: 20240}]

  - name: overlap
    <<: *limit
    matrix:
      side: *sides
      rule: [operand-overlap]
      blocks: *in-order
      row:
        - {chip: ascend910b, call: "vtranspose.f16 a[$n], a", legal: 0, illegal: 16}
        - {chip: ascend910b, call: "scatter_vnchwconv.f16 a{rep=$n}, a{rep=$n}, dst_blocks=$blocks, src_blocks=$blocks, repeat=2", legal: 16, illegal: 15}
        - {chip: ascend910b, call: "vbitsort.f16 a, a, words, repeat=$n", legal: 1, illegal: 2}
        - {chip: ascend310p, call: "vbitsort.f16 a[$n], a", legal: 0, illegal: 16}
        - {chip: ascend910b, call: "vmrgsort4.f16 a[16], a, starts=[0, $n, 0, 0], lengths=[2, 2, 0, 0], valid=3", legal: 8, illegal: 7}
        - {chip: ascend310p, call: "vbi.f16 a[$n], a, words, c, terms=1", legal: 16, illegal: 0}
        - {chip: ascend910b, call: "vconv_deqs162b8.s16.u8 bytes[$n], shorts, count=256", legal: 0, illegal: 32}

  - name: scratch
    config: $chip
    matrix: [{chip: ascend910b, at: 184KiB, errors: [scratch-clobber]}, {chip: ascend310p, at: 248KiB, errors: []}]
    tensors:
      a: {at: ub, dtype: s32, shape: [64], fill: 1}
      c: {at: ub, dtype: f16, shape: [64]}
      live: {at: ub, dtype: u8, offset: $at, values: [1]}
    program: vadddeqrelu.s32.f16 c, a, a
    expect: {errors: $errors}

  # The two calls write the two halves of the same blocks.
  - name: races-go-by-the-byte
    set: {auto_sync: false}
    matrix: [{second: true, errors: []}, {second: false, errors: [pipe-race]}]
    tensors:
      a: {at: ub, dtype: s16, shape: [128], fill: 1}
      c: {at: ub, dtype: u8, shape: [256]}
    program: |
      set_deqscale.u64 0
      vconv_deqs162b8.s16.u8 c, a
      vconv_deqs162b8.s16.u8 c, a, dst_high=$second
    expect: {errors: $errors}
