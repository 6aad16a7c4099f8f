vusim: 1
name: pipe-overlap
description: What waiting costs, and what overlap saves. The first instruction takes 2 cycles to reach its pipe.
tags: [timing, assumed]

definitions:
  rows: &rows
    a: {at: ub, dtype: f32, shape: [512], fill: 1}
    c: {at: ub, offset: 64KiB, dtype: f32, shape: [32, 512]}
  tiles: &tiles
    x: {dtype: f32, shape: [16, 4096], fill: 3}
    y: {dtype: f32, shape: [16, 4096]}
    a: {at: ub, dtype: f32, shape: [4096]}
    b: {at: ub, dtype: f32, shape: [4096]}

cases:
  # Instructions of 8 repeats follow each other closely, and only the last one's 22 cycles show: 2 + 32 * 8 + 22.
  - name: independent
    tensors: *rows
    program: |
      loop 32 as i
        vadds.f32 c[512*i], a, 1, repeat=8
      end
    expect: {cycles: [280, 280]}

  # Each reads the result before it, so auto-sync drains the pipe in between: 2 + 32 * (8 + 22).
  - name: auto-sync-between-vector-instructions
    tensors: *rows
    program: |
      loop 32
        vadds.f32 a, a, 1, repeat=8
      end
    expect: {cycles: [962, 962]}

  # A mask write drains it too.
  - name: mask-written-each-time
    tensors: *rows
    program: |
      loop 32 as i
        vadds.f32 c[512*i], a, 1, mask=64, repeat=8
      end
    expect: {cycles: [962, 962]}

  # Auto-sync puts a flag each way around the scalar read: 2 + 32 * (30 + 8 + 11.3 + 8) - 8, rounded up.
  - name: auto-sync-with-the-scalar-pipe
    tensors: *rows
    program: |
      loop 32
        vadds.f32 a, a, 1, repeat=8
        get_value.f32 a
      end
    expect: {cycles: [1828, 1828]}

  # A tile of 16 KiB takes 550 + 128 cycles to load, 64 + 22 to scale and 185 + 205 to store, with 8 for each of
  # three flags: 1178 in all. With one buffer the 16 tiles go one after another: 18848, within 0.1%.
  - name: single-buffer
    tensors: *tiles
    program: |
      loop 16 as i
        copy.f32 a, x[4096*i], count=4096
        set_flag mte2, v, 0
        wait_flag mte2, v, 0
        vmuls.f32 a, a, 2, count=4096
        set_flag v, mte3, 0
        wait_flag v, mte3, 0
        copy.f32 y[4096*i], a, count=4096
        set_flag mte3, mte2, 0
        wait_flag mte3, mte2, 0
      end
    expect:
      tensors: {y: {fill: 6}}
      cycles: [18830, 18866]

  # Two such chains of 8 tiles run side by side, the second one store behind: 8 * 1178 + 205 = 9629, within 0.1%.
  - name: double-buffer
    tensors: *tiles
    program: |
      set_flag mte3, mte2, 0
      set_flag mte3, mte2, 1
      loop 8 as i
        wait_flag mte3, mte2, 0
        copy.f32 a, x[8192*i], count=4096
        set_flag mte2, v, 0
        wait_flag mte2, v, 0
        vmuls.f32 a, a, 2, count=4096
        set_flag v, mte3, 0
        wait_flag v, mte3, 0
        copy.f32 y[8192*i], a, count=4096
        set_flag mte3, mte2, 0

        wait_flag mte3, mte2, 1
        copy.f32 b, x[8192*i + 4096], count=4096
        set_flag mte2, v, 1
        wait_flag mte2, v, 1
        vmuls.f32 b, b, 2, count=4096
        set_flag v, mte3, 1
        wait_flag v, mte3, 1
        copy.f32 y[8192*i + 4096], b, count=4096
        set_flag mte3, mte2, 1
      end
      wait_flag mte3, mte2, 0
      wait_flag mte3, mte2, 1
    expect:
      tensors: {y: {fill: 6}}
      cycles: [9620, 9638]
