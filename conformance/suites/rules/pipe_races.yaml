# pipe-race and auto-sync: which accesses of one core conflict, and what orders them.
vusim: 1
set: {auto_sync: false}

definitions:
  # Accesses to a, in the UB, and then to g, in GM.
  calls:
    - &s-reads get_value.u16 a
    - &s-writes set_value.u16 a, 1
    - &v-reads vnot.u16 c, a, count=16
    - &v-writes vector_dup.u16 a, 2, count=16
    - &mte2-writes copy.u16 a, x, count=16
    - &mte3-reads copy.u16 y, a, count=16
    - &s-reads-gm get_value.u16 g
    - &s-writes-gm set_value.u16 g, 1
    - &mte2-reads-gm copy.u16 c, g, count=16
    - &mte3-writes-gm copy.u16 g, b, count=16
  operands: &operands
    a: {at: ub, dtype: u16, shape: [16], fill: 3}
    b: {at: ub, dtype: u16, shape: [16], fill: 4}
    c: {at: ub, dtype: u16, shape: [16], fill: 5}
    x: {dtype: u16, shape: [16], fill: 6}
    y: {dtype: u16, shape: [16], fill: 7}
    g: {dtype: u16, shape: [16], fill: 8}

  # Every conflict that two pipes can have. `auto` is what it gives with auto-sync, whose note is raised to an error.
  across-pipes: &across-pipes
    - {kind: RAW, from: s, to: v, first: *s-writes, second: *v-reads, auto: auto-sync}
    - {kind: WAR, from: s, to: v, first: *s-reads, second: *v-writes, auto: auto-sync}
    - {kind: WAW, from: s, to: v, first: *s-writes, second: *v-writes, auto: auto-sync}
    - {kind: RAW, from: v, to: s, first: *v-writes, second: *s-reads, auto: auto-sync}
    - {kind: WAR, from: v, to: s, first: *v-reads, second: *s-writes, auto: auto-sync}
    - {kind: WAW, from: v, to: s, first: *v-writes, second: *s-writes, auto: auto-sync}
    - {kind: RAW, from: s, to: mte2, first: *s-writes-gm, second: *mte2-reads-gm, auto: auto-sync}
    - {kind: WAR, from: s, to: mte2, first: *s-reads, second: *mte2-writes, auto: auto-sync}
    - {kind: WAW, from: s, to: mte2, first: *s-writes, second: *mte2-writes, auto: auto-sync}
    - {kind: RAW, from: mte2, to: s, first: *mte2-writes, second: *s-reads, auto: auto-sync}
    - {kind: WAR, from: mte2, to: s, first: *mte2-reads-gm, second: *s-writes-gm, auto: auto-sync}
    - {kind: WAW, from: mte2, to: s, first: *mte2-writes, second: *s-writes, auto: auto-sync}
    - {kind: RAW, from: s, to: mte3, first: *s-writes, second: *mte3-reads, auto: auto-sync}
    - {kind: WAR, from: s, to: mte3, first: *s-reads-gm, second: *mte3-writes-gm, auto: auto-sync}
    - {kind: WAW, from: s, to: mte3, first: *s-writes-gm, second: *mte3-writes-gm, auto: auto-sync}
    - {kind: RAW, from: mte3, to: s, first: *mte3-writes-gm, second: *s-reads-gm, auto: auto-sync}
    - {kind: WAR, from: mte3, to: s, first: *mte3-reads, second: *s-writes, auto: auto-sync}
    - {kind: WAW, from: mte3, to: s, first: *mte3-writes-gm, second: *s-writes-gm, auto: auto-sync}
    - {kind: RAW, from: mte2, to: v, first: *mte2-writes, second: *v-reads, auto: pipe-race}
    - {kind: WAW, from: mte2, to: v, first: *mte2-writes, second: *v-writes, auto: pipe-race}
    - {kind: WAR, from: v, to: mte2, first: *v-reads, second: *mte2-writes, auto: pipe-race}
    - {kind: WAW, from: v, to: mte2, first: *v-writes, second: *mte2-writes, auto: pipe-race}
    - {kind: RAW, from: v, to: mte3, first: *v-writes, second: *mte3-reads, auto: pipe-race}
    - {kind: WAR, from: mte3, to: v, first: *mte3-reads, second: *v-writes, auto: pipe-race}
    - {kind: RAW, from: mte2, to: mte3, first: *mte2-writes, second: *mte3-reads, auto: pipe-race}
    - {kind: WAR, from: mte2, to: mte3, first: *mte2-reads-gm, second: *mte3-writes-gm, auto: pipe-race}
    - {kind: RAW, from: mte3, to: mte2, first: *mte3-writes-gm, second: *mte2-reads-gm, auto: pipe-race}
    - {kind: WAR, from: mte3, to: mte2, first: *mte3-reads, second: *mte2-writes, auto: pipe-race}
  within-a-pipe: &within-a-pipe
    - {kind: RAW, pipe: v, other: mte2, first: *v-writes, second: *v-reads, auto: auto-sync}
    - {kind: WAR, pipe: v, other: mte3, first: *v-reads, second: *v-writes, auto: auto-sync}
    - {kind: WAW, pipe: v, other: mte2, first: *v-writes, second: *v-writes, auto: auto-sync}
    - {kind: WAW, pipe: mte2, other: v, first: *mte2-writes, second: *mte2-writes, auto: pipe-race}
    - {kind: WAW, pipe: mte3, other: v, first: *mte3-writes-gm, second: *mte3-writes-gm, auto: pipe-race}

  # The dcci keeps the scalar unit's cache out of it, and orders nothing.
  pair: &pair
    tensors: *operands
    program: |
      $first
      dcci all=true
      $between
      $second
  with-auto-sync: &with-auto-sync {auto_sync: true, checks.auto-sync: error}

