# Ascend 910B4. All else, the L2 and the off-chip bandwidth included, is assumed to be as on the 910B2.
vusim: 1
extends: ascend910b

cores: 40            # assumed to be as on the 910B3
clock_mhz: 1650      # documented

timing:
  calibrated: false  # none of the published figures is known to be of this chip
