vusim_part(ascendc PUBLIC vusim_model)
target_include_directories(vusim_ascendc PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
