vusim: 1
name: padding-kernel
description: vector_padding, held to its definition. Only edge mode on the left is documented.
tags: [kernel, padding]
config: ascend310p
set: {checks.auto-sync: error}   # the kernels leave nothing to the compiler

definitions:
  counting: &counting
    x: {dtype: $t, shape: [$n], ramp: {start: 1, step: 1}}

cases:
  - name: edge-on-the-left-by-default
    kernel: vector_padding
    tensors:
      x: {dtype: f32, shape: [2, 5], ramp: {start: 1, step: 1}}
    expect:
      tensors:
        y: {dtype: f32, shape: [2, 5], values: [1, 1, 1, 1, 1, 1, 1, 1, 9, 9]}

  - name: a-block-and-a-ragged-one
    tags: [assumed]
    matrix:
      - {mode: edge, side: right, y: [8, 8, 8, 8, 8, 8, 8, 8, 0, 0, 0, 0, 0, 0]}
      - {mode: symmetric, side: left, y: [8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 14, 13, 12, 11]}
      - {mode: 1, side: true, y: [8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 14, 13, 12, 11]}
      - {mode: reflect, side: 0, y: [0, 8, 7, 6, 5, 4, 3, 2, 0, 0, 0, 14, 13, 12]}
      - {mode: 2, side: 1, y: [7, 6, 5, 4, 3, 2, 1, 0, 0, 14, 13, 12, 11, 10]}
    kernel: vector_padding
    attrs: {mode: $mode, side: $side}
    tensors:
      x: {dtype: s32, shape: [14], ramp: {start: 1, step: 1}}
    expect:
      tensors:
        y: {values: $y}

  - name: types
    tags: [assumed]
    matrix: {t: [f16, s16, u16, f32, s32, u32], n: [1003], mode: [0, 1, 2], side: [left, right]}
    kernel: vector_padding
    attrs: {mode: $mode, side: $side}
    cores: 3
    tiling: {tile_bytes: 256}
    tensors: *counting

  - name: lengths
    tags: [assumed]
    matrix: {t: [u16, u32], n: [0, 1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 127, 128, 129], cores: [1, 8], auto: [true, false]}
    set: {auto_sync: $auto}
    kernel: vector_padding
    attrs: {mode: reflect, side: right}
    cores: $cores
    tiling: {tile_bytes: 256}
    tensors: *counting

  - name: tilings
    matrix: {t: [s32], n: [5005], tile: [1, 96, 8192], buffers: [1, 2, 3, 8], auto: [true, false]}
    set: {auto_sync: $auto}
    kernel: vector_padding
    cores: 2
    tiling: {tile_bytes: $tile, buffers: $buffers}
    tensors: *counting

  - name: tile-that-fills-the-ub
    matrix: {t: [u32], n: [40001]}
    kernel: vector_padding
    tiling: {tile_bytes: 124KiB, buffers: 1}
    tensors: *counting

  - name: infinities-do-not-saturate
    kernel: vector_padding
    tensors:
      x: {dtype: f16, values: [.inf, 0, 0]}
    expect:
      tensors:
        y: {fill: .inf}

  - name: refused
    matrix:
      n: [64]
      row:
        - {chip: ascend910b, t: f16, mode: 0, side: left, why: needs ascend310p}
        - {chip: ascend310p, t: u8, mode: 0, side: left, why: x has dtype u8}
        - {chip: ascend310p, t: f16, mode: 3, side: left, why: unknown mode}
        - {chip: ascend310p, t: f16, mode: 0, side: top, why: unknown side}
    config: $chip
    kernel: vector_padding
    attrs: {mode: $mode, side: $side}
    tensors: *counting
    expect: {rejected: $why}
