vusim: 1
cases:
  - name: scale
    matrix: {t: [f16, f32], rows: [1, 200]}
    operator: scale
    attrs: {factor: -0.5}
    tensors:
      x: {dtype: $t, shape: [$rows, 251], ramp: {start: 1, step: 1}}
    expect:
      tensors:
        y: {ramp: {start: -0.5, step: -0.5}}

  - name: no-integers
    operator: scale
    tensors:
      x: {dtype: s32, values: [1, 2, 3]}
    expect: {rejected: s32}
