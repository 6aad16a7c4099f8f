# One core's contiguous copies. The tables give a mean over many; that each waits for the last, and that they use
# the same bytes of GM and so hit L2, is assumed.
vusim: 1

definitions:
  tensors: &tensors
    g: {dtype: u32, shape: [$kib, 256], fill: 0}
    a: {at: ub, dtype: u32, shape: [$kib, 256], fill: 0}

cases:
  - name: load
    matrix:
      chip: [b1, b3]
      size:
        - {kib: 1, blocks: 32}
        - {kib: 4, blocks: 128}
        - {kib: 8, blocks: 256}
        - {kib: 16, blocks: 512}
        - {kib: 24, blocks: 768}
        - {kib: 32, blocks: 1024}
        - {kib: 48, blocks: 1536}
        - {kib: 64, blocks: 2048}
        - {kib: 96, blocks: 3072}
        - {kib: 128, blocks: 4096}
        - {kib: 160, blocks: 5120}
        - {kib: 192, blocks: 6144}
    config: ascend910$chip
    tensors: *tensors
    program: |
      loop 1024
        copy.u32 a, g, bursts=1, blocks=$blocks
        pipe_barrier mte2
      end

  - name: store
    matrix:
      - {kib: 1, blocks: 32}
      - {kib: 4, blocks: 128}
      - {kib: 8, blocks: 256}
      - {kib: 16, blocks: 512}
      - {kib: 24, blocks: 768}
      - {kib: 32, blocks: 1024}
      - {kib: 48, blocks: 1536}
      - {kib: 64, blocks: 2048}
      - {kib: 76, blocks: 2432}
    config: ascend910b1
    tensors: *tensors
    program: |
      loop 1024
        copy.u32 g, a, bursts=1, blocks=$blocks
        pipe_barrier mte3
      end

  - name: move
    description: Within the UB. These overlap, since 1 KiB takes 4 cycles.
    matrix:
      - {kib: 1, blocks: 32}
      - {kib: 8, blocks: 256}
      - {kib: 30, blocks: 960}
      - {kib: 60, blocks: 1920}
    config: ascend910b1
    set: {auto_sync: false, checks.pipe-race: off}
    tensors:
      a: {at: ub, dtype: u32, shape: [$kib, 256], fill: 0}
      c: {at: ub, offset: 0x10000, dtype: u32, shape: [$kib, 256]}
    program: |
      loop 1024
        copy.u32 c, a, bursts=1, blocks=$blocks
      end
