# mask-range and param-range: each limit at its last legal value and its first illegal one.
vusim: 1

definitions:
  operands: &operands
    a: {at: ub, dtype: f16, shape: [512], fill: 1}
    b: {at: ub, dtype: f16, shape: [512], fill: 1}
    c: {at: ub, dtype: f16, shape: [512], fill: 1}
    wide: {at: ub, dtype: f32, shape: [128], fill: 1}
    s4: {at: ub, dtype: s4, shape: [128], fill: 1}
    u8: {at: ub, dtype: u8, shape: [128], fill: 0}
    u16: {at: ub, dtype: u16, shape: [256], fill: 0}
    u32: {at: ub, dtype: u32, shape: [256], fill: 0}
    s32: {at: ub, dtype: s32, shape: [64], fill: 0}
    s64: {at: ub, dtype: s64, shape: [64], fill: 0}
    x: {dtype: f16, shape: [512], fill: 1}
    x8: {dtype: u8, shape: [64], fill: 1}
    x64: {dtype: s64, shape: [8], fill: 1}
  limit: &limit
    tensors: *operands
    program: $call
    expect: {errors: $errors}
  mask-sides: &mask-sides [{n: $legal, errors: []}, {n: $illegal, errors: [mask-range]}]
  param-sides: &param-sides [{n: $legal, errors: []}, {n: $illegal, errors: [param-range]}]

