vusim: 1
workloads: [suite.yaml]
sweep:
  ub.size_bytes: [32KiB, 192KiB]
  cores: [1, 4]
