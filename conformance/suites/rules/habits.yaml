# What correct kernels do and must not be flagged for, each beside the mistake that it resembles.
vusim: 1
# Raised, so that a case which expects no error shows that there is no warning either.
set:
  checks.copy-truncated: error
  checks.mask-stray-bits: error
  checks.tensor-leak: error
  checks.cache-stale: error
  checks.flag-reserved: error

definitions:
  # Nine elements: a block and one more.
  ragged: &ragged
    x: {dtype: f32, shape: [9], ramp: {start: 1, step: 1}}
    a: {at: ub, dtype: f32, shape: [64]}
    c: {at: ub, dtype: f32, shape: [64]}
    y: {dtype: f32, shape: [9], fill: 0}
  whole: &whole
    x: {dtype: f32, shape: [256], fill: 1}
    a: {at: vecin, dtype: f32, shape: [256], fill: 2}
    b: {at: veccalc, dtype: f32, shape: [256], fill: 3}
    c: {at: vecout, dtype: f32, shape: [256], fill: 4}
    y: {dtype: f32, shape: [256], fill: 0}
  one-call: &one-call
    tensors: *whole
    program: $call
    expect: {errors: $errors}

cases:
  - name: computing-on-garbage-lanes
    matrix:
      - {call: "vmul.f32 c, a, a, count=64", errors: []}
      - {call: "vexp.f32 a, a, count=64\nvcadd.f32 a, a, mask=9\nvabs.f32 c, a, count=64", errors: []}
      - {call: "vexp.f32 a, a, count=64\nvcadd.f32 a, a, mask=10\nvabs.f32 c, a, count=64", errors: [uninit-read]}
    tensors: *ragged
    program: |
      copy_pad.f32 a, x, bytes=36
      pipe_barrier all
      $call
      pipe_barrier all
      copy_pad.f32 y, c, bytes=36
    expect: {errors: $errors}

  - name: selecting-garbage-lanes-away
    matrix: [{keep: [0xFF, 0x01], errors: []}, {keep: [0xFF, 0x03], errors: [{rule: uninit-read, line: 5}]}]
    tensors:
      <<: *ragged
      keep: {at: ub, dtype: u8, values: $keep}
    program: |
      copy_pad.f32 a, x, bytes=36
      pipe_barrier all
      vsel.f32 c, keep, a, 0, mode=1, count=16
      vcadd.f32 a, c, mask=16
      get_value.f32 a
    expect: {errors: $errors}

  - name: a-garbage-tail-that-the-next-store-replaces
    matrix:
      - {between: pipe_barrier mte3, next: 3, errors: []}
      - {between: pipe_barrier mte3, next: 4, errors: [uninit-read]}
      - {between: "", next: 3, errors: [pipe-race]}
    tensors:
      a: {at: ub, dtype: s32, shape: [16]}
      y: {dtype: s32, shape: [12], fill: 0}
    program: |
      vector_dup.s32 a, 1, bits=0xFF07
      pipe_barrier all
      copy.s32 y, a, count=8
      $between
      copy.s32 y[$next], a[8], count=8
    expect: {errors: $errors}

  - name: a-garbage-tail-that-lands-in-workspace
    matrix:
      - {size: 8, scratch: true, errors: []}
      - {size: 8, scratch: false, errors: [uninit-read]}
      - {size: 7, scratch: true, errors: [gm-bounds]}
    tensors:
      a: {at: ub, dtype: s32, shape: [8]}
      workspace: {dtype: s32, shape: [$size], scratch: $scratch}
    program: |
      vector_dup.s32 a, 1, count=3
      pipe_barrier all
      copy.s32 workspace, a, count=8
    expect: {errors: $errors}

  - name: filler-of-a-padded-copy
    matrix:
      - {before: "", padding: right=0, lanes: 9, errors: []}
      - {before: "", padding: right=0, lanes: 10, errors: [uninit-read]}
      - {before: "", padding: "right=7, pad=0", lanes: 16, errors: []}
      - {before: set_pad_value.f32 0, padding: right=7, lanes: 16, errors: []}
      - {before: "", padding: right=7, lanes: 16, errors: [uninit-read]}
    tensors: *ragged
    program: |
      $before
      copy_pad.f32 a, x, bytes=36, $padding
      pipe_barrier all
      copy_pad.f32 y, a, bytes=36
      vcadd.f32 c, a, mask=$lanes
      get_value.f32 c
    expect: {errors: $errors}

  - name: rounding-a-read-up-to-a-block
    config: ascend310p
    matrix:
      - {call: "get_value.f32 a[8]", errors: []}
      - {call: "get_value.f32 a[9]", errors: [uninit-read]}
      - {call: "copy.f32 y, a, count=16", errors: [gm-bounds]}
    tensors: *ragged
    program: |
      copy.f32 a, x, count=16
      pipe_barrier all
      $call
    expect: {errors: $errors}

  - name: leaving-the-vector-and-scalar-order-to-the-compiler
    set: {auto_sync: $auto}
    matrix: [{auto: true, errors: []}, {auto: false, errors: [pipe-race]}]
    tensors: *whole
    program: |
      vexp.f32 b, a, count=64
      vcadd.f32 c, b, mask=64
      get_value.f32 c
      vmuls.f32 b, b, result, count=64
      set_value.f32 a, result
      copy.f32 y, a, count=8
    expect: {errors: $errors}

  # A queue's flags are what orders; its bookkeeping alone does not.
  - name: relying-on-a-queue
    matrix: [{returns: 1, errors: []}, {returns: 0, errors: [{rule: pipe-race, line: 4}]}]
    tensors: *whole
    program: |
      init_buffer a, queue=1, depth=1
      loop 3 as tile
        alloc_tensor a, queue=1
        copy.f32 a, x[64*tile], count=64
        enque a, queue=1
        set_flag mte2, v, 0, by_queue=true
        wait_flag mte2, v, 0, by_queue=true
        deque a, queue=1
        vadd.f32 c, c, a, count=64
        free_tensor a, queue=1
        loop $returns
          set_flag v, mte2, 0, by_queue=true
          wait_flag v, mte2, 0, by_queue=true
        end
      end
    expect: {errors: $errors}

  - name: changing-settings-with-no-barrier
    set: {auto_sync: false}
    tensors: *whole
    program: |
      set_vector_mask 0xFF
      vabs.f32 b, a
      set_mask_count
      set_vector_mask 100
      set_saturation float, on
      vabs.f32 b[64], a
      set_mask_norm
      set_atomic.f32 add
      copy.f32 y, c, count=8
      set_atomic_none
      copy.f32 y[8], c, count=8

  - name: working-in-place
    <<: *one-call
    matrix:
      - {call: "vadd.f32 a, a, a, repeat=4", errors: []}
      - {call: "vadd.f32 a[8], a, a, repeat=3", errors: [operand-overlap]}
      - {call: "vbrcb.f32 a, a", errors: [operand-overlap]}

  - name: accumulating-across-repeats
    <<: *one-call
    matrix:
      - {call: "vadd.f32 c{rep=0}, a, c{rep=0}, repeat=4", errors: []}
      - {call: "vmax.f32 c{rep=0}, a, c{rep=0}, repeat=4", errors: []}
      - {call: "vadd.f32 c{rep=0}, c{rep=0}, a, repeat=4", errors: [operand-overlap]}
      - {call: "vdiv.f32 c{rep=0}, a, c{rep=0}, repeat=4", errors: [operand-overlap]}

  - name: shrinking-into-the-source
    <<: *one-call
    set: {auto_sync: false}
    tags: [assumed]
    matrix:
      - {call: "vcadd.f32 a, a, repeat=4", errors: []}
      - {call: "vcadd.f32 a[64], a, repeat=4", errors: [operand-overlap]}
      - {call: "reduce_sum.f32 a, a, a, mask=64, repeat=4", errors: []}
      - {call: "reduce_max.f32 c, a, c, index=true, count=256", errors: []}

  - name: broadcasting-and-interleaving
    <<: *one-call
    matrix:
      - {call: "vadd.f32 c, a, b{blk=0, rep=0}, repeat=4", errors: []}
      - {call: "vabs.f32 a{blk=2, rep=16}, a[8]{blk=2, rep=16}, repeat=2", errors: []}
      - {call: "vabs.f32 a{blk=2}, a[16]{blk=2}", errors: [operand-overlap]}
      - {call: "copy.f32 a, x, bursts=8, blocks=1, dst_gap=1\nvector_dup.f32 a[8]{blk=2}, 0", errors: []}
      - {call: "copy.f32 a, x, bursts=8, blocks=1, dst_gap=1\nvector_dup.f32 a[8]{blk=3}, 0", errors: [pipe-race]}

  - name: both-mask-words-all-ones
    <<: *one-call
    matrix:
      - {call: "vabs.f32 c, a, bits=0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF", errors: []}
      - {call: "vabs.f32 c, a, bits=0x0FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF", errors: [mask-stray-bits]}

  # Nothing is touched, so nothing needs ordering.
  - name: a-tail-of-no-elements
    matrix: [{n: 0, errors: []}, {n: 8, errors: [pipe-race]}]
    tensors: *whole
    program: |
      copy.f32 a, x, count=$n
      vabs.f32 c, a, count=$n
      copy.f32 y, c, count=$n
    expect: {errors: $errors}

  - name: cores-that-share-gm
    cores: 4
    matrix:
      - {atomic: set_atomic.f32 add, barrier: sync_all, errors: []}
      - {atomic: set_atomic_none, barrier: sync_all, errors: [{rule: core-race, line: 6}]}
      - {atomic: set_atomic.f32 add, barrier: pipe_barrier all, errors: [core-race]}
    tensors: *whole
    program: |
      copy.f32 a, x, count=64
      pipe_barrier all
      vadds.f32 c, a, core, count=64
      pipe_barrier all
      $atomic
      copy.f32 y, c, count=64
      $barrier
      copy.f32 b, y, count=64
    expect: {errors: $errors}

  - name: a-tail-block-moved-backwards
    tags: [assumed]
    cores: 2
    matrix: [{add: 0, errors: [], warnings: [core-race]}, {add: core, errors: [core-race], warnings: []}]
    tensors: *ragged
    program: |
      copy.f32 a, x[core], count=8
      pipe_barrier all
      vadds.f32 c, a, $add, count=8
      pipe_barrier all
      copy.f32 y[core], c, count=8
    expect: {errors: $errors, warnings: $warnings}

  - name: priming-and-draining-flags
    matrix:
      - {prime: "set_flag v, mte2, 0", drain: "wait_flag v, mte2, 0", errors: []}
      - {prime: "set_flag v, mte2, 0", drain: "", errors: [{rule: flag-unpaired, line: 10}]}
      - {prime: "", drain: "wait_flag v, mte2, 0", errors: [{rule: deadlock, line: 3}]}
    tensors: *whole
    program: |
      $prime
      loop 4 as tile
        wait_flag v, mte2, 0
        copy.f32 a, x[64*tile], count=64
        set_flag mte2, v, 0
        wait_flag mte2, v, 0
        pipe_barrier v
        pipe_barrier v
        vabs.f32 c[64*tile], a, count=64
        set_flag v, mte2, 0
      end
      $drain
    expect: {errors: $errors}

  - name: a-scratch-buffer-that-is-prefilled-and-never-freed
    matrix:
      - {buffer: init_buffer b, errors: []}
      - {buffer: "init_buffer b, queue=1\nalloc_tensor b, queue=1", errors: [tensor-leak]}
    tensors: *whole
    program: |
      $buffer
      vector_dup.f32 b, 0, count=256
      vabs.f32 b, a, count=100
    expect: {errors: $errors}