cases:
  - name: mask
    <<: *limit
    matrix:
      side: *mask-sides
      row:
        - {call: "vadd.f16 c, a, b, mask=$n", legal: 128, illegal: 129}
        - {call: "vadd.f16 c, a, b, mask=$n", legal: 0, illegal: -1}
        - {call: "vabs.f32 wide, wide, mask=$n", legal: 64, illegal: 65}
        - {call: "vsel.f16 c, u8, a, b, mode=0, mask=$n", legal: 128, illegal: 129}
        - {call: "vcadd.f16 c, a, mask=$n", legal: 128, illegal: 129}
        - {call: "reduce_sum.f16 c, a, b, mask=$n", legal: 128, illegal: 129}
        - {call: "vconv.f16.f32 wide, a, mask=$n", legal: 64, illegal: 65}   # the wider type sets the lanes
        - {call: "vconv.s32.s64 s64, s32, mask=$n", legal: 32, illegal: 33}
        - {call: "vconv.f16.s4 s4, a, mask=$n", legal: 2, illegal: 3}        # two s4 lanes share a byte
        - {call: "vconv.s4.f16 c, s4, bits=$n", legal: 0xC, illegal: 0x6}

  - name: empty-mask
    <<: *limit
    config: $chip
    matrix:
      side: [{chip: ascend910b, errors: []}, {chip: ascend310p, errors: [mask-range]}]
      call: ["vadd.f16 c, a, b, mask=0", "vadd.f16 c, a, b, bits=0", "vcadd.f16 c, a, mask=0"]

  - name: ignored-mask-is-not-checked
    config: $chip
    matrix:
      chip: [ascend910b, ascend310p]
      call: ["vcmpv.f16 u8, a, b, cmp=lt", "vcmpvs.f16 u8, a, 0, cmp=lt", "vbrcb.f16 c, a"]
      mask: [0, 129]
    tensors: *operands
    program: $call, mask=$mask

  # No UB holds the largest legal value of these, so it gets as far as operand-bounds.
  - name: limits-beyond-any-ub
    <<: *limit
    matrix:
      side: [{n: $legal, errors: [operand-bounds]}, {n: $illegal, errors: [$rule]}]
      row:
        - {call: "vadd.f16 c, a, b, count=$n", legal: 4294967295, illegal: 4294967296, rule: mask-range}
        - {call: "set_mask_count\nvadd.f16 c, a, b, bits=$n", legal: 0xFFFFFFFF, illegal: 0x100000000, rule: mask-range}
        - {call: "reduce_sum.f16 c, a, b, mask=1, repeat=$n", legal: 2147483647, illegal: 2147483648, rule: param-range}
        - {call: "reduce_max.f16 c, a, b, mask=1, repeat=$n", legal: 2147483647, illegal: 2147483648, rule: param-range}
        - {call: "copy.f16 a, x, blocks=$n", legal: 65535, illegal: 65536, rule: param-range}
        - {call: "copy_pad.u8 u8, x8, bytes=$n", legal: 2097151, illegal: 2097152, rule: param-range}

  # The device would narrow 256 to 0 and do nothing.
  - name: repeat
    <<: *limit
    matrix:
      side: *param-sides
      row:
        - {call: "vadd.f16 c{rep=0}, a{rep=0}, b{rep=0}, repeat=$n", legal: 255, illegal: 256}
        - {call: "vadd.f16 c, a, b, repeat=$n", legal: 0, illegal: -1}
        - {call: "vabs.f16 c{rep=0}, a{rep=0}, repeat=$n", legal: 255, illegal: 256}
        - {call: "vector_dup.f16 c{rep=0}, 0, repeat=$n", legal: 255, illegal: 256}
        - {call: "vcadd.f16 c, a{rep=0}, repeat=$n", legal: 255, illegal: 256}
        - {call: "vcopy.f16 c{rep=0}, a{rep=0}, repeat=$n", legal: 255, illegal: 256}
        - {call: "vreducev2.f16 c, a{rep=0}, u16{rep=0}, count=1, repeat=$n", legal: 65535, illegal: 65536}

  - name: full-reduction-takes-256-repeats
    tensors: *operands
    program: reduce_sum.f16 c, a{rep=0}, b, mask=1, repeat=256

  # One block of one repeat is active wherever a mask applies, so the strides reach nowhere.
  - name: strides
    <<: *limit
    matrix:
      side: *param-sides
      row:
        - {call: "vabs.f16 c{blk=$n}, a, mask=1", legal: 65535, illegal: 65536}
        - {call: "vabs.f16 c, a{blk=$n}, mask=1", legal: 65535, illegal: 65536}
        - {call: "vabs.f16 c{rep=$n}, a, mask=1", legal: 255, illegal: 256}
        - {call: "vabs.f16 c, a{rep=$n}, mask=1", legal: 255, illegal: 256}
        - {call: "vabs.f16 c, a{rep=$n}, mask=1", legal: 0, illegal: -1}
        - {call: "vabs.f16 c, a{blk=$n}, mask=1", legal: 0, illegal: -1}
        - {call: "vadds.f16 c, a{blk=$n}, 1, mask=1", legal: 65535, illegal: 65536}
        - {call: "vadds.f16 c{rep=$n}, a, 1, mask=1", legal: 255, illegal: 256}
        - {call: "vector_dup.f16 c{blk=$n}, 1, mask=1", legal: 65535, illegal: 65536}
        - {call: "vector_dup.f16 c{rep=$n}, 1, mask=1", legal: 255, illegal: 256}
        - {call: "vcmpvs.f16 u8{blk=$n}, a, 1, cmp=lt", legal: 65535, illegal: 65536}
        - {call: "vcmpvs.f16 u8, a{rep=$n}, 1, cmp=lt", legal: 255, illegal: 256}
        - {call: "vadd.f16 c{blk=$n}, a, b, mask=1", legal: 255, illegal: 256}
        - {call: "vadd.f16 c, a{blk=$n}, b, mask=1", legal: 255, illegal: 256}
        - {call: "vadd.f16 c, a, b{blk=$n}, mask=1", legal: 255, illegal: 256}
        - {call: "vadd.f16 c{rep=$n}, a, b, mask=1", legal: 255, illegal: 256}
        - {call: "vadd.f16 c, a{rep=$n}, b, mask=1", legal: 255, illegal: 256}
        - {call: "vadd.f16 c, a, b{rep=$n}, mask=1", legal: 255, illegal: 256}
        - {call: "vcmpv.f16 u8{blk=$n}, a, b, cmp=lt", legal: 255, illegal: 256}
        - {call: "vcmpv.f16 u8, a, b{rep=$n}, cmp=lt", legal: 255, illegal: 256}
        - {call: "vsel.f16 c, u8, a{blk=$n}, b, mode=0, mask=1", legal: 255, illegal: 256}
        - {call: "vsel.f16 c, u8, a, b{rep=$n}, mode=0, mask=1", legal: 255, illegal: 256}
        - {call: "vcopy.f16 c, a{blk=$n}, mask=1", legal: 65535, illegal: 65536}
        - {call: "vcopy.f16 c{rep=$n}, a, mask=1", legal: 4095, illegal: 4096}
        - {call: "vcadd.f16 c, a{blk=$n}, mask=1", legal: 65535, illegal: 65536}
        - {call: "vcgmax.f16 c, a{rep=$n}, mask=1", legal: 65535, illegal: 65536}
        - {call: "vcpadd.f16 c{rep=$n}, a, mask=1", legal: 65535, illegal: 65536}
        - {call: "reduce_min.f16 c, a{rep=$n}, b, mask=1", legal: 65535, illegal: 65536}
        - {call: "vbrcb.f16 c{rep=$n}, a", legal: 65535, illegal: 65536}
        - {call: "vbrcb.f16 c{blk=$n}, a, repeat=0", legal: 65535, illegal: 65536}
        - {call: "vgatherb.u16 u16[128]{rep=$n}, u16, u32", legal: 65535, illegal: 65536}
        - {call: "vgatherb.u16 u16[128]{blk=$n}, u16, u32, repeat=0", legal: 255, illegal: 256}
        - {call: "vreducev2.f16 c, a{blk=$n}, pattern=1, count=1", legal: 255, illegal: 256}
        - {call: "vreducev2.f16 c, a{rep=$n}, pattern=1", legal: 65535, illegal: 65536}
        - {call: "vreducev2.f16 c, a, u16{rep=$n}", legal: 255, illegal: 256}

  - name: dst-block-stride-0-with-two-blocks
    <<: *limit
    tags: [assumed]
    matrix:
      side: *param-sides
      row:
        - {call: "vadd.f16 c{blk=0}, a, b, mask=$n", legal: 16, illegal: 17}
        - {call: "vadd.f16 c{blk=0}, a, b, bits=$n", legal: 0xFFFF0000, illegal: 0x10001}
        - {call: "vector_dup.f32 wide{blk=0}, 1, mask=$n", legal: 8, illegal: 9}
        - {call: "vsel.f16 c{blk=0}, u8, a, b, mode=0, mask=$n", legal: 16, illegal: 17}
        - {call: "vbrcb.f16 c{blk=$n}, a", legal: 1, illegal: 0}

  - name: dst-block-stride-0-is-exempt
    matrix:
      call:
        - vcmpv.f16 u8{blk=0}, a, b, cmp=lt
        - vcopy.f16 c{blk=0}, a
        - vgatherb.u16 u16[128]{blk=0}, u16, u32
    tensors: *operands
    program: $call

  - name: arguments
    <<: *limit
    matrix:
      side: *param-sides
      row:
        - {call: "vadd.f16 c, a, b, count=$n", legal: 0, illegal: -1}
        - {call: "vconv.f16.s4 s4, a, count=$n", legal: 2, illegal: 3}
        - {call: "vcmpv.f16 u8, a, b, cmp=lt, count=$n", legal: 128, illegal: 64}
        - {call: "vcmpvs.f32 u8, wide, 0, cmp=lt, count=$n", legal: 64, illegal: 65}
        - {call: "vshl.u16 u16, u16, $n, count=8", legal: 16, illegal: 17}
        - {call: "vshr.u32 u32, u32, $n, count=8", legal: 32, illegal: 33}
        - {call: "vshr.u32 u32, u32, $n, count=8", legal: 0, illegal: -1}
        - {call: "vsel.f16 c, u8, a, b, mode=$n", legal: 2, illegal: 3}
        - {call: "vreducev2.f16 c, a, pattern=$n", legal: 7, illegal: 8}
        - {call: "vreducev2.f16 c, a, pattern=$n", legal: 1, illegal: 0}
        - {call: "pipe_barrier $n", legal: v, illegal: s}

  - name: flags
    <<: *limit
    set: {checks.flag-reserved: off}
    matrix:
      side: *param-sides
      row:
        - {flag: "mte2, v, $n", legal: 7, illegal: 8}
        - {flag: "mte2, v, $n, by_queue=true", legal: 8, illegal: 9}   # a queue's 8 follows from a resource-limit
        - {flag: "mte2, v, $n", legal: 0, illegal: -1}
        - {flag: "v, $n, 0", legal: s, illegal: v}
    program: |
      set_flag $flag
      wait_flag $flag

  - name: copies
    <<: *limit
    matrix:
      side: *param-sides
      row:
        - {call: "copy.f16 a, x, blocks=1, src_gap=$n", legal: 65535, illegal: 65536}
        - {call: "copy.f16 a, x, blocks=1, dst_gap=$n", legal: 65535, illegal: 65536}
        - {call: "copy.f16 a, x, blocks=1, dst_gap=$n", legal: 0, illegal: -1}
        - {call: "copy.f16 a, x, count=$n", legal: 0, illegal: -16}
        - {call: "copy_pad.f16 a, x, bytes=$n", legal: 6, illegal: 7}
        - {call: "copy_pad.f16 a, x, bytes=2, left=$n, pad=0", legal: 16, illegal: 17}
        - {call: "copy_pad.f16 a, x, bytes=2, right=$n, pad=0", legal: 16, illegal: 17}
        - {call: "copy_pad.s64 s64, x64, bytes=8, right=$n, pad=0", legal: 4, illegal: 5}
        - {call: "copy_pad.s64 s64, x64, bytes=8, right=1, pad=$n", legal: 0, illegal: 1}
        - {call: "set_atomic.f32 add\ncopy_pad.f16 x, a, bytes=$n\nset_atomic_none", legal: 4, illegal: 6}

  - name: bursts
    matrix:
      side: *param-sides
      row:
        - {call: "copy.u8 a, x, blocks=1", legal: 4095, illegal: 4096}
        - {call: "copy_pad.u8 a, x, bytes=1", legal: 4095, illegal: 4096}
    tensors:
      a: {at: ub, dtype: u8, shape: [4096, 32]}
      x: {dtype: u8, shape: [4096, 32], fill: 1}
    program: $call, bursts=$n
    expect: {errors: $errors}
