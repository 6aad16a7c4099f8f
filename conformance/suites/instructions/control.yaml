# The scalar unit, loops, several cores, flags, barriers and queues.
vusim: 1

definitions:
  chips: &chips [ascend910b, ascend310p]

cases:
  - name: scalar-access
    config: $chip
    matrix:
      chip: *chips
      type:
        - {t: f16, v: -65504}
        - {t: bf16, v: -1.5}
        - {t: f32, v: 0.1}
        - {t: s8, v: -128}
        - {t: u8, v: 255}
        - {t: s16, v: -32768}
        - {t: u16, v: 65535}
        - {t: s32, v: -2147483648}
        - {t: u32, v: 4294967295}
        - {t: s64, v: -9223372036854775807}
        - {t: u64, v: 18446744073709551615}
        - {t: bool, v: 1}
    tensors:
      x: {dtype: $t, values: [0, $v, 0]}
      a: {at: ub, dtype: $t, shape: [3], fill: 0}
      y: {dtype: $t, shape: [3], fill: 0}
    program: |
      get_value.$t x[1]
      set_value.$t a[1], result
      get_value.$t a[1]
      set_value.$t y[2], result
      set_value.$t y[0], $v
      dcci y
    expect: {tensors: {a: {values: [0, $v, 0]}, y: {values: [$v, 0, $v]}}}

  # No flag stands between the scalar unit and the vector pipe, nor a barrier within it: auto-sync adds those.
  - name: result-as-a-scalar-operand
    config: $chip
    matrix: {chip: *chips}
    tensors:
      a: {at: ub, dtype: f32, values: [1, 2, 3, 4]}
      total: {at: ub, dtype: f32, shape: [1]}
    program: |
      vcadd.f32 total, a, mask=4
      get_value.f32 total
      vmuls.f32 a, a, result, count=4
      vadds.f32 a, a, 1, count=4
    expect: {tensors: {a: {values: [11, 21, 31, 41]}}}

  - name: loop-trips
    matrix: {n: [0, 1, 1000]}
    tensors:
      c: {at: ub, dtype: s32, shape: [8], fill: 0}
    program: |
      loop $n
        vadds.s32 c, c, 1, count=8
      end
    expect: {tensors: {c: {fill: $n}}}

  - name: nested-loops-transpose
    tensors:
      a: {at: ub, dtype: s16, shape: [2, 3], values: [1, 2, 3, 4, 5, 6]}
      c: {at: ub, dtype: s16, shape: [3, 2]}
    program: |
      loop 2 as row
        loop 3 as column
          get_value.s16 a[3*row + column]
          set_value.s16 c[2*column + row], result
        end
      end
    expect: {tensors: {c: {values: [1, 4, 2, 5, 3, 6]}}}

  - name: tiles-with-primed-flags
    config: $chip
    cores: 3
    matrix: {chip: *chips}
    tensors:
      x: {dtype: f32, shape: [3, 4, 64], ramp: {start: 0, step: 1}}
      a: {at: vecin, dtype: f32, shape: [64]}
      c: {at: vecout, dtype: f32, shape: [64]}
      y: {dtype: f32, shape: [3, 4, 64]}
    program: |
      set_flag v, mte2, 0
      set_flag mte3, v, 0
      loop 4 as tile
        wait_flag v, mte2, 0
        copy.f32 a, x[256*core + 64*tile], count=64
        set_flag mte2, v, 0
        wait_flag mte2, v, 0
        wait_flag mte3, v, 0
        vmuls.f32 c, a, 2, count=64
        set_flag v, mte2, 0
        set_flag v, mte3, 0
        wait_flag v, mte3, 0
        copy.f32 y[256*core + 64*tile], c, count=64
        set_flag mte3, v, 0
      end
      wait_flag v, mte2, 0
      wait_flag mte3, v, 0
    expect: {tensors: {y: {ramp: {start: 0, step: 2}}}}

  - name: each-core-has-its-own-ub-and-registers
    cores: 2
    tensors:
      a: {at: ub, dtype: s32, shape: [64], fill: 1}
      y: {dtype: s32, shape: [2, 8]}
    program: |
      on_core 0
        set_vector_mask 0x3
      end
      sync_all
      vadds.s32 a, a, 1
      pipe_barrier all
      copy.s32 y[8*core], a, count=8
    expect:
      tensors:
        y: {values: [2, 2, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]}

  - name: handing-over-through-a-barrier
    config: $chip
    cores: 4
    matrix: {chip: *chips}
    tensors:
      parts: {dtype: f32, shape: [4, 8], scratch: true}
      a: {at: ub, dtype: f32, shape: [32]}
      total: {at: ub, dtype: f32, shape: [1]}
      y: {dtype: f32, shape: [1]}
    program: |
      vector_dup.f32 a, core, count=8
      pipe_barrier all
      copy.f32 parts[8*core], a, count=8
      sync_all
      on_core 0
        copy.f32 a, parts, count=32
        pipe_barrier all
        vcadd.f32 total, a, mask=32
        get_value.f32 total
        set_value.f32 y, result
        dcci all=true
      end
    expect: {tensors: {y: {values: [48]}}}

  # Core 0 comes first, so it has to wait; core 2 learns of core 1 only through core 0.
  - name: handing-over-through-signals
    config: $chip
    cores: 3
    matrix: {chip: *chips}
    tensors:
      part: {dtype: s32, shape: [8], scratch: true}
      a: {at: ub, dtype: s32, shape: [8], fill: 5}
      y: {dtype: s32, shape: [8]}
    program: |
      on_core 0
        wait_core 10, take=true
        signal_core s, 20
      end
      on_core 1
        vadds.s32 a, a, 2, count=8
        pipe_barrier all
        copy.s32 part, a, count=8
        signal_core mte3, 10
      end
      on_core 2
        wait_core 20
        copy.s32 a, part, count=8
        pipe_barrier all
        copy.s32 y, a, count=8
      end
    expect: {tensors: {y: {fill: 7}}}

  - name: cores-share-a-line-by-passing-the-cache-by
    config: $chip
    cores: 2
    matrix: {chip: *chips}
    tensors:
      y: {dtype: s32, shape: [2]}
    program: |
      set_value.s32 y[core], core, bypass_cache=true
      sync_all
      get_value.s32 y[1-core], bypass_cache=true
      sync_all
      set_value.s32 y[core], result, bypass_cache=true
    expect: {tensors: {y: {values: [1, 0]}}}

  - name: queue-cycle
    config: $chip
    matrix: {chip: *chips}
    tensors:
      x: {dtype: f16, shape: [16], ramp: {start: 0, step: 1}}
      a: {at: vecin, dtype: f16, shape: [16]}
      c: {at: veccalc, dtype: f16, shape: [16]}
      y: {dtype: f16, shape: [16]}
    program: |
      init_buffer a, queue=1, depth=1
      init_buffer c
      alloc_tensor a, queue=1
      copy.f16 a, x, count=16
      set_flag mte2, v, 0
      enque a, queue=1
      deque a, queue=1
      wait_flag mte2, v, 0
      vadd.f16 c, a, a, count=16
      free_tensor a, queue=1
      pipe_barrier all
      copy.f16 y, c, count=16
      alloc_event v, mte3, 0
      release_event v, mte3, 0
      pipe_barrier all
      reset_pipe
    expect: {tensors: {y: {ramp: {start: 0, step: 2}}}}
