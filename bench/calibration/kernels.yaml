# Whole launches of the kernels in kernels.h, which only vusim_calibrate knows. Their time does not depend on their
# data, so the tensors have no contents.
vusim: 1
config: ascend910b1  # the samples' own cycle counts show 1850 MHz and 48 cores

definitions:
  square: &square {dtype: f16, shape: [8192, 8192]}
  one_set: &one_set "[{x: 0, y: 0x8000, z: 0x10000}]"
  two_sets: &two_sets "[{x: 0, y: 0x8000, z: 0x10000}, {x: 0x18000, y: 0x20000, z: 0x28000}]"
  staggered_sets: &staggered_sets "[{x: 0, y: 0x7f00, z: 0x20000}, {x: 0x10000, y: 0x17f00, z: 0x27f00}]"
  add: &add
    kernel: tiled_add
    cores: 48
    tensors: {x: *square, y: *square, z: *square}
  # Every tile lands on the last, and nothing waits.
  load: &load
    kernel: tiled_load
    cores: 48
    set: {auto_sync: false, checks.pipe-race: off, checks.core-race: off}
    tensors:
      x: {dtype: f16, shape: [12288, 12288]}

cases:
  - name: add0
    description: 32 of the 8192 rows.
    kernel: tiled_add
    tensors:
      x: &rows {dtype: f16, shape: [32, 8192]}
      y: *rows
      z: *rows
    attrs: {tile: 4096, buffers: *one_set, scalar: true}
  - {<<: *add, name: add1, cores: 1, attrs: {tile: 4096, buffers: *one_set}}
  - {<<: *add, name: add2, attrs: {tile: 4096, buffers: *one_set, load_after_store: true}}
  - {<<: *add, name: add3, attrs: {tile: 16384, buffers: *one_set, load_after_store: true}}
  - {<<: *add, name: add4, attrs: {tile: 16384, buffers: *two_sets, load_after_store: true}}
  - {<<: *add, name: add5-early, attrs: {tile: 16384, buffers: *two_sets, load_after_store: true, bypass_l2: true}}
  - {<<: *add, name: add5, attrs: {tile: 16384, buffers: *two_sets, bypass_l2: true}}
  - {<<: *add, name: add6-early,
     attrs: {tile: 16256, buffers: *staggered_sets, load_after_store: true, bypass_l2: true}}
  - {<<: *add, name: add6, attrs: {tile: 16256, buffers: *staggered_sets, bypass_l2: true}}

  - {<<: *load, name: load1, attrs: {tile_rows: 1, tile_columns: 64}}
  - {<<: *load, name: load2, attrs: {tile_rows: 64, tile_columns: 64}}
  - {<<: *load, name: load3, attrs: {tile_rows: 64, tile_columns: 1024}}
  - <<: *load
    name: load4
    tensors:
      x: {dtype: f16, shape: [12288, 12287]}
    attrs: {tile_rows: 64, tile_columns: 1024}
  - {<<: *load, name: load5, attrs: {tile_rows: 64, tile_columns: 1024, passes: 4}}
  - {<<: *load, name: load6, attrs: {tile_rows: 64, tile_columns: 1024, passes: 4, strips: 4}}
  - <<: *load
    name: load$scenario
    matrix:
      - {scenario: 7, bands: all}
      - {scenario: 8, bands: rotated}
    tensors:
      x: {dtype: f16, shape: [6144, 512]}
    attrs: {tile_rows: 128, tile_columns: 64, bands: $bands, bypass_l2: true}

  - name: fractal
    matrix: {pitch: [144, 145]}
    kernel: to_fractal
    cores: 48
    tensors: {x: *square, z: *square}
    attrs: {tile_rows: 144, pitch: $pitch, column_parts: 8}
