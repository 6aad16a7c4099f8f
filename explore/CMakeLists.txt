vusim_part(explore PUBLIC vusim_conformance)
