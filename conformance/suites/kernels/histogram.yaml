vusim: 1
name: histogram-kernel
description: histogram_v2, held to its definition.
tags: [kernel, histogram]
set: {checks.auto-sync: error}   # the kernels leave nothing to the compiler

definitions:
  chips: &chips [ascend910b, ascend310p]
  types: &types [f16, f32, s8, u8, s16, s32, s64]
  # Some samples lie outside the bounds, on either side.
  samples: &samples
    x: {dtype: $t, shape: [$n], uniform: [0, 120], seed: 1}
    min: {dtype: $t, values: [10]}
    max: {dtype: $t, values: [100]}
  listed: &listed
    x: {dtype: $t, values: $x}
    min: {dtype: $t, values: [$min]}
    max: {dtype: $t, values: [$max]}

cases:
  - name: both-bounds-are-inside
    matrix: {chip: *chips, t: *types}
    config: $chip
    kernel: histogram_v2
    attrs: {bins: 4}
    tensors:
      x: {dtype: $t, values: [1, 2, 3, 4, 7, 9, 10, 11]}
      min: {dtype: $t, values: [2]}
      max: {dtype: $t, values: [10]}
    expect:
      tensors:
        y: {dtype: s32, shape: [4], values: [2, 1, 1, 2]}

  - name: types
    matrix: {chip: *chips, t: *types, n: [3001], cores: [1, 5]}
    config: $chip
    kernel: histogram_v2
    cores: $cores
    tensors: *samples

  - name: lengths
    matrix: {chip: *chips, t: [u8, f32], n: [0, 1, 7, 8, 9, 31, 32, 33, 63, 64, 65, 257], auto: [true, false]}
    set: {auto_sync: $auto}
    config: $chip
    kernel: histogram_v2
    attrs: {bins: 7}
    cores: 3
    tiling: {tile_bytes: 64}
    tensors: *samples

  - name: bins
    description: Around a block and a cache line of counts, and more than the UB holds.
    matrix: {chip: *chips, t: [f32], n: [2000], bins: [1, 8, 9, 15, 16, 17, 25, 5121, 70001], y: [s32, f32]}
    config: $chip
    kernel: histogram_v2
    attrs: {bins: $bins, y_dtype: $y}
    cores: 3
    tensors: *samples

  - name: tilings
    matrix: {chip: *chips, t: [s16], n: [5003], tile: [1, 1000], buffers: [1, 2, 3, 8], auto: [true, false]}
    config: $chip
    set: {auto_sync: $auto}
    kernel: histogram_v2
    attrs: {bins: 301}
    cores: 4
    tiling: {tile_bytes: $tile, buffers: $buffers}
    tensors: *samples

  - name: small-ub
    matrix: {chip: *chips, t: [s32], n: [3000], bins: [1024, 1025]}
    config: $chip
    set: {ub.size_bytes: 16KiB}
    kernel: histogram_v2
    attrs: {bins: $bins}
    cores: 2
    tensors: *samples

  - name: own-range
    tags: [assumed]
    matrix:
      machine: [{chip: ascend910b, cores: 48}, {chip: ascend310p, cores: 8}]
      t: *types
    config: $chip
    kernel: histogram_v2
    attrs: {bins: 37}
    cores: $cores
    tensors:
      x: {dtype: $t, shape: [4001], ramp: {start: 3, step: 0.03}}
      min: {dtype: $t, values: [50]}
      max: {dtype: $t, values: [50]}

  - name: equal-bounds
    tags: [assumed]
    matrix:
      chip: *chips
      row:
        - {t: s16, min: 0, max: 0, x: [10, 11, 14, 20], y: [2, 0, 1, 0, 1]}
        - {t: f32, min: .inf, max: .inf, x: [.nan, -.inf, 1, 6, .inf], y: [1, 0, 0, 0, 1]}
        - {t: f16, min: -0.0, max: 0, x: [.nan, .inf], y: [0, 0, 0, 0, 0]}
        - {t: f32, min: 0, max: 0, x: [], y: [0, 0, 0, 0, 0]}
        - {t: f16, min: 0, max: 0, x: [7, 7], y: [0, 0, 2, 0, 0]}
        - {t: s64, min: 0, max: 0, x: [9223372036854775807], y: [0, 0, 1, 0, 0]}
        # Adding 1 changes neither of these in f32, and the second not in double either.
        - {t: f32, min: 0, max: 0, x: [1e10], y: [0, 0, 1, 0, 0]}
        - {t: f32, min: 0, max: 0, x: [1e30], y: [0, 0, 1, 0, 0]}
        # Here only the lower bound moves.
        - {t: f32, min: 0, max: 0, x: [16777216], y: [0, 0, 0, 0, 1]}
    config: $chip
    kernel: histogram_v2
    attrs: {bins: 5}
    tensors: *listed
    expect:
      tensors:
        y: {values: $y}

  - name: widest-bounds
    tags: [assumed]
    matrix:
      chip: *chips
      row:
        - {t: s8, min: -128, max: 127}
        - {t: s32, min: -2147483648, max: 2147483647}
        - {t: s64, min: -9223372036854775808, max: 9223372036854775807}
        - {t: f16, min: -65504, max: 65504}
        - {t: f32, min: -3e38, max: 3e38}
        - {t: f32, min: 0, max: 1e37}
    config: $chip
    kernel: histogram_v2
    cores: 2
    tensors:
      x: {dtype: $t, shape: [1000], uniform: [$min, $max], seed: 3}
      min: {dtype: $t, values: [$min]}
      max: {dtype: $t, values: [$max]}

  - name: special-values
    matrix: {chip: *chips, t: [f16, f32], min: [0], max: [4], x: [[.nan, .inf, -.inf, -0.0, 4]]}
    config: $chip
    kernel: histogram_v2
    attrs: {bins: 2}
    tensors: *listed
    expect:
      tensors:
        y: {values: [1, 1]}

  - name: index-rounds-in-f32
    description: In f32 0.7 lies just below 7/10, and ten times it rounds up to 7.
    matrix: {chip: *chips, t: [f32], min: [0], max: [1], x: [[0.7]]}
    config: $chip
    kernel: histogram_v2
    attrs: {bins: 10}
    tensors: *listed
    expect:
      tensors:
        y: {values: [0, 0, 0, 0, 0, 0, 0, 1, 0, 0]}

  - name: output-type
    matrix:
      - {y_dtype: 0, y: f32, warnings: []}
      - {y_dtype: DT_FLOAT, y: f32, warnings: []}
      - {y_dtype: 3, y: s32, warnings: []}
      - {y_dtype: 9, y: s32, warnings: [attr-fallback]}
      - {y_dtype: f16, y: s32, warnings: [attr-fallback]}
    kernel: histogram_v2
    attrs: {bins: 2, y_dtype: $y_dtype}
    tensors:
      x: {dtype: u8, values: [0, 1, 7]}
      min: {dtype: u8, values: [0]}
      max: {dtype: u8, values: [8]}
    expect:
      warnings: $warnings
      tensors:
        y: {dtype: $y, values: [2, 1]}

  - name: refused-bounds
    matrix:
      chip: *chips
      x: [[1]]
      row:
        - {t: s8, min: 1, max: -1, why: above max}
        - {t: f32, min: .nan, max: 1, why: NaN}
        - {t: f16, min: 0, max: .inf, why: infinite}
    config: $chip
    kernel: histogram_v2
    tensors: *listed
    expect: {rejected: $why}

  - name: refused-bound-tensors
    matrix:
      - {max: {dtype: f16, values: [1]}, why: must match}
      - {max: {dtype: f32, values: [1, 2]}, why: one element}
      - {max: {dtype: f32, shape: [1]}, why: no contents}
    kernel: histogram_v2
    tensors:
      x: {dtype: f32, values: [1]}
      min: {dtype: f32, values: [0]}
      max: $max
    expect: {rejected: $why}

  - name: refused-attrs
    matrix:
      t: [f32]
      n: [4]
      row:
        - {attrs: {bins: 0}, why: bins is}
        - {attrs: {bins: 16777217}, why: bins is}
        - {attrs: {y_dtype: counts}, why: y_dtype is}
    kernel: histogram_v2
    attrs: $attrs
    tensors: *samples
    expect: {rejected: $why}
