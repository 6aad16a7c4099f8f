cmake_minimum_required(VERSION 3.16)
project(operators)
find_package(ASC REQUIRED)

set(TYPE RUN CACHE STRING "RUN, SHARED or STATIC")
set(ASCEND_COMPUTE_UNIT ascend950 ascend910b CACHE STRING "The chips")
npu_op_package(${vendor_name} TYPE ${TYPE})
add_subdirectory(op_host)
add_subdirectory(op_kernel)

add_executable(inside EXCLUDE_FROM_ALL ../application/host.cc)
target_link_libraries(inside cust_opapi)
