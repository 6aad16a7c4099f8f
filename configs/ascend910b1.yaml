# Ascend 910B1. All else is assumed to be as on the 910B2.
vusim: 1
extends: ascend910b

cores: 48        # assumed: the vendor's samples that run at this clock use 48
clock_mhz: 1850  # documented
