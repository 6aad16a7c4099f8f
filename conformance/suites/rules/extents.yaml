# operand-bounds: each call runs with a tensor x that just fits its extent, and with one that is just short.
vusim: 1

definitions:
  sides: &sides [{size: $fits, errors: []}, {size: $short, errors: [operand-bounds]}]
  extent: &extent
    tensors:
      x: {at: ub, dtype: $t, shape: [$size], fill: 0}
      a: {at: ub, dtype: f16, offset: 8192, shape: [2304], fill: 1}
      c: {at: ub, dtype: f16, shape: [512], fill: 1}
      work: {at: ub, dtype: f16, shape: [256]}
      wide: {at: ub, dtype: f32, shape: [256], fill: 1}
      u8: {at: ub, dtype: u8, shape: [64], fill: 0}
      u16: {at: ub, dtype: u16, shape: [512], fill: 0}
      offsets: {at: ub, dtype: u32, shape: [256], fill: 0}
      g: {dtype: f16, shape: [512], fill: 1}
    program: $call
    expect: {errors: $errors}
  in-counter-mode: &in-counter-mode
    <<: *extent
    program: |
      set_mask_count
      set_vector_mask $n
      $call

cases:
  - name: elementwise
    <<: *extent
    config: $chip
    matrix:
      side: *sides
      chip: [ascend910b, ascend310p]
      t: [f16]
      row:
        - {call: "vadd.f16 x, a, a, mask=17, repeat=2", fits: 145, short: 144}
        - {call: "vadd.f16 c, x, a, mask=128, repeat=2", fits: 256, short: 255}
        - {call: "vadd.f16 c, a, x{blk=3, rep=30}, mask=40, repeat=3", fits: 1064, short: 1063}
        - {call: "vabs.f16 c, x{rep=0}, mask=100, repeat=4", fits: 100, short: 99}
        - {call: "vabs.f16 c, x{blk=0}, mask=5", fits: 5, short: 4}
        - {call: "vabs.f16 c, x{blk=0}, mask=18", fits: 16, short: 15}   # the first block reads all of it
        - {call: "vadds.f16 x, a, 1, bits=0x8001, repeat=2", fits: 144, short: 143}
        - {call: "vadds.f16 c, x, 1, bits=0x80000000000000000000000000000000", fits: 128, short: 127}
        - {call: "vadds.f16 c, x{blk=0}, 1, bits=0x10008", fits: 4, short: 3}   # lane 3 lies past lane 16
        - {call: "vector_dup.f16 x, 1, count=129", fits: 129, short: 128}
        - {call: "vector_dup.f16 x[16], 1, count=10", fits: 26, short: 25}
        - {call: "create_vec_index.f16 x, 0, count=129", fits: 129, short: 128}
        - {call: "get_value.f16 x[9]", fits: 10, short: 9}
        - {call: "set_value.f16 x[9], 0", fits: 10, short: 9}

  - name: elementwise-by-counter
    <<: *in-counter-mode
    matrix:
      side: *sides
      t: [f16]
      row:
        - {call: "vabs.f16 x, a", n: 130, fits: 130, short: 129}
        - {call: "vabs.f16 x, a, repeat=9", n: 256, fits: 256, short: 255}
        - {call: "vabs.f16 x{rep=16}, a", n: 130, fits: 258, short: 257}
        - {call: "vabs.f16 c, x{blk=4, rep=1}", n: 130, fits: 464, short: 463}   # the whole repeat beats the tail

  - name: mixed-widths
    <<: *extent
    matrix:
      side: *sides
      row:
        - {t: f16, call: "vconv.f16.f32 wide, x, mask=64, repeat=2", fits: 128, short: 127}
        - {t: f16, call: "vconv.f32.f16 x{blk=2, rep=8}, wide, mask=64, repeat=2", fits: 240, short: 239}
        - {t: f32, call: "vmla.f16.f32 x, a, a, count=65", fits: 65, short: 64}
        - {t: s8, call: "vconv.f16.s8 x{rep=8}, a, mask=33, repeat=2", fits: 289, short: 288}
        - {t: s4, call: "vconv.f16.s4 x, a, count=130", fits: 130, short: 128}
        - {t: s64, call: "vconv.f32.s64 x, wide, round=rint, repeat=3", fits: 96, short: 95}

  - name: broadcast-compare-and-select
    <<: *extent
    matrix:
      side: *sides
      row:
        - {t: f16, call: "vbrcb.f16 x{blk=2, rep=16}, a, mask=1, repeat=2", fits: 496, short: 495}
        - {t: f16, call: "vbrcb.f16 c, x, repeat=3", fits: 24, short: 23}
        - {t: f16, call: "vcmpv.f16 u8, x, a, cmp=lt, mask=1, repeat=2", fits: 256, short: 255}
        - {t: f16, call: "vcmpv.f16 u8, a, x{rep=9}, cmp=lt, mask=1, repeat=2", fits: 272, short: 271}
        - {t: f16, call: "vcmpvs.f16 u8, x, 0, cmp=lt, mask=1, repeat=2", fits: 256, short: 255}
        - {t: u8, call: "vcmpv.f16 x{rep=16}, a, a, cmp=lt, repeat=3", fits: 48, short: 47}
        - {t: u8, call: "vcmpvs.f32 x, wide, 0, cmp=lt, count=192", fits: 24, short: 23}
        - {t: f16, call: "vcmp.f16 a, x, cmp=lt, mask=20", fits: 20, short: 19}
        - {t: u8, call: "get_cmpmask x", fits: 16, short: 15}
        - {t: f16, call: "vsel.f16 x, u8, a, 0, mode=1, mask=17, repeat=2", fits: 145, short: 144}
        - {t: f16, call: "vsel.f16 c, u8, a, x, mode=2, mask=17, repeat=2", fits: 145, short: 144}
        - {t: u8, call: "vsel.f16 c, x, a, a, mode=0, mask=17, repeat=3", fits: 3, short: 2}
        - {t: u8, call: "vsel.f16 c, x, a, a, mode=0, count=200", fits: 16, short: 15}
        - {t: u8, call: "vsel.f16 c, x, a, 0, mode=1, count=129", fits: 17, short: 16}
        - {t: u8, call: "vsel.f16 c, x, a, a, mode=2, mask=17, repeat=3", fits: 35, short: 34}

  - name: reductions
    <<: *extent
    matrix:
      side: *sides
      t: [f16]
      row:
        - {call: "vcadd.f16 c, x, mask=17, repeat=2", fits: 145, short: 144}
        - {call: "vcadd.f16 x{rep=3}, a, repeat=3", fits: 7, short: 6}
        - {call: "vcadd.f16 x, a, count=129", fits: 2, short: 1}
        - {call: "vcmax.f16 x{rep=3}, a, repeat=3", fits: 14, short: 13}
        - {call: "vcmax.f16 x{rep=3}, a, order=value, repeat=3", fits: 7, short: 6}
        - {call: "vcmin.f16 x{rep=3}, a, order=index, repeat=3", fits: 14, short: 13}
        - {call: "vcgadd.f16 c, x{blk=2}, mask=17", fits: 33, short: 32}
        - {call: "vcgadd.f16 x{rep=2}, a, mask=33, repeat=3", fits: 35, short: 34}
        - {call: "vcgmax.f16 x, a, repeat=2", fits: 16, short: 15}   # half a block for each repeat
        - {call: "vcpadd.f16 x{rep=2}, a, mask=5, repeat=2", fits: 131, short: 130}
        - {call: "vcpadd.f16 x, a, mask=2, repeat=2", fits: 65, short: 64}   # 128 bytes apart, whatever the mask

  - name: reductions-by-counter
    <<: *in-counter-mode
    matrix:
      side: *sides
      t: [f16]
      row:
        - {call: "vcadd.f16 x{rep=2}, a", n: 257, fits: 5, short: 4}
        - {call: "vcgadd.f16 x, a", n: 130, fits: 9, short: 8}
        - {call: "vcgadd.f16 x{rep=0}, a", n: 130, fits: 8, short: 7}
        - {call: "vcpadd.f16 x, a", n: 131, fits: 66, short: 65}
        - {call: "vcpadd.f16 x{rep=0}, a", n: 131, fits: 64, short: 63}

  - name: full-reductions
    <<: *extent
    config: $chip
    matrix:
      side: *sides
      chip: [ascend910b, ascend310p]
      t: [f16]
      row:
        - {call: "reduce_sum.f16 c, x{rep=16}, work, mask=17, repeat=2", fits: 273, short: 272}
        - {call: "reduce_max.f16 c, x, work, count=300", fits: 300, short: 299}
        - {call: "reduce_sum.f16 x[1], a, work, count=300", fits: 2, short: 1}
        - {call: "reduce_max.f16 x[1], a, work, count=300", fits: 2, short: 1}
        - {call: "reduce_max.f16 x, a, work, index=true, count=300", fits: 2, short: 1}
        # The work buffer: whole blocks for the results of each round.
        - {call: "reduce_sum.f16 c, a, x, repeat=16", fits: 16, short: 15}
        - {call: "reduce_sum.f16 c, a, x, repeat=17", fits: 32, short: 31}
        - {call: "reduce_max.f16 c, a, x, repeat=9", fits: 32, short: 31}
        - {call: "reduce_min.f16 c, a, x, index=true, count=1025", fits: 48, short: 47}
        - {call: "reduce_max.f16 c, a{rep=0}, x, index=true, repeat=64", fits: 144, short: 143}
        - {call: "reduce_max.f16 c, a{rep=0}, x, index=true, repeat=65", fits: 176, short: 175}

  - name: work-buffer-of-a-sum-by-count
    <<: *extent
    config: $chip
    matrix:
      t: [f16]
      call: ["reduce_sum.f16 c, a, x, count=2049"]
      side:
        - {chip: ascend910b, size: 1, errors: []}   # it is not used
        - {chip: ascend310p, size: 32, errors: []}
        - {chip: ascend310p, size: 31, errors: [operand-bounds]}

  - name: gathers
    <<: *extent
    matrix:
      side: *sides
      row:
        - {t: u16, call: "vgatherb.u16 x, u16, offsets, mask=1, repeat=2", fits: 256, short: 255}
        - {t: u16, call: "vgatherb.u16 x{blk=0}, u16, offsets", fits: 128, short: 127}
        - {t: u32, call: "vgatherb.u16 u16[256], u16, x, repeat=2", fits: 16, short: 15}
        - {t: f16, call: "vgather.f16 x{rep=16}, a, offsets, mask=17, repeat=2", fits: 273, short: 272}
        - {t: u32, call: "vgather.f16 c, a, x, mask=17, repeat=2", fits: 145, short: 144}
        - {t: f16, call: "vreducev2.f16 c, x, pattern=1, repeat=2", fits: 256, short: 255}
        - {t: f16, call: "vreducev2.f16 x, a, pattern=3, repeat=2", fits: 64, short: 63}
        - {t: u16, call: "vreducev2.f16 c, a, x{rep=1}, repeat=2", fits: 24, short: 23}

  - name: copies
    <<: *extent
    matrix:
      side: *sides
      t: [f16]
      row:
        - {call: "vcopy.f16 x{blk=2, rep=16}, a, mask=17, repeat=2", fits: 289, short: 288}
        - {call: "copy.f16 x, g, count=32", fits: 32, short: 31}
        - {call: "copy.f16 x, g, bursts=3, blocks=2, src_gap=1, dst_gap=5", fits: 256, short: 255}
        - {call: "copy.f16 g, x, bursts=3, blocks=2, src_gap=1, dst_gap=5", fits: 128, short: 127}
        - {call: "copy_pad.f16 x, g, bytes=2", fits: 16, short: 15}   # up to the block's end
        - {call: "copy_pad.f16 x, g, bursts=2, bytes=30, left=1, right=1, dst_gap=3", fits: 112, short: 111}
        - {call: "copy_pad.f16 g, x, bursts=2, bytes=34, src_gap=1", fits: 80, short: 79}

  - name: vector-copy-counts-each-repeat
    <<: *in-counter-mode
    matrix:
      side: *sides
      t: [f16]
      row:
        - {call: "vcopy.f16 x{rep=16}, a, repeat=2", n: 200, fits: 456, short: 455}
        - {call: "vcopy.f16 c, x, repeat=3", n: 5, fits: 261, short: 260}

  # In 32 bits the first would need 0 bytes.
  - name: sizes-do-not-wrap
    <<: *extent
    matrix:
      side: [{t: f32, size: 64, errors: [operand-bounds]}]
      call:
        - vabs.f32 x, x, count=1073741824
        - vabs.f32 x, x, count=1073741825
        - reduce_sum.f32 wide, x, wide, count=1073741824
        - reduce_max.f32 wide, wide{rep=0}, x, repeat=1073741824

  - name: no-work-needs-no-room
    <<: *extent
    matrix:
      side: [{t: f16, size: 1, errors: []}]
      call:
        - vadd.f16 x, x, x, mask=0, repeat=9
        - vadd.f16 x, x, x, bits=0, repeat=9
        - vadd.f16 x, x, x, repeat=0
        - vadd.f16 x, x, x, count=0
        - vcadd.f16 x, x, repeat=0
        - vcpadd.f16 x, x, repeat=0
        - vbrcb.f16 x, x, repeat=0
        - copy.f16 x, g, bursts=0, blocks=9, dst_gap=9
        - copy.f16 x, g, bursts=9, blocks=0, dst_gap=9
        - copy_pad.f16 x, g, bursts=9, bytes=0, left=1, dst_gap=9
