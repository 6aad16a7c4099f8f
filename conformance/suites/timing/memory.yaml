vusim: 1
name: shared-memory
description: >
  A load takes its latency, 550 cycles or 195 from L2, and then its bytes at the slower of two rates: its core's port,
  128 bytes a cycle, and off-chip memory, 827 for all cores together. The first instruction takes 2 cycles to reach
  its pipe.
tags: [timing, assumed]

cases:
  # The same 128 KiB, shared out. Beyond 6 cores, more do not help.
  - name: more-cores
    matrix:
      - {cores: 1, n: 32768, cycles: 1576}  # 2 + 550 + 131072 / 128
      - {cores: 2, n: 16384, cycles: 1064}
      - {cores: 4, n: 8192, cycles: 808}
      - {cores: 8, n: 4096, cycles: 711}    # 2 + 550 + 131072 / 827, rounded up
      - {cores: 32, n: 1024, cycles: 711}
    cores: $cores
    tensors:
      x: {dtype: f32, shape: [32768], fill: 1}
      a: {at: ub, dtype: f32, shape: [$n]}
    program: |
      copy.f32 a, x[$n*core], count=$n
    expect: {cycles: [$cycles, $cycles]}

  - name: loaded-twice
    matrix:
      - {bypass: false, cycles: 1004}  # 2 + 550 + 128, 1 for the barrier, and 195 + 128
      - {bypass: true, cycles: 1359}   # 550 + 128 both times, and the same 3
    tensors:
      x: {dtype: f32, shape: [4096], fill: 1}
      a: {at: ub, dtype: f32, shape: [4096]}
    program: |
      copy.f32 a, x, count=4096, bypass_l2=$bypass
      pipe_barrier mte2
      copy.f32 a, x, count=4096, bypass_l2=$bypass
    expect: {cycles: [$cycles, $cycles]}
