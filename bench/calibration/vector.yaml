# The vector pipe alone, on one core.
#
# The tables of streams and of isolated instructions give no addresses. Ours put both sources in the same bank
# groups, since every operation with two sources is reported to take two cycles a repeat.
vusim: 1
config: ascend910b1

definitions:
  repeats: &repeats [1, 2, 4, 8, 16]
  # Nothing orders one instruction of a stream after the last, though they write the same bytes.
  stream: &stream
    name: stream
    set: {auto_sync: false, checks.pipe-race: off}
    tensors:
      a: {at: ub, offset: 0, dtype: $t, shape: [2048], fill: 0}
      b: {at: ub, offset: 0x4000, dtype: $t, shape: [2048], fill: 0}
      c: {at: ub, offset: 0x10000, dtype: $t, shape: [2048]}
    program: |
      loop 1000
        $op.$t $operands, repeat=$repeat
      end

cases:
  - name: banks
    description: The sample names no clock. At 1800 MHz each of its figures is a whole number of cycles an Add.
    config: ascend910b
    matrix:
      - {scenario: 1, b: 0x10100, c: 0x20000, blk: 1, rep: 8}
      - {scenario: 2, b: 0x4000, c: 0x10000, blk: 1, rep: 8}
      - {scenario: 3, b: 0x10000, c: 0x14100, blk: 1, rep: 8}
      - {scenario: 4, b: 0x10100, c: 0x4000, blk: 1, rep: 8}
      - {scenario: 5, b: 0x10100, c: 0x4020, blk: 1, rep: 8}
      - {scenario: 6, b: 0x10100, c: 0x10100, blk: 1, rep: 8}
      - {scenario: 7, b: 0x10100, c: 0x10100, blk: 0, rep: 1}
      - {scenario: 8, b: 0x10100, c: 0x10100, blk: 0, rep: 8}
    tensors:
      a: {at: ub, offset: 0, dtype: f32, shape: [4096], fill: 0}
      b: {at: ub, offset: $b, dtype: f32, shape: [4096], fill: 0}
      c: {at: ub, offset: $c, dtype: f32, shape: [4096], fill: 0}
    program: |
      loop 1000
        vadd.f32 c, a{blk=$blk, rep=$rep}, b, mask=64, repeat=64
      end

  - <<: *stream
    matrix:
      form:
        [{op: vadd, t: f32}, {op: vadd, t: s16}, {op: vsub, t: f16}, {op: vmul, t: s32}, {op: vdiv, t: f16},
         {op: vdiv, t: f32}, {op: vmax, t: f32}, {op: vmin, t: s16}, {op: vand, t: u16}, {op: vor, t: s16},
         {op: vmla, t: f32}, {op: vmadd, t: f32}, {op: vaddrelu, t: f16}, {op: vsubrelu, t: f32},
         {op: vgather, t: u32}, {op: vgatherb, t: u32}, {op: vreducev2, t: u32}]
      repeat: *repeats
      operands: ["c, a, b"]

  - <<: *stream
    matrix:
      form:
        [{op: vadds, t: f32}, {op: vmuls, t: s32}, {op: vmaxs, t: f16}, {op: vmins, t: f32},
         {op: vlrelu, t: f16}, {op: vaxpy, t: f32}, {op: vshl, t: s16}, {op: vshr, t: u32}]
      repeat: *repeats
      operands: ["c, a, 1"]

  - <<: *stream
    matrix:
      form:
        [{op: vabs, t: f16}, {op: vexp, t: f16}, {op: vexp, t: f32}, {op: vln, t: f32}, {op: vsqrt, t: f16},
         {op: vrec, t: f32}, {op: vrsqrt, t: f16}, {op: vrelu, t: f32}, {op: vnot, t: u16},
         {op: vcopy, t: s32}, {op: vbrcb, t: u32}, {op: vcadd, t: f16}, {op: vcadd, t: f32},
         {op: vcmax, t: f32}, {op: vcmin, t: f16}, {op: vcgadd, t: f16}, {op: vcgadd, t: f32},
         {op: vcgmax, t: f32}, {op: vcgmin, t: f16}, {op: vcpadd, t: f32}]
      repeat: *repeats
      operands: ["c, a"]

  - <<: *stream
    matrix:
      form:
        - {op: vector_dup, t: s32, operands: "c, 1", a: s32, b: s32, c: s32}
        - {op: vconv, t: f32.bf16, operands: "c, a, round=rint", a: f32, b: f32, c: bf16}
        - {op: vconv, t: f16.f32, operands: "c, a", a: f16, b: f16, c: f32}
        - {op: vaddreluconv, t: f32.f16, operands: "c, a, b", a: f32, b: f32, c: f16}
        - {op: vsubreluconv, t: f16.s8, operands: "c, a, b", a: f16, b: f16, c: s8}
        - {op: vmulconv, t: f16.s8, operands: "c, a, b", a: f16, b: f16, c: s8}
        - {op: vcmpv, t: f32, operands: "c, a, b, cmp=lt", a: f32, b: f32, c: u8}
        - {op: vcmpvs, t: f16, operands: "c, a, 1, cmp=lt", a: f16, b: f16, c: u8}
        - {op: vsel_cmpmask, t: f32, operands: "c, a, b, mode=0", a: f32, b: f32, c: f32}
        - {op: vgather, t: u16, operands: "c, a, b", a: u16, b: u32, c: u16}
      repeat: *repeats
    tensors:
      a: {at: ub, offset: 0, dtype: $a, shape: [2048], fill: 0}
      b: {at: ub, offset: 0x4000, dtype: $b, shape: [2048], fill: 0}
      c: {at: ub, offset: 0x10000, dtype: $c, shape: [2048]}

  - name: isolated
    config: ascend910b3
    matrix:
      form:
        - {op: vadd, t: f32, lanes: 64, operands: "c, a, b"}
        - {op: vsub, t: f32, lanes: 64, operands: "c, a, b"}
        - {op: vmul, t: f32, lanes: 64, operands: "c, a, b"}
        - {op: vdiv, t: f32, lanes: 64, operands: "c, a, b"}
        - {op: vmax, t: f32, lanes: 64, operands: "c, a, b"}
        - {op: vand, t: s16, lanes: 128, operands: "c, a, b"}
        - {op: vor, t: s16, lanes: 128, operands: "c, a, b"}
        - {op: vmuls, t: f32, lanes: 64, operands: "c, a, 1"}
        - {op: vmaxs, t: f32, lanes: 64, operands: "c, a, 1"}
        - {op: vlrelu, t: f32, lanes: 64, operands: "c, a, 1"}
        - {op: vrelu, t: f32, lanes: 64, operands: "c, a"}
        - {op: vrsqrt, t: f32, lanes: 64, operands: "c, a"}
        - {op: vexp, t: f32, lanes: 64, operands: "c, a"}
        - {op: vln, t: f32, lanes: 64, operands: "c, a"}
      repeat: [1, 2, 4, 8, 16, 32, 64, 128]
    tensors:
      a: {at: ub, offset: 0, dtype: $t, shape: [128, $lanes], fill: 0}
      b: {at: ub, offset: 0x8000, dtype: $t, shape: [128, $lanes], fill: 0}
      c: {at: ub, offset: 0x10000, dtype: $t, shape: [128, $lanes]}
    program: |
      $op.$t $operands, repeat=$repeat
