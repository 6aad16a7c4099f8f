cmake_minimum_required(VERSION 3.16)
project(stubs CXX)
set(SOC_VERSION Ascend910B4)
set(KIND STATIC CACHE STRING "STATIC or SHARED")
include($ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

ascendc_library(kernels ${KIND} kernels.cc)
ascendc_compile_definitions(kernels PRIVATE HAVE_WORKSPACE $<$<BOOL:ON>:-DHAVE_TILING>)
ascendc_compile_options(kernels PRIVATE -g -forward-options-to-host-compiler -gdwarf-4)

add_executable(plain host.cc)
target_compile_options(plain PRIVATE -std=c++11 -Wall -Wextra -pedantic -Werror -D_GLIBCXX_USE_CXX11_ABI=0)
target_link_libraries(plain kernels ascendcl)

add_executable(checked EXCLUDE_FROM_ALL host.cc)
target_link_libraries(checked kernels host_intf_pub)

find_package(tikicpulib REQUIRED)
add_executable(on_cpu EXCLUDE_FROM_ALL kernels.cc on_cpu.cc)
target_link_libraries(on_cpu tikicpulib::Ascend310P1 ascendcl)
