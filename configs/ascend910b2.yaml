# Ascend 910B2, which is the default machine under its full name.
vusim: 1
extends: ascend910b
