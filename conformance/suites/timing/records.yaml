vusim: 1
name: record-timing
description: Sorts, merges and transposes. Each run takes 2 cycles to issue and 22 beyond its beats.
tags: [timing, assumed]

cases:
  - name: beats
    matrix:
      row:
        - {call: "vbitsort.f16 c, a, index, repeat=4", cycles: 88}                                       # 4 * 16
        - {call: "vmrgsort4.f16 c, a, starts=[0, 32, 0, 0], lengths=[32, 32, 0, 0], valid=3", cycles: 88} # a record a cycle
        - {call: "vtranspose.f16 c, a", cycles: 26}
        - {call: "scatter_vnchwconv.f16 c, a, dst_blocks=$dense, src_blocks=$dense", cycles: 26}
        - {call: "scatter_vnchwconv.f16 c, a, dst_blocks=$dense, src_blocks=$one_group", cycles: 40}      # 16 reads in turn
      dense: ["[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]"]
      one_group: ["[0, 16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240]"]
    tensors:
      a: {at: ub, dtype: f16, shape: [4096], fill: 1}
      index: {at: ub, dtype: u32, shape: [128], fill: 1}
      c: {at: ub, offset: 64KiB, dtype: f16, shape: [512]}
    program: $call
    expect: {cycles: [$cycles, $cycles]}
