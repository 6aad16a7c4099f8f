vusim: 1
name: </title></script><b id=injected>
workloads: [{suite: suite.yaml, filter: '<img*'}]
sweep:
  ub.bank_groups: [8, 16, 32, 64]
constraints: [ub.bank_groups <= 32]
baseline: {ub.bank_groups: 16}
