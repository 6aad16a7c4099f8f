vusim: 1
description: How many bank groups pay, and does a swizzle or a second port buy the same for less?
config: ascend910b
workloads: [workloads/softmax.yaml, workloads/nd_to_nz.yaml]
sweep:
  ub.bank_groups: [4, 8, 16, 32, 64]
  ub.address_mapping: [linear, xor]
  ub.read_ports: [1, 2]
baseline: {ub.bank_groups: 16, ub.address_mapping: linear, ub.read_ports: 1}
