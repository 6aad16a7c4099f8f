vusim: 1
name: logical-kernels
description: logical_and, logical_or, logical_xor and logical_not, each held to its truth table.
tags: [kernel, logical]
set: {checks.auto-sync: error}   # the kernels leave nothing to the compiler

definitions:
  chips: &chips [ascend910b, ascend310p]
  binary: &binary [and, or, xor]
  # Random floats would never be zero, so each range holds only zeros and the smallest values of its type.
  types: &types
    - {t: bool, near: [0, 1]}
    - {t: s8, near: [-1, 0]}
    - {t: u8, near: [0, 2]}
    - {t: f16, near: [-6e-8, 6e-8]}
    - {t: f32, near: [-1.4e-45, 1.4e-45]}
    - {t: s32, near: [-1, 1]}
  x: &x {dtype: bool, uniform: [0, 1], seed: 1}
  y: &y {dtype: bool, uniform: [0, 1], seed: 2}

cases:
  - name: truth-table
    matrix:
      chip: *chips
      row: [{op: and, out: [0, 0, 0, 1]}, {op: or, out: [0, 1, 1, 1]}, {op: xor, out: [0, 1, 1, 0]}]
    config: $chip
    kernel: logical_$op
    tensors:
      x: {dtype: bool, values: [0, 0, 1, 1]}
      y: {dtype: bool, values: [0, 1, 0, 1]}
    expect:
      tensors:
        out: {dtype: bool, shape: [4], values: $out}

  - name: only-zero-is-false
    tags: [assumed]
    matrix:
      chip: *chips
      row:
        - {t: bool, x: [0, 0, 1, 2, 128, 254, 255]}
        - {t: s8, x: [0, 0, 1, -1, 2, 127, -128]}
        - {t: u8, x: [0, 0, 1, 2, 127, 128, 255]}
        - {t: f16, x: [0, -0.0, 6e-8, .nan, .inf, -.inf, -65504]}
        - {t: f32, x: [0, -0.0, 1e-45, .nan, .inf, -.inf, -1e-20]}
        - {t: s32, x: [0, 0, 1, 256, 65536, 2147483647, -2147483648]}
    config: $chip
    kernel: logical_not
    tensors:
      x: {dtype: $t, values: $x}
    expect:
      tensors:
        out: {values: [1, 1, 0, 0, 0, 0, 0]}

  - name: types
    tags: [assumed]
    matrix: {chip: *chips, op: *binary, type: *types}
    config: $chip
    kernel: logical_$op
    cores: 2
    tiling: {tile_bytes: 512}
    tensors:
      x: {dtype: $t, shape: [1301], uniform: $near, seed: 1}
      y: {dtype: $t, shape: [1301], uniform: $near, seed: 2}

  - name: mixed-types
    tags: [assumed]
    description: The broadcast input wraps round inside a tile, so it loads as two windows.
    matrix: {chip: *chips, type: *types, other: [bool, s32]}
    config: $chip
    kernel: logical_xor
    tiling: {tile_bytes: 512}
    tensors:
      x: {dtype: $other, shape: [3, 701], uniform: [0, 1], seed: 1}
      y: {dtype: $t, shape: [701], uniform: $near, seed: 2}

  - name: lengths
    description: Around a block, a cache line, a repeat and a tile.
    matrix: {chip: *chips, n: [0, 1, 31, 32, 33, 63, 64, 65, 96, 127, 128, 129, 255, 256, 257, 1055], cores: [1, 3], auto: [true, false]}
    set: {auto_sync: $auto}
    config: $chip
    kernel: logical_and
    cores: $cores
    tiling: {tile_bytes: 256}
    tensors:
      x: {<<: *x, shape: [$n]}
      y: {<<: *y, shape: [$n]}

  - name: not-lengths
    matrix: {chip: *chips, t: [u8, s32], n: [0, 1, 8, 63, 64, 65, 129, 5000]}
    config: $chip
    kernel: logical_not
    cores: 8
    tensors:
      x: {<<: *x, dtype: $t, shape: [$n]}

  - name: tilings
    matrix: {chip: *chips, tile: [1, 1000, 4096], buffers: [1, 2, 3, 8], auto: [true, false]}
    config: $chip
    set: {auto_sync: $auto}
    kernel: logical_or
    cores: 2
    tiling: {tile_bytes: $tile, buffers: $buffers}
    tensors:
      x: {<<: *x, shape: [9, 1111]}
      y: {<<: *y, shape: [1111]}

  - name: tile-of-more-than-255-repeats
    matrix: {chip: *chips}
    config: $chip
    kernel: logical_not
    tiling: {tile_bytes: 36000, buffers: 1}
    tensors:
      x: {<<: *x, shape: [40001]}

  - name: small-ub
    matrix: {chip: *chips, ub: [16KiB, 40KiB]}
    config: $chip
    set: {ub.size_bytes: $ub}
    kernel: logical_xor
    tensors:
      x: {<<: *x, dtype: s32, shape: [4, 1500]}
      y: {<<: *y, dtype: s32, shape: [4, 1]}

  - name: every-core
    matrix: [{chip: ascend910b, cores: 48}, {chip: ascend310p, cores: 8}]
    config: $chip
    kernel: logical_and
    cores: $cores
    tensors:
      x: {<<: *x, shape: [100003]}
      y: {<<: *y, shape: [100003]}

  - name: column-by-row
    matrix: {chip: *chips}
    config: $chip
    kernel: logical_xor
    tensors:
      x: {dtype: s8, shape: [2, 1], values: [0, -5]}
      y: {dtype: f32, shape: [3], values: [0, 2.5, 0]}
    expect:
      tensors:
        out: {dtype: bool, shape: [2, 3], values: [0, 1, 0, 1, 0, 1]}

  - name: broadcast
    matrix:
      chip: *chips
      tile: [128, 4096]
      shapes:
        - {x: [], y: []}
        - {x: [], y: [777]}
        - {x: [3000, 3], y: [3]}
        - {x: [3000, 3], y: [3000, 1]}
        - {x: [50, 1], y: [1, 64]}
        - {x: [33], y: [90, 33]}
        - {x: [4, 1, 300], y: [4, 5, 1]}
        - {x: [7, 1, 5, 1], y: [6, 1, 11]}
        - {x: [2, 1, 3, 1, 2, 1, 5, 1], y: [1, 3, 1, 2, 1, 4, 1, 3]}
        - {x: [0, 1], y: [5]}
    config: $chip
    kernel: logical_xor
    cores: 3
    tiling: {tile_bytes: $tile}
    tensors:
      x: {<<: *x, shape: $x}
      y: {<<: *y, shape: $y}

  - name: refused-inputs
    matrix:
      chip: *chips
      row:
        - {t: bool, x: [5], why: do not broadcast}
        - {t: bool, x: [1, 1, 1, 1, 1, 1, 1, 1, 4], why: rank 9}
        - {t: s16, x: [4], why: x has dtype s16}
    config: $chip
    kernel: logical_or
    tensors:
      x: {<<: *x, dtype: $t, shape: $x}
      y: {<<: *y, shape: [3, 4]}
    expect: {rejected: $why}

  - name: refused-tilings
    matrix:
      - {tile: 100000, buffers: 2, why: the largest tile that fits}
      - {tile: 256, buffers: 9, why: 1 to 8 buffers}
    kernel: logical_not
    tiling: {tile_bytes: $tile, buffers: $buffers}
    tensors:
      x: {<<: *x, shape: [4]}
    expect: {rejected: $why}
