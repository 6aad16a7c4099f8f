# find_package(ASC): the ASC language, compiled by vusim cc; vusim_add_executable; and the npu_op_* functions.

include("${CMAKE_CURRENT_LIST_DIR}/Prefix.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/OperatorProject.cmake")
file(STRINGS "${VUSIM_PREFIX}/lib/vusim/layout.txt" VUSIM_HEADERS REGEX "^headers: " ENCODING UTF-8)
string(REPLACE "headers: " "" VUSIM_HEADERS "${VUSIM_HEADERS}")
get_filename_component(VUSIM_HEADERS "${VUSIM_HEADERS}" ABSOLUTE BASE_DIR "${VUSIM_PREFIX}/lib/vusim")
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

foreach(library @vendor_library_words@)
  if(NOT TARGET ${library})
    add_library(${library} INTERFACE IMPORTED)
    target_link_libraries(${library} INTERFACE vusim::host)
  endif()
endforeach()

# vusim_add_executable(NAME SOURCE... [CONFIG NAME|FILE] [SET KEY=VALUE...])
#
# A program whose sources, of any extension, are all compiled by vusim cc. Enabling a language takes a macro.
macro(vusim_add_executable name)
  enable_language(ASC)
  vusim_add_asc_target(${name} ${ARGN})
endmacro()

function(vusim_add_asc_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CONFIG" "SET")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  list(FILTER arg_UNPARSED_ARGUMENTS EXCLUDE REGEX "\\.(h|hpp)$")
  set_source_files_properties(${arg_UNPARSED_ARGUMENTS} PROPERTIES LANGUAGE ASC)
  if(arg_CONFIG)
    get_filename_component(file "${arg_CONFIG}" ABSOLUTE)
    if(EXISTS "${file}")
      set(arg_CONFIG "${file}")
    endif()
    target_compile_options(${name} PRIVATE "--config=${arg_CONFIG}")
  endif()
  list(TRANSFORM arg_SET PREPEND --set=)
  target_compile_options(${name} PRIVATE ${arg_SET})
endfunction()
