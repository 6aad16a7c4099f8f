cmake_minimum_required(VERSION 3.25)
project(vusim VERSION 0.1.0 LANGUAGES CXX)

option(VUSIM_BUILD_TESTS "Build the unit tests" ${PROJECT_IS_TOP_LEVEL})
option(VUSIM_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Parts.cmake)

# From the ground floor up: a part links, and includes, only parts above it in this list.
foreach(part isa model formats toolchain ascendc kernels conformance explore rtl_bridge cli)
  add_subdirectory(${part})
endforeach()

if(VUSIM_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
