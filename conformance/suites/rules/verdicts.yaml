# How rules combine: which one is the verdict, what a refused instruction leaves, and regrading.
vusim: 1

definitions:
  two-faults: &two-faults
    tensors:
      a: {at: ub, dtype: f16, shape: [256], fill: 1}
      c: {at: ub, dtype: f16, shape: [256], fill: 1}
      small: {at: ub, dtype: f16, shape: [1], fill: 1}
      s16: {at: ub, dtype: s16, shape: [256], fill: 1}
      flags: {at: ub, dtype: u8, shape: [32], fill: 0}
      odd: {at: ub, dtype: u32, values: [0, 1]}
      top: {at: ub, dtype: f16, offset: 196576, shape: [128], fill: 1}   # in the scratch area and past the UB
      g: {dtype: f16, shape: [16], fill: 1}
    program: $call
  # Each call breaks two neighbouring rules, the later one on an earlier operand where it can.
  pairs: &pairs
    - {first: op-unsupported, second: dtype-unsupported, call: "vcopy.f16 s16, a, count=8"}
    - {first: dtype-unsupported, second: mask-range, call: "vdiv.s16 s16, s16, s16, mask=129"}
    - {first: mask-range, second: param-range, call: "vabs.f16 c{rep=256}, a, mask=129"}
    - {first: param-range, second: operand-scope, call: "vabs.f16 g, a{rep=256}, mask=1"}
    - {first: operand-scope, second: operand-align, call: "vabs.f16 c[1], g, count=1"}
    - {first: operand-align, second: buffer-capacity, call: "vabs.f16 top, a[1], count=1"}
    - {first: buffer-capacity, second: operand-bounds, call: "vabs.f16 small, top, count=2"}
    - {first: operand-bounds, second: gather-index, call: "vgather.f16 small, a, odd, count=2"}
    - {first: operand-bounds, second: gm-bounds, call: "copy.f16 g, small, count=32"}
    - {first: gather-index, second: operand-overlap, call: "vgather.f16 a, a, odd, count=2"}
    - {first: operand-overlap, second: scratch-clobber, call: "vsel.f16 a[16], flags, a, c, mode=2"}

cases:
  - name: first-error-is-the-verdict
    <<: *two-faults
    matrix: {pair: *pairs}
    expect: {errors: [$first]}

  # Left out: faults that leave nothing that could run, and so nothing more to check.
  - name: with-the-first-rule-off-the-second-speaks
    <<: *two-faults
    set: {checks.$first: off}
    matrix: {pair: *pairs}
    exclude:
      - {first: op-unsupported}
      - {first: dtype-unsupported}
      - {first: param-range}
      - {first: operand-scope}
      - {first: gather-index}
    expect: {errors: [$second]}

  - name: refused-instruction-writes-nothing
    matrix:
      - {call: "vadd.f32 c, a, a, count=17", rule: operand-bounds}
      - {call: "vadd.f32 c[1], a, a, count=8", rule: operand-align}
      - {call: "vadd.f32 c, a{rep=256}, a, mask=8", rule: param-range}
      - {call: "vgather.f32 c, a, offsets, count=2", rule: gather-index}
      - {call: "reduce_sum.f32 c, a, c[8], mask=65", rule: mask-range}
      - {call: "copy.f32 y, a, count=24", rule: gm-bounds}
    tensors:
      a: {at: ub, dtype: f32, shape: [128], fill: 1}
      c: {at: ub, dtype: f32, shape: [16], fill: 0}
      offsets: {at: ub, dtype: u32, values: [0, 512]}
      y: {dtype: f32, shape: [16], fill: 0}
    program: $call
    expect: {errors: [$rule], tensors: {c: {fill: 0}, y: {fill: 0}}}

  # On the hardware, writing the mask is an instruction of its own, and is refused only for its own fault.
  - name: refused-instruction-still-writes-a-legal-mask
    matrix:
      - {call: "vector_dup.s32 c[1], 1, mask=3", rule: operand-align, is: [3, 3, 3, 0]}
      - {call: "vector_dup.s32 c, 1, mask=65", rule: mask-range, is: [3, 3, 0, 0]}
    tensors:
      c: {at: ub, dtype: s32, shape: [4], fill: 0}
    program: |
      set_vector_mask 0x3
      $call
      vector_dup.s32 c, 3
    expect: {errors: [$rule], tensors: {c: {values: $is}}}

  - name: run-goes-on-and-lines-count-within-the-program
    tensors:
      c: {at: ub, dtype: s32, shape: [16], fill: 0}
    program: |
      # Comments and blank lines count.

      vadds.s32 c[1], c, 1, count=1
      loop 3 as i
        vadds.s32 c[8*i], c[8*i], 1, count=8
      end
      vdiv.s32 c, c, c, count=8
    expect:
      errors:
        - {rule: operand-align, line: 3}
        - {rule: operand-bounds, line: 5}   # only the third trip
        - {rule: dtype-unsupported, line: 7}
      tensors: {c: {fill: 1}}

  # y would be left undefined, but only because of the first mistake.
  - name: what-follows-is-not-reported-again
    tensors:
      a: {at: ub, dtype: f32, shape: [7], fill: 1}
      c: {at: ub, dtype: f32, shape: [8]}
      y: {dtype: f32, shape: [8]}
    program: |
      vabs.f32 c, a, count=8
      pipe_barrier all
      copy.f32 y, c, count=8
    expect: {errors: [{rule: operand-bounds, line: 1}]}

  # Turned down, the overrun happens, and lands in the next tensor.
  - name: turning-an-error-down
    set: {checks.operand-bounds: $grade}
    matrix:
      - {grade: error, errors: [operand-bounds], warnings: [], next: 0}
      - {grade: warning, errors: [], warnings: [operand-bounds], next: 1}
      - {grade: note, errors: [], warnings: [], next: 1}
      - {grade: off, errors: [], warnings: [], next: 1}
    tensors:
      c: {at: ub, dtype: s32, shape: [8], fill: 0}
      next: {at: ub, dtype: s32, shape: [8], fill: 0}
    program: vector_dup.s32 c, 1, count=16
    expect: {errors: $errors, warnings: $warnings, tensors: {next: {fill: $next}}}

  - name: turning-a-warning-up
    set: {checks.copy-truncated: error}
    tensors:
      x: {dtype: s32, shape: [9], fill: 1}
      c: {at: ub, dtype: s32, shape: [9], fill: 0}
    program: copy.s32 c, x, count=9
    expect: {errors: [copy-truncated], tensors: {c: {fill: 0}}}

  - name: what-cannot-run-does-not
    set: {checks.buffer-capacity: warning, checks.operand-bounds: warning}
    tensors:
      c: {at: ub, dtype: s32, offset: 196576, shape: [8], fill: 0}
    program: vector_dup.s32 c, 1, count=9   # the last element would lie outside the UB
    expect: {warnings: [operand-bounds], tensors: {c: {fill: 0}}}

  - name: what-cannot-run-says-so
    set: {checks.dtype-unsupported: off, checks.not-executed: warning}
    tensors:
      c: {at: ub, dtype: s32, shape: [8], fill: 6}
    program: vdiv.s32 c, c, c, count=8
    expect: {warnings: [not-executed], tensors: {c: {fill: 6}}}
