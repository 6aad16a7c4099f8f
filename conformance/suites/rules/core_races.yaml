# core-race: two cores that share bytes of GM.
vusim: 1

definitions:
  calls:
    - &loads copy.s32 a, y, count=8
    - &stores copy.s32 y, a, count=8
    - &gets get_value.s32 y
    - &sets set_value.s32 y, core
    - &adds "set_atomic.s32 add\ncopy.s32 y, a, count=8"
  # Each core's a holds its number, so no two cores store the same bytes.
  two-cores: &two-cores
    cores: 2
    set: {checks.cache-stale: off}   # scalar_cache.yaml has that side of it
    tensors:
      a: {at: ub, dtype: s32, shape: [8]}
      y: {dtype: s32, shape: [8], fill: -1}
    program: |
      vector_dup.s32 a, core, count=8
      pipe_barrier all
      on_core 0
        $first
      end
      $between
      on_core 1
        $second
      end
    expect: {errors: $errors}

cases:
  - name: a-signal-covers-only-its-pipe
    <<: *two-cores
    matrix:
      - {first: "copy.s32 y, a, count=8\nsignal_core mte3, 0", between: "wait_core 0", second: *loads, errors: []}
      - {first: "copy.s32 y, a, count=8\nsignal_core v, 0", between: "wait_core 0", second: *loads, errors: [core-race]}
      - {first: "signal_core mte3, 0\ncopy.s32 y, a, count=8", between: "wait_core 0", second: *loads, errors: [core-race]}
      - {first: "set_value.s32 y, 1\nsignal_core v, 0", between: "wait_core 0", second: *gets, errors: []}

  - name: conflicts
    <<: *two-cores
    matrix:
      conflict:
        - {kind: RAW, first: *stores, second: *loads}
        - {kind: WAR, first: *loads, second: *stores}
        - {kind: WAW, first: *stores, second: *stores}
        - {kind: RAW, first: *stores, second: *gets}
        - {kind: WAR, first: *gets, second: *stores}
        - {kind: RAW, first: *sets, second: *loads}
        - {kind: WAR, first: *loads, second: *sets}
        - {kind: WAW, first: *sets, second: *sets}
        - {kind: RAW, first: *adds, second: *loads}
        - {kind: WAR, first: *loads, second: *adds}
        - {kind: WAW, first: *adds, second: *stores}
        - {kind: WAW, first: *stores, second: *adds}
      order:
        - {between: "", errors: [core-race]}
        - {between: pipe_barrier all, errors: [core-race]}
        - {between: sync_all, errors: []}

  - name: no-conflict
    <<: *two-cores
    matrix: {first: [*loads, *gets], second: [*loads, *gets], between: [""], errors: [[]]}

  - name: atomics-of-one-kind
    <<: *two-cores
    matrix:
      first: ["set_atomic.$one\ncopy.s32 y, a, count=8"]
      second: ["set_atomic.$other\ncopy.s32 y, a, count=8"]
      between: [""]
      kinds:
        - {one: s32 add, other: s32 add, errors: []}
        - {one: s32 max, other: s32 max, errors: []}
        - {one: f32 min, other: f32 min, errors: []}
        - {one: s32 add, other: s32 max, errors: [core-race]}
        - {one: s32 max, other: s32 min, errors: [core-race]}
        - {one: s32 add, other: s16 add, errors: [core-race]}

  - name: exact-to-the-byte
    cores: 2
    matrix:
      - {step: 5, gap: 5, errors: []}   # the bursts of the two cores interleave
      - {step: 4, gap: 5, errors: [{rule: core-race, line: 3}]}
      - {step: 6, gap: 5, errors: [{rule: core-race, line: 3}]}
      - {step: 6, gap: 6, errors: []}
    tensors:
      a: {at: ub, dtype: s16, offset: 0, shape: [48]}
      bytes: {at: ub, dtype: u8, offset: 0, shape: [96]}
      y: {dtype: u8, shape: [64], fill: 9}
    program: |
      vector_dup.s16 a, core, count=48
      pipe_barrier all
      copy_pad.u8 y[$step*core], bytes, bursts=3, bytes=5, dst_gap=$gap
    expect: {errors: $errors}

  # Core 1's block starts 3 elements early. Only what the two stores share has to be equal.
  - name: equal-bytes-are-a-warning
    tags: [assumed]
    cores: 2
    matrix:
      - {second: [6, 7, 8, 9, 10, 11, 12, 13], errors: [], warnings: [core-race]}
      - {second: [6, 7, 0, 9, 10, 11, 12, 13], errors: [core-race], warnings: []}
      - {second: [0, 7, 8, 9, 10, 11, 12, 13], errors: [core-race], warnings: []}
    tensors:
      a: {at: ub, dtype: s32, values: [1, 2, 3, 4, 5, 6, 7, 8]}
      b: {at: ub, dtype: s32, values: $second}
      y: {dtype: s32, shape: [13]}
    program: |
      on_core 0
        copy.s32 y, a, count=8
      end
      on_core 1
        copy.s32 y[5], b, count=8
      end
    expect: {errors: $errors, warnings: $warnings}

  - name: equal-bytes-excuse-no-read
    cores: 2
    tensors:
      a: {at: ub, dtype: s32, shape: [8], fill: 1}
      y: {dtype: s32, shape: [8], fill: 1}
    program: |
      on_core 0
        copy.s32 a, y, count=8
      end
      on_core 1
        copy.s32 y, a, count=8
      end
    expect: {errors: [{rule: core-race, line: 5}]}

  # Whichever core the model happens to run first.
  - name: the-barrier-must-stand-between
    cores: 2
    matrix:
      roles: [{writer: 0, reader: 1}, {writer: 1, reader: 0}]
      place:
        - {before: "", between: sync_all, after: "", errors: []}
        - {before: sync_all, between: "", after: "", errors: [core-race]}
        - {before: "", between: "", after: sync_all, errors: [core-race]}
    tensors: &one-block
      a: {at: ub, dtype: s32, shape: [8], fill: 1}
      y: {dtype: s32, shape: [8], fill: 0}
    program: |
      $before
      on_core $writer
        copy.s32 y, a, count=8
      end
      $between
      on_core $reader
        copy.s32 a, y, count=8
      end
      $after
    expect: {errors: $errors}

  - name: a-barrier-of-the-first-cores-orders-only-those
    cores: 3
    matrix: [{reader: 1, errors: []}, {reader: 2, errors: [core-race]}]
    tensors: *one-block
    program: |
      on_core 0
        copy.s32 y, a, count=8
        sync_all cores=2
      end
      on_core 1
        sync_all cores=2
      end
      on_core $reader
        copy.s32 a, y, count=8
      end
    expect: {errors: $errors}

  - name: a-second-round-needs-a-second-barrier
    cores: 2
    matrix: [{again: sync_all, errors: []}, {again: pipe_barrier all, errors: [core-race]}]
    tensors:
      a: {at: ub, dtype: s32, shape: [16], fill: 1}
      y: {dtype: s32, shape: [2, 8], fill: 0}
    program: |
      loop 2
        copy.s32 y[8*core], a, count=8
        sync_all
        copy.s32 a, y, count=16
        $again
      end
    expect: {errors: $errors}

  - name: the-first-core-and-the-last-at-a-distance
    cores: 48
    matrix: [{at: 16000, errors: []}, {at: 7, errors: [{rule: core-race, line: 7}]}]
    tensors:
      a: {at: ub, dtype: s32, shape: [8], fill: 1}
      y: {dtype: s32, shape: [16001], fill: 0}
    program: |
      on_core 0
        loop 2000 as i
          copy.s32 y[8*i], a, count=8
        end
      end
      on_core 47
        get_value.s32 y[$at]
      end
    expect: {errors: $errors}
