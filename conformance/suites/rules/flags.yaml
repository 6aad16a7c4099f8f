# flag-unpaired, flag-reuse and flag-reserved. A flag is one bit, named by two pipes and an id.
vusim: 1

definitions:
  pairs: &pairs ["s, v", "s, mte2", "s, mte3", "v, s", "v, mte2", "v, mte3", "mte2, s", "mte2, v", "mte2, mte3", "mte3, s", "mte3, v", "mte3, mte2"]

cases:
  - name: set-with-no-wait
    matrix: {pipes: *pairs, side: [{waits: 1, errors: []}, {waits: 0, errors: [{rule: flag-unpaired, line: 3}]}]}
    program: |
      set_flag $pipes, 0
      wait_flag $pipes, 0
      set_flag $pipes, 0
      loop $waits
        wait_flag $pipes, 0
      end
    expect: {errors: $errors}

  - name: only-a-wait-clears-a-flag
    matrix: {call: [pipe_barrier all, sync_all]}
    program: |
      set_flag v, mte3, 0
      $call
    expect: {errors: [{rule: flag-unpaired, line: 1}]}

  - name: each-core-has-its-own-flags
    cores: 2
    program: |
      set_flag v, mte3, 0
      sync_all
      on_core 0
        wait_flag v, mte3, 0
      end
    expect: {errors: [{rule: flag-unpaired, line: 1}]}

  - name: a-queues-own-flag-may-be-left-set
    program: set_flag v, mte2, 0, by_queue=true

  - name: second-set-before-the-wait
    matrix:
      - {second: "mte2, v, 0", errors: [{rule: flag-reuse, line: 2}]}
      - {second: "mte2, v, 1", errors: []}
      - {second: "v, mte2, 0", errors: []}
      - {second: "mte2, mte3, 0", errors: []}
      - {second: "mte3, v, 0", errors: []}
    program: |
      set_flag mte2, v, 0
      set_flag $second
      wait_flag mte2, v, 0
      wait_flag $second
    expect: {errors: $errors}

  # One mistake is one finding, whether the author meant one wait or two. A third has no set at all.
  - name: what-follows-from-a-reuse
    matrix: [{waits: 1, errors: [flag-reuse]}, {waits: 2, errors: [flag-reuse]}, {waits: 3, errors: [flag-reuse, deadlock]}]
    tensors:
      x: {dtype: f32, shape: [8], fill: 1}
      a: {at: ub, dtype: f32, shape: [8]}
    program: |
      set_flag mte2, v, 0
      copy.f32 a, x, count=8
      set_flag mte2, v, 0
      loop $waits
        wait_flag mte2, v, 0
        vabs.f32 a, a, count=8
      end
    expect: {errors: $errors}

  - name: reuse-at-a-distance
    program: |
      set_flag mte2, v, 0
      loop 10000
        set_flag mte2, v, 1
        wait_flag mte2, v, 1
        pipe_barrier all
      end
      set_flag mte2, v, 0
      wait_flag mte2, v, 0
    expect: {errors: [{rule: flag-reuse, line: 7}]}

  - name: hand-picked-ids
    set: {checks.flag-reserved: error}
    matrix:
      - {id: 5, before: "", errors: []}
      - {id: 6, before: "", errors: [{rule: flag-reserved, line: 2}]}
      - {id: 7, before: "", errors: [{rule: flag-reserved, line: 2}]}
      # Reserved for the kernel itself.
      - {id: 0, before: "alloc_event mte2, v, 0", errors: []}
      - {id: 6, before: "alloc_event mte2, v, 6", errors: []}
      - {id: 6, before: "alloc_event v, mte2, 6", errors: [flag-reserved]}
      - {id: 6, before: "alloc_event mte2, v, 6\nrelease_event mte2, v, 6", errors: [flag-reserved]}
      # Reserved by a queue.
      - {id: 0, before: "alloc_event mte2, v, 0, by_queue=true", errors: [{rule: flag-reserved, line: 2}]}
      - {id: 1, before: "alloc_event mte2, v, 0, by_queue=true", errors: []}
      - {id: 0, before: "alloc_event v, mte2, 0, by_queue=true", errors: []}
      - {id: 0, before: "alloc_event mte2, v, 0, by_queue=true\nrelease_event mte2, v, 0, by_queue=true", errors: []}
      - {id: 0, before: "alloc_event mte2, v, 0, by_queue=true\nreset_pipe", errors: []}
    program: |
      $before
      set_flag mte2, v, $id
      wait_flag mte2, v, $id
    expect: {errors: $errors}

  - name: a-queue-may-use-any-id
    set: {checks.flag-reserved: error}
    matrix: {id: [0, 6, 7]}
    program: |
      alloc_event mte2, v, $id, by_queue=true
      set_flag mte2, v, $id, by_queue=true
      wait_flag mte2, v, $id, by_queue=true

  - name: a-reserved-flag-warns-and-still-orders
    tensors:
      x: {dtype: f32, shape: [8], fill: 1}
      a: {at: ub, dtype: f32, shape: [8]}
    program: |
      copy.f32 a, x, count=8
      set_flag mte2, v, 7
      wait_flag mte2, v, 7
      vabs.f32 a, a, count=8
    expect: {warnings: [{rule: flag-reserved, line: 2}]}
