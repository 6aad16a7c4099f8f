# An operator that has only its definition and its entry. All else belongs to the collection around it.
vusim: 1
cases:
  - name: borrowed-tiling
    operator: math/magnitude
    tensors:
      x: {dtype: f32, values: [-1, 2, -3, 4, -5, 6, -7, 8]}
    expect:
      tensors:
        y: {values: [11, 12, 13, 14, 15, 16, 17, 18]}
  - name: the-collections-own-macro
    operator: math/magnitude
    tensors:
      x: {dtype: f32, values: [1, 2, 3]}
    expect: {rejected: "in our words: 3 elements fill no whole blocks"}
