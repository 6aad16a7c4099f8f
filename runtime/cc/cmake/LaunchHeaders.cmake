# cmake -DLIBRARY=FILE -DFOLDER=FOLDER -P LaunchHeaders.cmake
#
# Writes aclrtlaunch_NAME.h for each prototype that `vusim cc --launch-stubs` left in the library.

cmake_policy(VERSION 3.18)

file(GLOB stale "${FOLDER}/aclrtlaunch_*.h")
set(prototype "^vusim stub: ([A-Za-z0-9_]+)(\\(.*\\))$")
file(STRINGS "${LIBRARY}" lines REGEX "${prototype}")
foreach(line IN LISTS lines)
  string(REGEX MATCH "${prototype}" line "${line}")
  set(function aclrtlaunch_${CMAKE_MATCH_1})
  list(REMOVE_ITEM stale "${FOLDER}/${function}.h")
  file(CONFIGURE OUTPUT "${FOLDER}/${function}.h" CONTENT "#pragma once

#include \"acl/acl.h\"

#ifndef ACLRT_LAUNCH_KERNEL
#define ACLRT_LAUNCH_KERNEL(kernel) VUSIM_ACL_CALL(aclrtlaunch_##kernel, \"\")
#endif

extern \"C\" uint32_t ${function}${CMAKE_MATCH_2};
")
endforeach()
foreach(header IN LISTS stale)
  file(REMOVE "${header}")
endforeach()
