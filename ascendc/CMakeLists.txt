find_path(LIBDW_INCLUDE_DIR elfutils/libdw.h REQUIRED)
vusim_part(ascendc EXCLUDE "^instrument/" PUBLIC vusim_model PRIVATE dw elf ${CMAKE_DL_LIBS})
target_include_directories(vusim_ascendc SYSTEM PRIVATE ${LIBDW_INCLUDE_DIR})
target_include_directories(vusim_ascendc PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

add_subdirectory(instrument)

# The hooks, for kernel code that is built here or by a project that has this one in its tree.
include(${PROJECT_SOURCE_DIR}/cmake/package/Hooks.cmake)
set(plugin ${PROJECT_BINARY_DIR}/lib/vusim/instrument.so)
vusim_hook_flags(hook_flags ${plugin} "${VUSIM_PLUGIN_GCC}")
set(is_ours "$<PATH:IS_PREFIX,${PROJECT_SOURCE_DIR},$<TARGET_PROPERTY:SOURCE_DIR>>")
target_compile_options(vusim_ascendc INTERFACE "$<BUILD_INTERFACE:$<$<NOT:${is_ours}>:${hook_flags}>>")
if(TARGET vusim_instrument)
  add_dependencies(vusim_ascendc vusim_instrument)
  set(hooks_depend ${plugin})
endif()
if(VUSIM_BUILD_TESTS)
  set_source_files_properties(tests/findings_test.cpp tests/language_test.cpp PROPERTIES
                              COMPILE_OPTIONS "${hook_flags}" OBJECT_DEPENDS "${hooks_depend}")
endif()
