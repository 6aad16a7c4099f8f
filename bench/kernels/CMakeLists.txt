add_executable(vusim_steps steps.cpp)
target_link_libraries(vusim_steps PRIVATE vusim_ascendc fmt::fmt)

add_executable(vusim_large_add large_add.cpp)
target_link_libraries(vusim_large_add PRIVATE vusim_kernels vusim_ascendc fmt::fmt)
set_source_files_properties(large_add.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mf16c")
