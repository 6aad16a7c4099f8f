vusim_part(toolchain PRIVATE vusim_formats)
