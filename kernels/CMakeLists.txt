vusim_part(kernels PUBLIC vusim_formats vusim_model PRIVATE vusim_ascendc)

# ccache hands the compiler paths that start from the build folder. Reports should name them from the project's root.
file(RELATIVE_PATH kernels_from_build ${CMAKE_BINARY_DIR} ${PROJECT_SOURCE_DIR}/kernels)
target_compile_options(vusim_kernels PRIVATE -fmacro-prefix-map=${kernels_from_build}=kernels)
