# The rules that judge only kernels. These cases need a C++ compiler.
vusim: 1
tags: cc

cases:
  - name: mask-left-behind
    source: careless_kernels.asc
    args: [7, false]
    expect: {warnings: [{rule: mask-state, line: 8}]}

  - name: mask-restored
    set: {checks.mask-state: error}
    source: careless_kernels.asc
    args: [7, true]

  - name: failed-assertion
    set: {checks.assertion: error}
    source: careless_kernels.asc
    args: [129, true]
    expect: {errors: [{rule: assertion, line: 7}]}
