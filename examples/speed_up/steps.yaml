vusim: 1
cases:
  - name: relu
    matrix:
      - {tile: 256, buffers: 1}
      - {tile: 16384, buffers: 1}
      - {tile: 16384, buffers: 2}
    source: relu.asc
    defines: {TILE: $tile, BUFFERS: $buffers}
    tensors:
      x: {dtype: f16, shape: [262144], fill: -3}
      y: {dtype: f16, shape: [262144]}
    args: [x, y, 262144]
    expect:
      tensors: {y: {fill: 0}}
