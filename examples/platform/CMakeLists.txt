add_executable(example_platform platform.cpp)
target_link_libraries(example_platform PRIVATE vusim::tlm)

if(VUSIM_BUILD_TESTS)
  add_test(NAME example_platform COMMAND example_platform)
endif()
