vusim: 1
name: bank-conflicts
description: >
  An instruction on an idle pipe takes 24 cycles more than its repeats do, and a repeat takes a cycle for each block
  that it needs from its busiest bank group.
tags: [timing, assumed]

cases:
  # The 8 blocks of a repeat fall into 16 / gcd(stride, 16) groups.
  - name: source-stride
    matrix:
      - {stride: 1, cycles: 56}    # 32 * 1 + 24
      - {stride: 2, cycles: 56}
      - {stride: 4, cycles: 88}    # 32 * 2 + 24
      - {stride: 8, cycles: 152}   # 32 * 4 + 24
      - {stride: 16, cycles: 280}  # 32 * 8 + 24
      - {stride: 17, cycles: 56}   # one block of padding cures it
    tensors: &apart
      a: {at: ub, dtype: f16, shape: [4096], fill: -1}
      c: {at: ub, offset: 64KiB, dtype: f16, shape: [4096]}
    program: |
      vabs.f16 c, a{blk=$stride, rep=1}, repeat=32
    expect: {cycles: [$cycles, $cycles]}

  - name: destination-stride
    matrix:
      - {stride: 16, cycles: 152}  # 16 * 8 + 24
      - {stride: 17, cycles: 40}   # 16 * 1 + 24
    tensors: *apart
    program: |
      vabs.f16 c{blk=$stride, rep=1}, a, repeat=16
    expect: {cycles: [$cycles, $cycles]}

  # The same stride of 16 reaches 1, 2 or 8 groups.
  - name: more-groups
    matrix:
      - {groups: 8, cycles: 280}
      - {groups: 32, cycles: 152}
      - {groups: 128, cycles: 56}
    set: {ub.bank_groups: $groups}
    tensors: *apart
    program: |
      vabs.f16 c, a{blk=16, rep=1}, repeat=32
    expect: {cycles: [$cycles, $cycles]}

  # Two sources use different halves of the groups only if they lie 256 bytes apart, modulo 512.
  - name: source-placement
    matrix:
      - {b: 0x4000, cycles: 152}  # 64 * 2 + 24
      - {b: 0x4100, cycles: 88}   # 64 * 1 + 24
    tensors:
      a: {at: ub, dtype: f32, shape: [4096], fill: 1}
      b: {at: ub, offset: $b, dtype: f32, shape: [4096], fill: 2}
      c: {at: ub, offset: 64KiB, dtype: f32, shape: [4096]}
    program: |
      vadd.f32 c, a, b, repeat=64
    expect: {cycles: [$cycles, $cycles]}

  # A result is written 15 repeats after it was read, to the half of the groups that is not being read then. One
  # block further on, it meets a read in each of the last 49 repeats, unless it lies in other banks.
  - name: destination-placement
    matrix:
      - {c: 0x4000, cycles: 88}
      - {c: 0x4020, cycles: 137}  # 64 + 49 + 24
      - {c: 0x14020, cycles: 88}
    tensors:
      a: {at: ub, dtype: f32, shape: [4096], fill: -1}
      c: {at: ub, offset: $c, dtype: f32, shape: [4096]}
    program: |
      vabs.f32 c, a, repeat=64
    expect: {cycles: [$cycles, $cycles]}
