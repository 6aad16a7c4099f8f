vusim: 1
workloads: [{suite: suite.yaml, filter: '<img*'}]
sweep:
  ub.bank_groups: [8, 16, 32, 64]
  sync.queue_depth: {from: 1, to: 25}
  vector.overhead_cycles: {from: 1, to: 20}
