vusim_part(ascendc EXCLUDE "^(cc|runtime)/" PUBLIC vusim_model vusim_formats)
target_include_directories(vusim_ascendc PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
include(${PROJECT_SOURCE_DIR}/cmake/ForwardingHeaders.cmake)

# For whatever a user's kernel is linked to or loaded into: it may call any of this.
set(archives $<TARGET_FILE:vusim_ascendc>,$<TARGET_FILE:vusim_model>,$<TARGET_FILE:vusim_isa>)
set(whole_api LINKER:--whole-archive,${archives},--no-whole-archive)

add_subdirectory(cc)
add_subdirectory(runtime)
