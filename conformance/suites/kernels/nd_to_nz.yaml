vusim: 1
name: nd-to-nz-kernel
description: nd_to_nz, held to its definition bit for bit.
tags: [kernel, nd-to-nz]
set: {checks.auto-sync: error}   # the kernels leave nothing to the compiler

cases:
  - name: shapes
    matrix:
      chip: [ascend910b, ascend310p]
      t: [f16, s32]
      form:
        - {shape: [0, 5], tile: 512, pad: 0}
        - {shape: [1, 1], tile: 512, pad: 0}
        - {shape: [32, 256], tile: 4KiB, pad: 0}
        - {shape: [2, 19, 275], tile: 16KiB, pad: 1}
        - {shape: [300, 21], tile: auto, pad: 3}   # more rows in a tile than an instruction has repeats
    config: $chip
    kernel: nd_to_nz
    attrs: {pad_blocks: $pad}
    cores: 2
    tiling: {tile_bytes: $tile}
    tensors:
      x: {dtype: $t, shape: $shape, uniform: [-30000, 30000], seed: 1}

  - name: strips-too-far-apart-for-one-copy
    kernel: nd_to_nz
    tensors:
      x: {dtype: u32, shape: [65600, 9], ramp: {start: 0, step: 1}}

  - name: special-values-move-unchanged
    matrix: {chip: [ascend910b, ascend310p], t: [f16, bf16, f32], v: [.nan, -.inf, -0.0]}
    config: $chip
    kernel: nd_to_nz
    tensors:
      x: {dtype: $t, shape: [16, 16], fill: $v}
    expect:
      tensors:
        y: {fill: $v}

  - name: refused
    matrix:
      - {t: u8, shape: [4, 4], pad: 0, why: x has dtype u8}
      - {t: f16, shape: [4], pad: 0, why: x has rank 1}
      - {t: f16, shape: [4, 4], pad: 256, why: "pad_blocks is '256'"}
    kernel: nd_to_nz
    attrs: {pad_blocks: $pad}
    tensors:
      x: {dtype: $t, shape: $shape, fill: 1}
    expect: {rejected: $why}
