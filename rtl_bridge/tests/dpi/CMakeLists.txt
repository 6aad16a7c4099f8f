add_executable(dpi_tests library_test.cpp)
set_target_properties(dpi_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(dpi_tests PRIVATE -O0)
target_link_libraries(dpi_tests PRIVATE vusim_dpi vusim_rtl_bridge GTest::gmock GTest::gtest_main)
gtest_discover_tests(dpi_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX dpi.)

if(VERILATOR AND NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  set(bridge ${PROJECT_SOURCE_DIR}/rtl_bridge)
  set(sources ${bridge}/rtl/vusim_isa_pkg.sv ${bridge}/dpi/vusim_dpi_pkg.sv ${bridge}/dpi/vusim_checker.sv
              ${CMAKE_CURRENT_SOURCE_DIR}/testbench.sv)
  set(testbench ${CMAKE_CURRENT_BINARY_DIR}/verilated/Vtestbench)
  list(JOIN CMAKE_CXX_COMPILER_LAUNCHER " " launcher)
  add_custom_command(
    OUTPUT ${testbench}
    COMMAND ${VERILATOR} --binary --top-module testbench --Mdir verilated --unroll-count 4 ${sources}
            -MAKEFLAGS "-s OPT_FAST=-O0 OPT_GLOBAL=-O0 OBJCACHE='${launcher}'"
            -LDFLAGS "$<TARGET_FILE:vusim_dpi> -Wl,-rpath,$<TARGET_FILE_DIR:vusim_dpi>"
    COMMAND ${CMAKE_COMMAND} -E touch ${testbench}
    DEPENDS ${sources}
    VERBATIM)
  add_custom_target(dpi_testbench DEPENDS ${testbench})
  add_dependencies(dpi_testbench vusim_dpi)
  add_dependencies(dpi_tests dpi_testbench)
  target_sources(dpi_tests PRIVATE checker_test.cpp)
  target_compile_definitions(dpi_tests PRIVATE VUSIM_TESTBENCH="${testbench}")
endif()
