# use-after-free, double-free, tensor-leak, queue-misuse and resource-limit: the life of a buffer.
vusim: 1

definitions:
  buffers: &buffers
    a: {at: vecin, dtype: f32, shape: [8]}
    b: {at: vecin, dtype: f32, shape: [8]}
    c: {at: veccalc, dtype: f32, shape: [8], fill: 1}
    x: {dtype: f32, shape: [8], fill: 1, scratch: true}
  # The calls that bring a to each state.
  states:
    - &new ""
    - &held "alloc_tensor a, queue=1"
    - &enqueued "alloc_tensor a, queue=1\nenque a, queue=1"
    - &dequeued "alloc_tensor a, queue=1\nenque a, queue=1\ndeque a, queue=1"
    - &freed "alloc_tensor a, queue=1\nfree_tensor a, queue=1"
  one-call: &one-call
    set: {checks.tensor-leak: off}
    tensors: *buffers
    program: |
      init_buffer a, queue=1, depth=2
      init_buffer b, queue=2, depth=2
      $calls
      $call
    expect: {errors: $errors}

cases:
  - name: cycle
    <<: *one-call
    matrix:
      step:
        - {call: "alloc_tensor a, queue=1", errors: $alloc}
        - {call: "enque a, queue=1", errors: $enque}
        - {call: "deque a, queue=1", errors: $deque}
        - {call: "free_tensor a, queue=1", errors: $free}
      state:
        - {calls: *new, alloc: [], enque: [queue-misuse], deque: [queue-misuse], free: [double-free]}
        - {calls: *held, alloc: [queue-misuse], enque: [], deque: [queue-misuse], free: []}
        - {calls: *enqueued, alloc: [queue-misuse], enque: [queue-misuse], deque: [], free: [queue-misuse]}
        - {calls: *dequeued, alloc: [queue-misuse], enque: [], deque: [queue-misuse], free: []}
        - {calls: *freed, alloc: [], enque: [queue-misuse], deque: [queue-misuse], free: [double-free]}

  - name: access
    <<: *one-call
    matrix:
      call:
        - vector_dup.f32 a, 1, count=8
        - vabs.f32 c, a, count=8
        - vadd.f32 c, c, a, count=8
        - copy.f32 a, x, count=8
        - copy.f32 x, a, count=8
        - set_value.f32 a[7], 1
      state:
        - {calls: *new, errors: [use-after-free]}
        - {calls: *held, errors: []}
        - {calls: *enqueued, errors: [queue-misuse]}
        - {calls: *dequeued, errors: []}
        - {calls: *freed, errors: [use-after-free]}
        - {calls: "alloc_tensor a, queue=1\nreset_pipe", errors: [use-after-free]}

  - name: the-wrong-queue
    <<: *one-call
    matrix:
      row:
        - {calls: *new, call: "alloc_tensor a, queue=$n"}
        - {calls: *held, call: "enque a, queue=$n"}
        - {calls: *enqueued, call: "deque a, queue=$n"}
        - {calls: *held, call: "free_tensor a, queue=$n"}
      side: [{n: 1, errors: []}, {n: 2, errors: [queue-misuse]}, {n: 0, errors: [queue-misuse]}]

  - name: a-tensor-of-no-queue
    <<: *one-call
    matrix: {calls: ["", init_buffer c], call: ["enque c, queue=1", "free_tensor c, queue=1"], errors: [[queue-misuse]]}

  - name: depth
    matrix: [{depth: 2, errors: []}, {depth: 1, errors: [{rule: queue-misuse, line: 6}]}, {depth: 0, errors: []}]
    tensors: *buffers
    program: |
      init_buffer a, queue=1, depth=$depth
      init_buffer b, queue=1, depth=$depth
      alloc_tensor a, queue=1
      alloc_tensor b, queue=1
      enque a, queue=1
      enque b, queue=1
      deque a, queue=1
      deque b, queue=1
      free_tensor a, queue=1
      free_tensor b, queue=1
    expect: {errors: $errors}

  - name: another-name-for-a-free-buffer
    matrix:
      side: [{at: $outside, errors: []}, {at: $inside, errors: [{rule: use-after-free, line: 2}]}]
      edge: [{outside: 31, inside: 32}, {outside: 64, inside: 63}]
    tensors:
      bytes: {at: ub, dtype: u8, offset: 0, shape: [96]}
      a: {at: vecin, dtype: f32, offset: 32, shape: [8]}
    program: |
      init_buffer a, queue=1, depth=1
      set_value.u8 bytes[$at], 0
    expect: {errors: $errors}

  - name: a-footprint-that-steps-over-a-free-buffer
    matrix: [{stride: 2, errors: []}, {stride: 1, errors: [use-after-free]}]
    tensors:
      all: {at: ub, dtype: f32, offset: 0, shape: [24]}
      a: {at: vecin, dtype: f32, offset: 32, shape: [8]}
    program: |
      init_buffer a, queue=1, depth=1
      vector_dup.f32 all{blk=$stride}, 0, mask=16
    expect: {errors: $errors}

  # Old and new share their bytes; it is the handle that has expired.
  - name: a-reset-ends-every-buffer
    matrix: [{used: new, errors: []}, {used: old, errors: [{rule: use-after-free, line: 4}]}]
    tensors:
      old: {at: veccalc, dtype: f32, offset: 0, shape: [8]}
      new: {at: veccalc, dtype: f32, offset: 0, shape: [8]}
    program: |
      init_buffer old
      reset_pipe
      init_buffer new
      vector_dup.f32 $used, 1, count=8
    expect: {errors: $errors}

  - name: each-core-has-its-own-queues
    cores: 2
    tensors: *buffers
    program: |
      init_buffer a, queue=1, depth=1
      alloc_tensor a, queue=1
      sync_all
      free_tensor a, queue=1

  - name: leak
    set: {checks.tensor-leak: error}
    matrix:
      end: ["", reset_pipe]
      state:
        - {calls: *new, errors: []}
        - {calls: *held, errors: [{rule: tensor-leak, line: 4}]}
        - {calls: *enqueued, errors: [{rule: tensor-leak, line: 4}]}
        - {calls: *dequeued, errors: [{rule: tensor-leak, line: 4}]}
        - {calls: *freed, errors: []}
    tensors: *buffers
    program: |
      init_buffer a, queue=1, depth=1
      alloc_tensor a, queue=1
      free_tensor a, queue=1
      $calls
      $end
    expect: {errors: $errors}

  - name: a-leak-is-a-warning
    tensors: *buffers
    program: |
      init_buffer a, queue=1, depth=1
      alloc_tensor a, queue=1
    expect: {warnings: [tensor-leak]}

  - name: sixty-four-buffers
    matrix:
      - {before: 63, between: "", errors: []}
      - {before: 64, between: "", errors: [{rule: resource-limit, line: 5}]}
      - {before: 64, between: reset_pipe, errors: []}
    tensors: *buffers
    program: |
      loop $before
        init_buffer c
      end
      $between
      init_buffer a, queue=1, depth=1
    expect: {errors: $errors}

  - name: eight-buffers-of-one-position-at-once
    set: {checks.tensor-leak: off}
    matrix:
      - {ninth: vecin, before: "", errors: [{rule: resource-limit, line: 19}]}
      - {ninth: vecin, before: "enque b1, queue=1", errors: [{rule: resource-limit, line: 19}]}
      - {ninth: vecin, before: "free_tensor b1, queue=1", errors: []}
      - {ninth: vecout, before: "", errors: []}
    tensors:
      b1: &block {at: vecin, dtype: f32, shape: [8]}
      b2: *block
      b3: *block
      b4: *block
      b5: *block
      b6: *block
      b7: *block
      b8: *block
      b9: {<<: *block, at: $ninth}
    program: |
      init_buffer b1, queue=1
      init_buffer b2, queue=1
      init_buffer b3, queue=1
      init_buffer b4, queue=1
      init_buffer b5, queue=2
      init_buffer b6, queue=2
      init_buffer b7, queue=2
      init_buffer b8, queue=2
      init_buffer b9, queue=3
      alloc_tensor b1, queue=1
      alloc_tensor b2, queue=1
      alloc_tensor b3, queue=1
      alloc_tensor b4, queue=1
      alloc_tensor b5, queue=2
      alloc_tensor b6, queue=2
      alloc_tensor b7, queue=2
      alloc_tensor b8, queue=2
      $before
      alloc_tensor b9, queue=3
    expect: {errors: $errors}

  # An allocator that has run out answers 8.
  - name: eight-event-ids
    matrix: [{id: 7, errors: []}, {id: 8, errors: [{rule: resource-limit, line: 1}]}]
    program: |
      alloc_event mte2, v, $id, by_queue=true
      set_flag mte2, v, $id, by_queue=true
      wait_flag mte2, v, $id, by_queue=true
      release_event mte2, v, $id, by_queue=true
    expect: {errors: $errors}

  - name: a-freed-buffer-keeps-its-bytes
    tags: [assumed]
    tensors: *buffers
    program: |
      init_buffer a, queue=1, depth=1
      alloc_tensor a, queue=1
      set_value.f32 a, 5
      free_tensor a, queue=1
      alloc_tensor a, queue=1
      get_value.f32 a
      set_value.f32 c, result
      free_tensor a, queue=1
    expect: {tensors: {c: {values: [5, 1, 1, 1, 1, 1, 1, 1]}}}

  - name: a-freed-buffer-may-lie-in-the-scratch-area
    matrix: [{before: "free_tensor top, queue=1", after: "", errors: []}, {before: "", after: "free_tensor top, queue=1", errors: [scratch-clobber]}]
    tensors:
      c: {at: ub, dtype: f32, shape: [8], fill: 1}
      flags: {at: ub, dtype: u8, values: [0]}
      top: {at: vecin, dtype: f32, offset: 188416, shape: [8]}
    program: |
      init_buffer top, queue=1, depth=1
      alloc_tensor top, queue=1
      vector_dup.f32 top, 1, count=8
      $before
      vsel.f32 c, flags, c, 0, mode=1, count=8
      $after
    expect: {errors: $errors}