cases:
  - name: two-pipes
    <<: *pair
    matrix:
      conflict: *across-pipes
      order:
        - {between: "", errors: [{rule: pipe-race, line: 4}]}
        - {between: "set_flag $from, $to, 0\nwait_flag $from, $to, 0", errors: []}
        - {between: "set_flag $to, $from, 0\nwait_flag $to, $from, 0", errors: [{rule: pipe-race, line: 5}]}
        - {between: pipe_barrier all, errors: []}
        - {between: sync_all, errors: []}
        - {between: "pipe_barrier v\npipe_barrier mte2\npipe_barrier mte3", errors: [{rule: pipe-race, line: 6}]}
    expect: {errors: $errors}

  - name: set-too-early-or-wait-too-late
    matrix:
      conflict: *across-pipes
      calls:
        - "set_flag $from, $to, 0\n$first\ndcci all=true\nwait_flag $from, $to, 0\n$second"
        - "$first\ndcci all=true\nset_flag $from, $to, 0\n$second\nwait_flag $from, $to, 0"
    tensors: *operands
    program: $calls
    expect: {errors: [pipe-race]}

  - name: one-pipe
    <<: *pair
    matrix:
      conflict: *within-a-pipe
      order:
        - {between: "", errors: [{rule: pipe-race, line: 4}]}
        - {between: pipe_barrier $pipe, errors: []}
        - {between: pipe_barrier $other, errors: [pipe-race]}
        - {between: pipe_barrier all, errors: []}
        - {between: "set_flag $pipe, $other, 0\nwait_flag $pipe, $other, 0", errors: [pipe-race]}
        - between: "set_flag $pipe, $other, 0\nwait_flag $pipe, $other, 0\nset_flag $other, $pipe, 0\nwait_flag $other, $pipe, 0"
          errors: []
    expect: {errors: $errors}

  - name: no-conflict
    <<: *pair
    set: *with-auto-sync
    matrix:
      between: [""]
      calls:
        - {first: *s-reads, second: *v-reads}
        - {first: *v-reads, second: *mte3-reads}
        - {first: *mte3-reads, second: *s-reads}
        - {first: *s-reads-gm, second: *mte2-reads-gm}
        - {first: *v-reads, second: "vnot.u16 b, a, count=16"}
        # The scalar pipe orders itself.
        - {first: *s-writes, second: *s-reads}
        - {first: *s-reads, second: *s-writes}
        - {first: *s-writes-gm, second: *s-writes-gm}

  - name: auto-sync-across-pipes
    <<: *pair
    set: *with-auto-sync
    matrix:
      conflict: *across-pipes
      order:
        - {between: "", errors: [{rule: $auto, line: 4}]}
        - {between: "set_flag $from, $to, 0\nwait_flag $from, $to, 0", errors: []}
    expect: {errors: $errors}

  - name: auto-sync-within-a-pipe
    <<: *pair
    set: *with-auto-sync
    config: $chip
    tags: [$basis]
    matrix:
      machine: [{chip: ascend910b, basis: documented}, {chip: ascend310p, basis: assumed}]
      conflict: *within-a-pipe
      order: [{between: "", errors: [{rule: $auto, line: 4}]}, {between: pipe_barrier $pipe, errors: []}]
    expect: {errors: $errors}

  # What the compiler inserts is a flag like any other, so it orders more than the access that called for it.
  - name: auto-sync-edges-are-links
    set: {auto_sync: true}
    tags: [assumed]
    matrix: [{read: a, errors: []}, {read: b, errors: [{rule: pipe-race, line: 3}]}]
    tensors: *operands
    program: |
      copy.u16 a, x, count=16
      get_value.u16 $read
      vnot.u16 c, a, count=16
    expect: {errors: $errors}

  - name: auto-sync-leaves-the-other-conflict
    set: *with-auto-sync
    tensors: *operands
    program: |
      copy.u16 a, x, count=16
      vector_dup.u16 b, 1, count=16
      vand.u16 c, a, b, count=16
    expect: {errors: [{rule: auto-sync, line: 3}, {rule: pipe-race, line: 3}]}

  - name: order-is-transitive
    <<: *pair
    matrix:
      chain:
        - {from: mte2, via: v, to: mte3, first: *mte2-writes, second: *mte3-reads}
        - {from: mte3, via: v, to: mte2, first: *mte3-reads, second: *mte2-writes}
        - {from: v, via: mte3, to: mte2, first: *v-reads, second: *mte2-writes}
        - {from: s, via: v, to: mte3, first: *s-writes, second: *mte3-reads}
        - {from: mte2, via: v, to: s, first: *mte2-writes, second: *s-reads}
      links:
        - between: "set_flag $from, $via, 0\nwait_flag $from, $via, 0\nset_flag $via, $to, 0\nwait_flag $via, $to, 0"
          errors: []
        - between: "set_flag $from, $via, 0\nset_flag $via, $to, 0\nwait_flag $from, $via, 0\nwait_flag $via, $to, 0"
          errors: [pipe-race]
    expect: {errors: $errors}

  # The scalar pipe issues every instruction, so nothing can start before what it has waited for.
  - name: what-the-scalar-pipe-waited-for-is-done
    <<: *pair
    tags: [assumed]
    matrix:
      between: ["set_flag $from, s, 0\nwait_flag $from, s, 0"]
      calls:
        - {from: mte2, first: *mte2-writes, second: *v-reads}
        - {from: v, first: *v-writes, second: *v-reads}
        - {from: mte3, first: *mte3-reads, second: *mte2-writes}

  - name: a-wait-covers-only-what-its-own-set-did
    matrix: [{early: 1, late: 0, errors: []}, {early: 0, late: 1, errors: [{rule: pipe-race, line: 6}]}]
    tensors: *operands
    program: |
      copy.u16 a, x, count=16
      set_flag mte2, v, 0
      copy.u16 b, x, count=16
      set_flag mte2, v, 1
      wait_flag mte2, v, $early
      vnot.u16 c, b, count=16
      wait_flag mte2, v, $late
    expect: {errors: $errors}

  - name: a-write-waits-for-every-reader
    matrix:
      - {one: v, another: mte3, errors: []}
      - {one: v, another: v, errors: [pipe-race]}
      - {one: mte3, another: mte3, errors: [pipe-race]}
    tensors: *operands
    program: |
      vnot.u16 c, a, count=16
      copy.u16 y, a, count=16
      set_flag $one, mte2, 0
      wait_flag $one, mte2, 0
      set_flag $another, mte2, 1
      wait_flag $another, mte2, 1
      copy.u16 a, x, count=16
    expect: {errors: $errors}

  - name: a-buffer-that-the-next-turn-refills
    matrix: [{turns: 1, errors: []}, {turns: 2, errors: [{rule: pipe-race, line: 2}]}]
    tensors: *operands
    program: |
      loop $turns
        copy.u16 a, x, count=16
        set_flag mte2, v, 0
        wait_flag mte2, v, 0
        pipe_barrier v
        vnot.u16 c, a, count=16
      end
    expect: {errors: $errors}

  # Between the two accesses lie 60000 instructions and 12000 other footprints, on every pipe but the first's.
  - name: at-a-distance
    matrix: [{to: v, errors: []}, {to: mte2, errors: [{rule: pipe-race, line: 18}]}]
    tensors:
      <<: *operands
      rows: {at: ub, dtype: u16, shape: [4000, 16]}
      far: {dtype: u16, shape: [4000, 16], fill: 1}
    program: |
      copy.u16 y, a, count=16
      loop 4000 as i
        copy.u16 rows[16*i], far[16*i], count=16
        set_flag mte2, v, 0
        wait_flag mte2, v, 0
        vnot.u16 rows[16*i], rows[16*i], count=15
        set_flag v, s, 0
        wait_flag v, s, 0
        loop 9 as lane
          get_value.u16 rows[16*i + lane]
        end
      end
      pipe_barrier v
      pipe_barrier mte2
      pipe_barrier mte3
      set_flag mte3, $to, 0
      wait_flag mte3, $to, 0
      vector_dup.u16 a, 0, count=16
    expect: {errors: $errors}

  - name: one-among-thousands-in-flight
    matrix: {row: [0, 1999, 3999], side: [{lane: 15, errors: []}, {lane: 14, errors: [pipe-race]}]}
    tensors:
      rows: {at: ub, dtype: u16, shape: [4000, 16], fill: 0}
    program: |
      loop 4000 as i
        vector_dup.u16 rows[16*i], 1, count=15
      end
      get_value.u16 rows[16*$row + $lane]
    expect: {errors: $errors}

  # One byte is stored at the edge of a footprint: just outside it, then just inside.
  - name: exact-to-the-byte-in-the-ub
    config: $chip
    matrix:
      calls: ["$call\nset_value.u8 bytes[$at], 0", "set_value.u8 bytes[$at], 0\n$call"]
      side: [{at: $outside, errors: []}, {at: $inside, errors: [pipe-race]}]
      row:
        - {chip: ascend910b, call: "vector_dup.f16 a, 0, count=17", outside: 34, inside: 33}
        - {chip: ascend910b, call: "vector_dup.f16 a[16], 0, count=1", outside: 31, inside: 32}
        - {chip: ascend910b, call: "vector_dup.f16 a, 0, bits=0x5", outside: 2, inside: 1}
        - {chip: ascend910b, call: "vector_dup.f16 a, 0, bits=0x5", outside: 3, inside: 4}
        - {chip: ascend910b, call: "vector_dup.f16 a{blk=2}, 0, mask=32", outside: 63, inside: 64}
        - {chip: ascend910b, call: "vabs.f16 c, a{rep=10}, repeat=2", outside: 256, inside: 255}
        - {chip: ascend910b, call: "vabs.f16 c, a{rep=10}, repeat=2", outside: 319, inside: 320}
        - {chip: ascend910b, call: "vadd.f16 c, b, a{blk=0}", outside: 32, inside: 31}
        - {chip: ascend910b, call: "set_mask_count\nvabs.f16 c, a{rep=10}, bits=130", outside: 324, inside: 323}
        - {chip: ascend910b, call: "vcadd.f16 a{rep=3}, b, repeat=2", outside: 5, inside: 6}
        - {chip: ascend910b, call: "vcmpv.f16 bytes, b, b, cmp=eq", outside: 16, inside: 15}
        - {chip: ascend910b, call: "vsel.f16 c, bytes, b, b, mode=2, count=9", outside: 2, inside: 1}
        - {chip: ascend910b, call: "vgather.f16 c, a, hundred, count=1", outside: 99, inside: 100}
        - {chip: ascend910b, call: "vgather.f16 c, a, hundred, count=1", outside: 102, inside: 101}
        - {chip: ascend910b, call: "vcadd_acc.f16 a, count=130", outside: 260, inside: 259}
        - {chip: ascend910b, call: "copy.f16 a, x, bursts=2, blocks=1, dst_gap=2", outside: 95, inside: 96}
        - {chip: ascend910b, call: "copy.f16 x, a, bursts=2, blocks=1, src_gap=2", outside: 32, inside: 31}
        - {chip: ascend910b, call: "copy_pad.f16 a, x, bytes=6", outside: 32, inside: 31}   # the filler is written too
        - {chip: ascend310p, call: "vscatter.f16 a, b, hundred, count=1", outside: 102, inside: 101}
        - {chip: ascend310p, call: "vpadding.f16 c, a, mode=edge, count=1", outside: 32, inside: 31}
    tensors:
      a: {at: ub, dtype: f16, offset: 0, shape: [512], fill: 1}
      bytes: {at: ub, dtype: u8, offset: 0, shape: [512]}
      b: {at: ub, dtype: f16, shape: [256], fill: 1}
      c: {at: ub, dtype: f16, shape: [256]}
      hundred: {at: ub, dtype: u32, values: [100]}
      x: {dtype: f16, shape: [32], fill: 1}
    program: $calls
    expect: {errors: $errors}

  - name: exact-to-the-byte-in-gm
    matrix:
      probe: ["copy_pad.u8 x[$at], b, bytes=1", "copy_pad.u8 b, x[$at], bytes=1"]
      side: [{at: $outside, errors: []}, {at: $inside, errors: [pipe-race]}]
      edge: [{outside: 2, inside: 3}, {outside: 8, inside: 7}, {outside: 11, inside: 12}, {outside: 17, inside: 16}]
    tensors:
      a: {at: ub, dtype: u8, shape: [64], fill: 1}
      b: {at: ub, dtype: u8, shape: [32], fill: 2}
      x: {dtype: u8, shape: [32], fill: 0}
    program: |
      copy_pad.u8 x[3], a, bursts=2, bytes=5, dst_gap=4
      $probe
    expect: {errors: $errors}

  - name: an-overread-does-not-reach-the-neighbour
    tensors:
      x: {dtype: u8, offset: 0, shape: [8], fill: 1}
      neighbour: {dtype: u8, offset: 8, shape: [32], fill: 1}
      a: {at: ub, dtype: u8, shape: [32]}
      b: {at: ub, dtype: u8, shape: [32], fill: 2}
    program: |
      copy.u8 neighbour, b, count=32
      copy.u8 a, x, count=32

  - name: atomic-copies-on-one-core
    tags: [assumed]
    matrix:
      - {then: set_atomic.s32 add, errors: []}
      - {then: set_atomic.s32 max, errors: [pipe-race]}
      - {then: set_atomic.f32 add, errors: [pipe-race]}
      - {then: set_atomic_none, errors: [pipe-race]}
    tensors:
      a: {at: ub, dtype: s32, shape: [8], fill: 1}
      y: {dtype: s32, shape: [8], fill: 0}
    program: |
      set_atomic.s32 add
      copy.s32 y, a, count=8
      $then
      copy.s32 y, a, count=8
    expect: {errors: $errors}

  # Whatever scalar steps it has, a library call orders them itself, and is vector work to its caller.
  - name: library-calls
    config: $chip
    tags: [assumed]
    matrix:
      chip: [ascend910b, ascend310p]
      call:
        - reduce_sum.f32 c, a, work, count=200
        - reduce_sum.f32 c, a, work, mask=64, repeat=3
        - reduce_max.f32 c, a, work, count=200
        - reduce_min.f32 c, a, work, index=true, count=200
        - create_vec_index.f32 c, 0, count=3
        - create_vec_index.f32 c, 0, count=200
      side: [{into: v, errors: []}, {into: mte2, errors: [{rule: pipe-race, line: 4}]}]
    tensors:
      a: {at: ub, dtype: f32, shape: [256], fill: 1}
      c: {at: ub, dtype: f32, shape: [256], fill: 0}
      work: {at: ub, dtype: f32, shape: [64]}
      y: {dtype: f32, shape: [8]}
    program: |
      copy.f32 y, c, count=8
      set_flag mte3, $into, 0
      wait_flag mte3, $into, 0
      $call
      set_flag v, mte3, 0
      wait_flag v, mte3, 0
      copy.f32 y, c, count=8
    expect: {errors: $errors}

  - name: a-refused-instruction-touches-nothing
    matrix: [{n: 16, rule: pipe-race}, {n: 17, rule: operand-bounds}]
    tensors: *operands
    program: |
      vector_dup.u16 a, 1, count=$n
      copy.u16 y, a, count=16
    expect: {errors: [$rule]}

  - name: a-race-still-runs-in-issue-order
    tensors: *operands
    program: |
      copy.u16 a, x, count=16
      copy.u16 y, a, count=16
    expect: {errors: [pipe-race], tensors: {y: {fill: 6}}}
