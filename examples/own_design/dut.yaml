vusim: 1
name: minivec
top: minivec_wrapper
files: [rtl/minivec.f, minivec_wrapper.sv]
ub: {size_bytes: 256KiB}
operations:
  - {op: vadd, types: [s16, s32]}
  - {op: vsub, types: [s16, s32]}
  - {op: vmax, types: [s16, s32]}
  - {op: vmin, types: [s16, s32]}
  - {op: vadds, types: [s16, s32]}
  - {op: vector_dup, types: [s16, u16, s32, u32]}
  - vand
  - vor
