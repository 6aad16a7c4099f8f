cmake_minimum_required(VERSION 3.16)
project(application CXX)
find_package(customize REQUIRED)

foreach(kind customize static shared)
  add_executable(${kind} host.cc)
  target_link_libraries(${kind} customize::${kind} nnopbase acl_rt)
endforeach()
