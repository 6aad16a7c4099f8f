vusim_part(isa)
