# Legal, but some products are too large for f16. Run it with --stop-on inf.
vusim: 1
cases:
  - name: overflow
    operator: scale
    attrs: {factor: 500}
    tensors:
      x: {dtype: f16, shape: [256], ramp: {start: 1, step: 1}}
    expect:
      tensors:
        y: {ramp: {start: 500, step: 500}}
