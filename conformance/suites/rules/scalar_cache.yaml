# cache-stale: the scalar unit reaches GM through a cache of 64-byte lines that nothing keeps coherent.
vusim: 1
set: {checks.cache-stale: error}

definitions:
  two-lines: &two-lines
    a: {at: ub, dtype: u8, shape: [32], fill: 2}
    x: {dtype: u8, shape: [128], fill: 1}
  flushes: &flushes
    - {flush: "", errors: [cache-stale]}
    - {flush: "dcci x", errors: []}
    - {flush: "dcci x[63]", errors: []}
    - {flush: "dcci x[64]", errors: [cache-stale]}
    - {flush: dcci all=true, errors: []}

cases:
  - name: reading-dirty-bytes
    cores: 2
    matrix:
      reader:
        - {core: 0, read: "copy.u8 a, x, count=32"}
        - {core: 1, read: "copy.u8 a, x, count=32"}
        - {core: 1, read: "get_value.u8 x[5]"}
      side: *flushes
    tensors: *two-lines
    program: |
      on_core 0
        set_value.u8 x[5], 9
        $flush
      end
      sync_all
      on_core $core
        $read
      end
      sync_all
    expect: {errors: $errors}

  - name: dirt-is-exact-to-the-byte
    matrix: [{at: 32, errors: []}, {at: 31, errors: [{rule: cache-stale, line: 3}]}]
    tensors: *two-lines
    program: |
      set_value.u8 x[$at], 9
      pipe_barrier all
      copy.u8 a, x, count=32
    expect: {errors: $errors}

  - name: only-the-writer-can-clean-its-line
    cores: 2
    matrix: [{core: 0, errors: []}, {core: 1, errors: [cache-stale]}]
    tensors: *two-lines
    program: |
      on_core 0
        set_value.u8 x, 9
      end
      sync_all
      on_core $core
        dcci x
      end
      sync_all
      copy.u8 a, x, count=32
      sync_all
    expect: {errors: $errors}

  - name: reading-a-line-that-has-changed
    cores: 2
    matrix:
      writer:
        - {core: 0, write: "copy.u8 x, a, count=32"}
        - {core: 1, write: "copy.u8 x, a, count=32"}
        - {core: 1, write: "set_value.u8 x, 9\ndcci x"}
      side: *flushes
    tensors: *two-lines
    program: |
      get_value.u8 x
      sync_all
      on_core $core
        $write
      end
      sync_all
      $flush
      get_value.u8 x
    expect: {errors: $errors}

  - name: staleness-goes-by-the-line
    matrix:
      load: ["get_value.u8 x", "set_value.u8 x, 9"]
      side: [{at: 64, errors: []}, {at: 63, errors: [{rule: cache-stale, line: 5}]}]
    tensors: *two-lines
    program: |
      $load
      pipe_barrier all
      copy_pad.u8 x[$at], a, bytes=1
      pipe_barrier all
      get_value.u8 x[1]
    expect: {errors: $errors}

  - name: a-line-that-was-never-loaded-is-fresh
    tensors: *two-lines
    program: |
      get_value.u8 x[64]
      copy.u8 x, a, count=32
      pipe_barrier all
      get_value.u8 x

  - name: a-line-stays-however-many-follow
    tags: [assumed]
    tensors:
      <<: *two-lines
      many: {dtype: u8, shape: [10000, 64], fill: 0}
    program: |
      set_value.u8 x, 9
      loop 10000 as line
        get_value.u8 many[64*line]
      end
      pipe_barrier all
      copy.u8 a, x, count=32
    expect: {errors: [{rule: cache-stale, line: 6}]}

  - name: two-cores-dirty-one-line
    cores: 2
    matrix:
      - {at: 64, flush: "", between: "", errors: []}
      - {at: 63, flush: "", between: "", errors: [{rule: cache-stale, line: 7}]}
      - {at: 63, flush: dcci x, between: "", errors: [{rule: cache-stale, line: 7}]}
      - {at: 63, flush: "", between: sync_all, errors: [{rule: cache-stale, line: 7}]}
      - {at: 63, flush: dcci x, between: sync_all, errors: []}
    tensors: *two-lines
    program: |
      on_core 0
        set_value.u8 x, 9
        $flush
      end
      $between
      on_core 1
        set_value.u8 x[$at], 9
      end
    expect: {errors: $errors}

  - name: a-core-reads-its-own-dirt-and-the-end-cleans-it
    tags: [assumed]
    tensors:
      y: {dtype: s32, shape: [2]}
    program: |
      set_value.s32 y, 9
      get_value.s32 y
      set_value.s32 y[1], result
    expect: {tensors: {y: {fill: 9}}}
