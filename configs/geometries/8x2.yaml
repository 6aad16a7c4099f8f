# No real chip: a UB with half the bank groups, to run the RTL on a second geometry.
vusim: 1
extends: ascend910b
ub: {size_bytes: 256KiB, bank_groups: 8, banks_per_group: 2}
