# deadlock and queue-misuse: waits that nothing will ever end.
vusim: 1

cases:
  - name: wait-with-no-set
    matrix: [{sets: 1, errors: []}, {sets: 0, errors: [{rule: deadlock, line: 4}]}]
    program: |
      loop $sets
        set_flag mte2, v, 0
      end
      wait_flag mte2, v, 0
    expect: {errors: $errors}

  - name: a-wait-clears-its-flag
    program: |
      set_flag v, mte3, 1
      wait_flag v, mte3, 1
      wait_flag v, mte3, 1
    expect: {errors: [{rule: deadlock, line: 3}]}

  - name: a-wait-takes-only-its-own-flag
    matrix: {flag: ["v, mte3, 0", "mte3, v, 1", "v, mte2, 1", "mte2, mte3, 1"]}
    program: |
      set_flag v, mte3, 1
      wait_flag $flag
    expect: {errors: [{rule: deadlock, line: 2}]}

  - name: a-later-set-does-not-help
    tags: [assumed]
    program: |
      wait_flag mte2, v, 0
      set_flag mte2, v, 0
    expect: {errors: [{rule: deadlock, line: 1}]}

  - name: barrier-of-the-first-cores
    cores: 3
    matrix: [{n: 2, errors: []}, {n: 3, errors: [deadlock]}, {n: 0, errors: [deadlock]}]
    program: |
      on_core 0
        sync_all cores=$n
      end
      on_core 1
        sync_all cores=$n
      end
    expect: {errors: $errors}

  - name: barrier-that-a-core-never-reaches
    cores: $cores
    matrix: [{cores: 1, errors: []}, {cores: 2, errors: [{rule: deadlock, line: 2}]}]
    program: |
      on_core 0
        sync_all
      end
    expect: {errors: $errors}

  - name: barriers-on-different-lines-meet
    cores: 2
    program: |
      on_core 0
        sync_all
      end
      on_core 1
        sync_all
      end
      sync_all

  - name: one-signal-for-two-cores
    cores: 2
    matrix: [{take: false, errors: []}, {take: true, errors: [{rule: deadlock, line: 4}]}]
    program: |
      on_core 0
        signal_core s, 1
      end
      wait_core 1, take=$take
    expect: {errors: $errors}

  - name: a-core-sees-a-signal-once
    program: |
      signal_core v, 1
      wait_core 1
      wait_core 1
    expect: {errors: [{rule: deadlock, line: 3}]}

  # A queue call with no operand is one that found no buffer.
  - name: queue-has-nothing-to-give
    matrix: {call: [alloc_tensor, deque]}
    tensors:
      a: {at: vecin, dtype: f16, shape: [16]}
    program: |
      init_buffer a, queue=1, depth=1
      alloc_tensor a, queue=1
      $call queue=1
      free_tensor a, queue=1
    expect: {errors: [{rule: queue-misuse, line: 3}]}
