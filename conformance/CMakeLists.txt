vusim_part(conformance PUBLIC vusim_formats vusim_model vusim_isa PRIVATE vusim_kernels TEST_LIBRARIES mpfr gmp)
