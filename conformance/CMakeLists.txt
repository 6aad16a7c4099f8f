find_package(nlohmann_json REQUIRED)

vusim_part(conformance PUBLIC vusim_formats vusim_model vusim_isa
           PRIVATE vusim_kernels vusim_cc vusim_toolchain nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
           TEST_LIBRARIES mpfr gmp)

if(VUSIM_BUILD_TESTS)
  add_test(NAME user_kernels COMMAND conformance_tests --gtest_filter=Compiling*)
  set_tests_properties(user_kernels PROPERTIES LABELS cc ENVIRONMENT VUSIM_CACHE=${PROJECT_BINARY_DIR}/design_cache)
endif()
