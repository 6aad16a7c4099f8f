vusim: 1
name: add-kernel
description: add, held to its definition bit for bit.
tags: [kernel, add]
set: {checks.auto-sync: error}   # the kernels leave nothing to the compiler

definitions:
  random: &random
    x: {dtype: $t, shape: [$n], uniform: [-30000, 30000], seed: 1}
    y: {dtype: $t, shape: [$n], uniform: [-30000, 30000], seed: 2}

cases:
  - name: types-and-lengths
    matrix: {chip: [ascend910b, ascend310p], t: [f16, f32, s16, s32], n: [0, 1, 33, 1003]}
    config: $chip
    kernel: add
    cores: 3
    tiling: {tile_bytes: 256}
    tensors: *random

  - name: largest-tile
    matrix: {t: [f32], n: [20001], buffers: [1, 2, 8]}
    kernel: add
    tiling: {tile_bytes: auto, buffers: $buffers}
    tensors: *random

  - name: integers-wrap
    kernel: add
    tensors:
      x: {dtype: s16, shape: [1, 3], values: [32767, -32768, 5]}
      y: {dtype: s16, shape: [1, 3], values: [1, -1, -7]}
    expect:
      tensors:
        out: {dtype: s16, shape: [1, 3], values: [-32768, 32767, -2]}

  - name: special-values
    matrix:
      - {chip: ascend910b, saturate: false, out: [.inf, -.inf, .nan, -0.0, 2048]}
      - {chip: ascend910b, saturate: true, out: [65504, -65504, 0, -0.0, 2048]}
      - {chip: ascend310p, saturate: true, out: [65504, -65504, 0, -0.0, 2048]}
    config: $chip
    set: {float_saturation: $saturate}
    kernel: add
    tensors:
      x: {dtype: f16, values: [65504, -.inf, .inf, -0.0, 2048]}
      y: {dtype: f16, values: [65504, 1, -.inf, -0.0, 1]}
    expect:
      tensors:
        out: {values: $out}

  - name: refused
    matrix:
      - {t: u8, u: u8, n: 4, tile: 64, why: x has dtype u8}
      - {t: f16, u: f32, n: 4, tile: 64, why: "y is f32 [4]; like x, it must be f16 [4]"}
      - {t: f16, u: f16, n: 1, tile: 64, why: "y is f16 [1]"}
      - {t: f16, u: f16, n: 4, tile: 32KiB, why: the largest tile that fits is 31360 bytes}
    kernel: add
    tiling: {tile_bytes: $tile}
    tensors:
      x: {dtype: $t, shape: [4], fill: 1}
      y: {dtype: $u, shape: [$n], fill: 1}
    expect: {rejected: $why}
