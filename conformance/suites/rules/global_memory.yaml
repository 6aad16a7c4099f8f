# gm-bounds, gm-overread and uninit-read: each GM tensor is an allocation of exactly its size.
vusim: 1

definitions:
  access: &access
    tensors:
      x: {dtype: u8, shape: [$size], fill: 1}
      neighbour: {dtype: u8, shape: [512], fill: 1}
      a: {at: ub, dtype: u8, shape: [1024], fill: 2}
    program: $call
    expect: {errors: $errors}

cases:
  - name: bounds
    <<: *access
    matrix:
      side: [{size: $fits, errors: []}, {size: $short, errors: [gm-bounds]}]
      row:
        - {call: "copy.u8 x, a, count=64", fits: 64, short: 63}
        - {call: "copy.u8 x[5], a, count=64", fits: 69, short: 68}
        - {call: "copy.u8 x, a, bursts=3, blocks=2, dst_gap=1", fits: 256, short: 255}
        - {call: "copy.u8 x, a, count=544", fits: 544, short: 512}   # the rest would land in the neighbour
        - {call: "copy_pad.u8 x, a, bursts=3, bytes=5, dst_gap=7", fits: 29, short: 28}
        - {call: "set_value.u8 x[9], 0\ndcci x", fits: 10, short: 9}
        - {call: "get_value.u8 x[9]", fits: 10, short: 9}
        # A read must start inside, and may end up to 31 bytes past.
        - {call: "copy.u8 a, x, count=64", fits: 33, short: 32}
        - {call: "copy.u8 a, x[40], count=32", fits: 41, short: 40}
        - {call: "copy.u8 a, x, bursts=3, blocks=2, src_gap=1", fits: 225, short: 224}
        - {call: "copy_pad.u8 a, x, bursts=3, bytes=40, src_gap=7", fits: 103, short: 102}

  - name: overread
    <<: *access
    set: {checks.gm-overread: error}   # a note cannot be expected
    matrix:
      call: ["copy.u8 a, x, count=64", "copy_pad.u8 a, x, bytes=64"]
      side:
        - {size: 64, errors: []}
        - {size: 63, errors: [gm-overread]}
        - {size: 33, errors: [gm-overread]}
        - {size: 32, errors: [gm-bounds]}

  - name: overread-bytes-are-undefined
    matrix: [{stored: 20, errors: []}, {stored: 21, errors: [uninit-read]}]
    tensors:
      x: {dtype: u8, shape: [20], fill: 1}
      a: {at: ub, dtype: u8, shape: [32], fill: 0}
      y: {dtype: u8, shape: [$stored]}
    program: |
      copy.u8 a, x, count=32
      set_flag mte2, mte3, 0
      wait_flag mte2, mte3, 0
      copy_pad.u8 y, a, bytes=$stored
    expect: {errors: $errors}

  - name: tensor-left-undefined
    matrix:
      - {size: 32, scratch: false, errors: []}
      - {size: 33, scratch: false, errors: [uninit-read]}
      - {size: 33, scratch: true, errors: []}
    tensors:
      a: {at: ub, dtype: u8, shape: [32], fill: 1}
      y: {dtype: u8, shape: [$size], scratch: $scratch}
    program: copy.u8 y, a, count=32
    expect: {errors: $errors}

  - name: garbage-tail-that-a-later-store-replaces
    tensors:
      a: {at: ub, dtype: s32, shape: [16]}
      y: {dtype: s32, shape: [11]}
    program: |
      vector_dup.s32 a, 1, count=3
      vector_dup.s32 a[8], 2, count=8
      pipe_barrier all
      copy.s32 y, a, count=8
      pipe_barrier mte3
      copy.s32 y[3], a[8], count=8
    expect: {tensors: {y: {values: [1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]}}}
