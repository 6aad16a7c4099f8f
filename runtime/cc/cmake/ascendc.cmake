# ascendc_library and its kin: libraries of kernels that a host launches with ACLRT_LAUNCH_KERNEL or <<<>>>.

include("${CMAKE_CURRENT_LIST_DIR}/Prefix.cmake")
include(GNUInstallDirs)

if(NOT TARGET host_intf_pub)
  add_library(host_intf_pub INTERFACE IMPORTED GLOBAL)
  target_link_libraries(host_intf_pub INTERFACE vusim::cc)
endif()

# ascendc_library(NAME [STATIC|SHARED] SOURCE...)
function(ascendc_library name)
  add_library(${name} ${ARGN})
  get_target_property(sources ${name} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.(asc|cce)$")
  set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
  set_property(TARGET ${name} APPEND PROPERTY LINK_LIBRARIES vusim::cc)
  target_compile_options(${name} PRIVATE --launch-stubs)
  if(SOC_VERSION)
    target_compile_options(${name} PRIVATE --npu-soc=${SOC_VERSION})
  endif()
  foreach(kind ARCHIVE LIBRARY)
    if(NOT CMAKE_${kind}_OUTPUT_DIRECTORY)
      set_property(TARGET ${name} PROPERTY ${kind}_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
    endif()
  endforeach()

  # Only the compiler knows the kernels' parameters, so the headers come from the library, and its users wait for them.
  set(headers "${CMAKE_BINARY_DIR}/include/${name}")
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}_headers.stamp")
  file(MAKE_DIRECTORY "${headers}")
  add_custom_command(OUTPUT "${stamp}" DEPENDS ${name} VERBATIM COMMENT "Writing the launch headers of ${name}"
    COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:${name}>" "-DFOLDER=${headers}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LaunchHeaders.cmake"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}")
  add_custom_target(${name}_headers ALL DEPENDS "${stamp}")
  add_library(${name}_launches INTERFACE IMPORTED GLOBAL)
  add_dependencies(${name}_launches ${name}_headers)
  target_link_libraries(${name}_launches INTERFACE vusim::host)
  set_property(TARGET ${name} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${name}_launches)
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${headers}>")

  install(TARGETS ${name} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  install(DIRECTORY "${headers}" DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# Each of these takes NAME [PRIVATE] ITEM...
function(ascendc_compile_definitions name)
  list(TRANSFORM ARGN REPLACE "(^|>:)-D" "\\1")
  target_compile_definitions(${name} PRIVATE ${ARGN})
endfunction()

function(ascendc_compile_options name)
  target_compile_options(${name} PRIVATE ${ARGN})
endfunction()

function(ascendc_include_directories name)
  target_include_directories(${name} PRIVATE ${ARGN})
endfunction()

function(ascendc_fatbin_library)
  message(FATAL_ERROR "not supported by vusim: ascendc_fatbin_library")
endfunction()
