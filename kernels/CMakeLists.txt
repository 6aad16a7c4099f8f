vusim_part(kernels PUBLIC vusim_formats vusim_model PRIVATE vusim_ascendc)
