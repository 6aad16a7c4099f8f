cmake_minimum_required(VERSION 3.25)
project(platform LANGUAGES CXX)

if(NOT TARGET vusim::tlm)
  find_package(vusim 0.1 REQUIRED COMPONENTS tlm)
endif()

add_executable(example_platform platform.cpp)
target_link_libraries(example_platform PRIVATE vusim::tlm)

if(VUSIM_BUILD_TESTS)
  add_test(NAME example_platform COMMAND example_platform)
endif()
