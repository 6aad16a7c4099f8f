# What `cmake --install` lays out. Every part of it finds the others by relative paths, so the folders are fixed and
# the prefix can move.

set(package_folder lib/cmake/vusim)
set(data_folder share/vusim)

# install_component(NAME PART...): the libraries that `find_package(vusim COMPONENTS NAME)` imports.
function(install_component name)
  foreach(part IN LISTS ARGN)
    set_target_properties(vusim_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS vusim_${part} EXPORT vusim_${name} ARCHIVE DESTINATION lib LIBRARY DESTINATION lib
            INCLUDES DESTINATION include/vusim)
    add_dependencies(vusim_installed_files vusim_${part})
  endforeach()
  install(EXPORT vusim_${name} NAMESPACE vusim:: FILE ${name}.cmake DESTINATION ${package_folder})
endfunction()

# install_data(FOLDER...), each at its path in the checkout, so that the manual's paths and links hold.
function(install_data)
  foreach(folder IN LISTS ARGN)
    install(DIRECTORY ${folder}/ DESTINATION ${data_folder}/${folder} USE_SOURCE_PERMISSIONS
            PATTERN vusim-out EXCLUDE PATTERN build EXCLUDE)
  endforeach()
endfunction()

add_custom_target(vusim_installed_files)

install_component(model isa model)
set(public_headers isa/assembler.h model/chip.h model/timing/estimate.h)

if(NOT VUSIM_MODEL_ONLY)
  install_component(ascendc ascendc)
  target_include_directories(vusim_ascendc INTERFACE $<INSTALL_INTERFACE:include/vusim/ascendc/include>
                                                     $<INSTALL_INTERFACE:include/vusim/runtime/include>)
  if(TARGET vusim_instrument)
    install(TARGETS vusim_instrument LIBRARY DESTINATION lib/vusim)
  endif()
  install_component(dpi dpi)
  list(APPEND public_headers ascendc/launch.h ascendc/include/*.h runtime/include/*.h rtl_bridge/dpi/vusim_dpi.h)
  if(TARGET vusim_tlm)
    install_component(tlm tlm)
    list(APPEND public_headers rtl_bridge/tlm/accelerator.h)
  endif()

  install(TARGETS vusim vusim_acl RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
  add_dependencies(vusim_installed_files vusim)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake/ASC DESTINATION lib/cmake)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/vusim/include DESTINATION lib/vusim)
  install(FILES cmake/package/layout.txt DESTINATION lib/vusim)

  install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION ${data_folder})
  install_data(configs conformance/suites docs examples rtl_bridge/rtl schemas)
  install(FILES bench/calibration/silicon.yaml DESTINATION ${data_folder}/bench/calibration)
  install(DIRECTORY rtl_bridge/dpi DESTINATION ${data_folder}/rtl_bridge FILES_MATCHING REGEX "\\.(sv|h)$")
  install(FILES rtl_bridge/tests/dpi/testbench.sv rtl_bridge/tests/dpi/core_testbench.sv
          DESTINATION ${data_folder}/rtl_bridge/tests/dpi)
endif()

install(CODE "include([[${CMAKE_CURRENT_LIST_DIR}/InstallHeaders.cmake]])
              install_headers([[${PROJECT_SOURCE_DIR}]] [[${public_headers}]])")

if(NOT VUSIM_MODEL_ONLY)
  install(DIRECTORY runtime/toolkit DESTINATION ${data_folder} USE_SOURCE_PERMISSIONS)
  install(CODE "include([[${CMAKE_CURRENT_LIST_DIR}/Toolkit.cmake]])
                install_toolkit_links(${CMAKE_SYSTEM_PROCESSOR})")
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(vusimConfigVersion.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/package/vusimConfig.cmake vusimConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vusimConfig.cmake ${PROJECT_BINARY_DIR}/vusimConfigVersion.cmake cmake/package/Hooks.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL AND NOT VUSIM_MODEL_ONLY)
  include(${CMAKE_CURRENT_LIST_DIR}/DebianPackage.cmake)
  if(VUSIM_BUILD_TESTS)
    foreach(way prefix deb fetch)
      add_test(NAME install.${way} COMMAND ${PROJECT_SOURCE_DIR}/scripts/test_install ${PROJECT_BINARY_DIR} ${way})
      set_tests_properties(install.${way} PROPERTIES LABELS cc)
    endforeach()
    # The README's test leaves the built-in design in the cache.
    set_tests_properties(install.prefix PROPERTIES DEPENDS readme)
  endif()
endif()
