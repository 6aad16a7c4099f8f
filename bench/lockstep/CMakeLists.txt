add_executable(vusim_lockstep_bench lockstep_speed.cpp)
target_link_libraries(vusim_lockstep_bench PRIVATE vusim_rtl_bridge fmt::fmt)
target_compile_definitions(vusim_lockstep_bench PRIVATE VUSIM_WORKLOADS="${CMAKE_CURRENT_SOURCE_DIR}/workloads.yaml")
