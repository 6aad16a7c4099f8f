cmake_minimum_required(VERSION 3.16)
project(compilers C CXX)

add_library(fill SHARED fill.cc)
target_compile_options(fill PRIVATE -xcce -Xhost-start -Xhost-end "SHELL:-mllvm -cce-aicore-addr-transform"
                                    --cce-aicore-arch=dav-c220-vec -ferror-limit=1 -Wshadow-all -Wall -Werror)
target_link_options(fill PRIVATE --cce-fatobj-link -s)

add_executable(in_c in_c.c)
