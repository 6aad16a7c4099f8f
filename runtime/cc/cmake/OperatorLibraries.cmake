# Read at install time, for a package of operators whose TYPE is SHARED or STATIC.

cmake_policy(VERSION 3.18)

# Lays out include/, lib/ and a CMake package NAME in DESTINATION, from the vendor's folder BUILT.
function(install_operator_libraries vusim name type built destination)
  file(GLOB_RECURSE objects "${built}/objects/*.o")
  execute_process(COMMAND "${vusim}" cc -lib ${objects} -o "${built}/op_api/lib/lib${name}.a"
                  COMMAND_ERROR_IS_FATAL ANY)
  string(TOLOWER ${type} type)
  file(WRITE "${built}/op_api/lib/cmake/${name}/${name}-config.cmake" "
include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/OperatorLibraries.cmake]])
import_operator_libraries(${name} ${type} \"\${CMAKE_CURRENT_LIST_DIR}/../../..\")
")
  file(INSTALL "${built}/op_api/" DESTINATION "${destination}" USE_SOURCE_PERMISSIONS)
endfunction()

# What that package does. It has NAME::static, NAME::shared, and NAME::NAME for the one that is its TYPE.
function(import_operator_libraries name type prefix)
  if(TARGET ${name}::${name})
    return()
  endif()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Prefix.cmake")
  get_filename_component(prefix "${prefix}" ABSOLUTE)
  set(static "${prefix}/lib/lib${name}.a")
  set(shared "${prefix}/lib/libcust_opapi.so")
  foreach(kind static shared)
    add_library(${name}::${kind} INTERFACE IMPORTED)
    set_target_properties(${name}::${kind} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
                                                      INTERFACE_LINK_LIBRARIES "${${kind}};vusim::host")
  endforeach()
  add_library(${name}::${name} ALIAS ${name}::${type})
endfunction()
