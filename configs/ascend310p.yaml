# Ascend 310P. No usable measurement of it is published, so every cycle count is assumed to be as on the 910B.
vusim: 1
extends: ascend910b

arch: 2002
cores: 8                # assumed; counts the AI cores only
clock_mhz: 1060         # documented

ub:
  size_bytes: 256KiB    # documented
  bank_groups: 16       # assumed to be as on the 910B
  banks_per_group: 4    # assumed, from banks of the 910B's size

float_saturation: true  # documented: this arch always saturates

timing:
  calibrated: false

l2:
  size_bytes: 16MiB     # assumed
  gb_per_s: 510         # assumed: as many bytes per core and cycle as on the 910B

hbm:
  gb_per_s: 204         # assumed
