vusim: 1
name: </script><b id=injected>
definitions:
  tensors: &tensors
    a: {at: ub, dtype: f16, shape: [8192], fill: 1}
    c: {at: ub, dtype: f16, shape: [8192], fill: 0}
cases:
  - name: <img id=injected src=x onerror=injected()><!--<script>
    tensors: *tensors
    program: |
      vadds.f16 c{blk=8, rep=64}, a, 1, repeat=8
  - name: wrong
    tensors: *tensors
    program: vadds.f16 c, a, 1, count=8192
    expect: {tensors: {c: {fill: 3}}}
  - name: overrun
    tensors: *tensors
    program: vadds.f16 c, a, 1, count=8200
  - name: later
    skip: <b id=injected>not yet
    program: pipe_barrier all
  - name: untimed
    set: {timing.enabled: false}
    tensors: *tensors
    program: vadds.f16 c, a, 1, count=16
  - name: long
    kernel: histogram_v2
    cores: 8
    attrs: {bins: 16}
    tiling: {tile_bytes: 256}
    tensors:
      x: {dtype: f32, shape: [80000], uniform: [0, 8], seed: 1}
      min: {dtype: f32, values: [0]}
      max: {dtype: f32, values: [8]}
