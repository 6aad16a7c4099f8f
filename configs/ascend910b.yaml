# Ascend 910B2, the default machine.
vusim: 1

arch: 2201
cores: 48                # documented; the 910B3 has 40
clock_mhz: 1800          # documented; the 910B1 runs at 1850 and the 910B4 at 1650

ub:
  size_bytes: 192KiB     # documented
  bank_groups: 16        # documented
  banks_per_group: 3     # documented

auto_sync: true          # a compiler option, not hardware
float_saturation: false  # assumed: the vendor's pages disagree on the start value
