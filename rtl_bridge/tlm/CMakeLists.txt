if(NOT SYSTEMC_FOUND)
  return()
endif()

vusim_part(tlm PUBLIC vusim_ascendc PkgConfig::SYSTEMC)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/platform ${PROJECT_BINARY_DIR}/examples/platform)

if(VUSIM_BUILD_TESTS)
  # A program of its own, since it elaborates, and SystemC supplies its main.
  add_executable(tlm_tests ../tests/tlm/accelerator_test.cpp)
  set_target_properties(tlm_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(tlm_tests PRIVATE -O0)
  target_link_libraries(tlm_tests PRIVATE vusim_tlm GTest::gmock)
  gtest_discover_tests(tlm_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX tlm. PROPERTIES TIMEOUT 600)
endif()
