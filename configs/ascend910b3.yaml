# Ascend 910B3. All else is assumed to be as on the 910B2.
vusim: 1
extends: ascend910b

cores: 40        # documented
clock_mhz: 1800  # documented
