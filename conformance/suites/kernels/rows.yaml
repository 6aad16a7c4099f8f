vusim: 1
name: row-kernels
description: softmax and layer_norm, held to their definitions within the documented tolerance.
tags: [kernel, rows]
set: {checks.auto-sync: error}   # the kernels leave nothing to the compiler

definitions:
  shapes: &shapes
    chip: [ascend910b, ascend310p]
    t: [f16, f32]
    shape:
      - {rows: 0, n: 8, tile: 64}
      - {rows: 3, n: 0, tile: 64}
      - {rows: 70, n: 1, tile: 1KiB}
      - {rows: 600, n: 5, tile: 16KiB}   # more rows in a tile than an instruction has repeats
      - {rows: 9, n: 64, tile: 1KiB}
      - {rows: 37, n: 203, tile: auto}
      - {rows: 2, n: 2100, tile: auto}   # too far apart for a repeat stride
      - {rows: 3, n: 333, tile: 256}     # longer than a tile
  neutral: &neutral
    gamma: {dtype: $t, shape: [$n], fill: 1}
    beta: {dtype: $t, shape: [$n], fill: 0}

cases:
  - name: softmax
    matrix: *shapes
    config: $chip
    kernel: softmax
    cores: 2
    tiling: {tile_bytes: $tile}
    tensors:
      x: {dtype: $t, shape: [$rows, $n], uniform: [-12, 12], seed: 1}

  - name: softmax-of-extremes
    matrix: {chip: [ascend910b, ascend310p], t: [f16, f32]}
    config: $chip
    kernel: softmax
    tensors:
      x:
        dtype: $t
        shape: [3, 1, 4]
        values: [60000, 60000, 60000, 60000, -60000, -.inf, -60000, -.inf, -60000, 60000, 0, 1]
    expect:
      tensors:
        y: {shape: [3, 1, 4], values: [0.25, 0.25, 0.25, 0.25, 0.5, 0, 0.5, 0, 0, 1, 0, 0]}

  - name: softmax-down-to-subnormals
    kernel: softmax
    tensors:
      x: {dtype: f32, shape: [116, 109], uniform: [-60, 60], seed: 698}

  - name: softmax-keeps-a-nan-to-its-row
    matrix: {t: [f16, f32]}
    kernel: softmax
    tensors:
      x: {dtype: $t, shape: [4, 2], values: [1, .nan, .inf, 1, 3, 3, -.inf, -.inf]}
    expect:
      tensors:
        y: {values: [.nan, .nan, .nan, .nan, 0.5, 0.5, .nan, .nan]}

  - name: softmax-with-a-masked-first-tile
    kernel: softmax
    tiling: {tile_bytes: 64, buffers: 1}
    tensors:
      x:
        dtype: f32
        values: [-.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf,
                 -.inf, -.inf, 7]
    expect:
      tensors:
        y: {values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]}

  - name: layer-norm
    matrix: *shapes
    config: $chip
    kernel: layer_norm
    cores: 2
    tiling: {tile_bytes: $tile}
    tensors:
      x: {dtype: $t, shape: [$rows, $n], uniform: [-300, 900], seed: 1}
      gamma: {dtype: $t, shape: [$n], uniform: [-2, 2], seed: 2}
      beta: {dtype: $t, shape: [$n], uniform: [-1, 1], seed: 3}

  - name: layer-norm-by-hand
    kernel: layer_norm
    attrs: {epsilon: 7}
    tensors:
      x: {dtype: f32, shape: [2, 2], values: [2, 8, 5, 5]}
      gamma: {dtype: f32, values: [4, 8]}
      beta: {dtype: f32, values: [10, 20]}
    expect:
      tensors:
        y: {values: [7, 26, 10, 20]}

  - name: layer-norm-far-from-zero
    matrix: {t: [f32], n: [3001], tile: [64, auto], range: [[1000000, 1000001], [123456.7, 123456.7]]}
    kernel: layer_norm
    tiling: {tile_bytes: $tile}
    tensors:
      <<: *neutral
      x: {dtype: $t, shape: [$n], uniform: $range, seed: 1}

  - name: layer-norm-keeps-a-nan-to-its-row
    matrix: {t: [f16, f32], n: [2]}
    kernel: layer_norm
    tensors:
      <<: *neutral
      x: {dtype: $t, shape: [3, 2], values: [1, .nan, 3, 3, .inf, 1]}
    expect:
      tensors:
        y: {values: [.nan, .nan, 0, 0, .nan, .nan]}

  - name: refused
    matrix:
      - {t: s32, x: [2, 4], n: 4, epsilon: 1, why: x has dtype s32}
      - {t: f32, x: [], n: 1, epsilon: 1, why: x has rank 0}
      - {t: f32, x: [2, 4], n: 2, epsilon: 1, why: "gamma is f32 [2]; like a row of x, it must be f32 [4]"}
      - {t: f32, x: [2, 4], n: 4, epsilon: 0, why: "epsilon is '0'"}
      - {t: f32, x: [2, 4], n: 4, epsilon: tiny, why: "epsilon is 'tiny'"}
    kernel: layer_norm
    attrs: {epsilon: $epsilon}
    tensors:
      <<: *neutral
      x: {dtype: $t, shape: $x, fill: 1}
    expect: {rejected: $why}
