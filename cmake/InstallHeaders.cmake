# Read at install time, when the headers' `#include` lines are final.

cmake_policy(VERSION 3.25)

# install_headers(ROOT GLOBS): the headers that match, and those that they include from ROOT.
function(install_headers root globs)
  list(TRANSFORM globs PREPEND "${root}/")
  file(GLOB_RECURSE matches RELATIVE "${root}" ${globs})
  set(pending ${matches})
  set(done "")
  while(pending)
    list(POP_BACK pending header)
    if(header IN_LIST done OR NOT EXISTS "${root}/${header}")
      continue()
    endif()
    list(APPEND done ${header})
    cmake_path(GET header PARENT_PATH folder)
    file(INSTALL "${root}/${header}" DESTINATION "${CMAKE_INSTALL_PREFIX}/include/vusim/${folder}")

    file(STRINGS "${root}/${header}" included REGEX "^#include \"")
    list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
    list(APPEND pending ${included})
  endwhile()
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()
