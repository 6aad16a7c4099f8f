# What the packages in this folder share: where vusim is, and how a target comes to be compiled by it.

# Where /lib is a link to /usr/lib, the headers are not beside it.
get_filename_component(VUSIM_PACKAGES "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(VUSIM_PREFIX "${VUSIM_PACKAGES}/../../.." ABSOLUTE)
set(VUSIM_COMMAND "${VUSIM_PREFIX}/bin/vusim")
set(VUSIM_RUNTIME "${VUSIM_PREFIX}/lib/libvusim_runtime.so")
set(VUSIM_TOOLKIT "${VUSIM_PREFIX}/share/vusim/toolkit")

# For functions, which may be called where those variables are out of scope.
set_property(GLOBAL PROPERTY VUSIM_COMMAND "${VUSIM_COMMAND}")

if(TARGET vusim::host)
  return()
endif()

# The toolkit's headers and libraries.
add_library(vusim::host INTERFACE IMPORTED GLOBAL)
set_target_properties(vusim::host PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${VUSIM_TOOLKIT}/include"
  INTERFACE_LINK_DIRECTORIES "${VUSIM_TOOLKIT}/lib64"
  INTERFACE_LINK_LIBRARIES "${VUSIM_RUNTIME};@watched_calls@")

# The C++ sources of whatever links to this are compiled by vusim cc.
add_library(vusim::cc INTERFACE IMPORTED GLOBAL)
set_target_properties(vusim::cc PROPERTIES
  INTERFACE_LINK_LIBRARIES vusim::host INTERFACE_VUSIM_CC ON COMPATIBLE_INTERFACE_BOOL VUSIM_CC)

# A target cannot hand its users a compiler, so each one is given a launcher that asks what it links to.
function(vusim_add_launchers folder)
  get_property(vusim GLOBAL PROPERTY VUSIM_COMMAND)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "INTERFACE_LIBRARY|UTILITY")
      # The tiling functions are all in headers, which need C++20.
      get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
      if(libraries MATCHES "(^|[;:])(tiling_api|platform)($|[;>])")
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES vusim::cc)
      endif()
      get_property(own TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
      set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
                   "$<IF:$<BOOL:$<TARGET_PROPERTY:${target},VUSIM_CC>>,${vusim};cc;--compiler,${own}>")
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    vusim_add_launchers("${below}")
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL vusim_add_launchers "${CMAKE_SOURCE_DIR}")
