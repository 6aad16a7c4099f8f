add_library(vusim_dpi SHARED vusim_dpi.cpp)
add_library(vusim::dpi ALIAS vusim_dpi)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(vusim_dpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${exports})
target_include_directories(vusim_dpi PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(vusim_dpi PRIVATE vusim_rtl_bridge)
# A simulator may bring a SystemC of its own, which --as-needed keeps ours away from.
target_link_options(vusim_dpi PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined LINKER:--as-needed)

if(VUSIM_BUILD_TESTS)
  add_subdirectory(../tests/dpi tests)
endif()
