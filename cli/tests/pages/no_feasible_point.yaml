vusim: 1
workloads: [{suite: suite.yaml, filter: '<img*'}]
sweep:
  ub.bank_groups: [8, 16]
constraints: [area < 1]
