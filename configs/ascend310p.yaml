# Ascend 310P.
vusim: 1

arch: 2002
cores: 8                 # assumed; counts the AI cores only
clock_mhz: 1060          # documented

ub:
  size_bytes: 256KiB     # documented
  bank_groups: 16        # assumed to be as on the 910B
  banks_per_group: 4     # assumed, from banks of the 910B's size

auto_sync: true          # a compiler option, not hardware
float_saturation: true   # documented: this arch always saturates
