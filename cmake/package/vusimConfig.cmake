# find_package(vusim [COMPONENTS ascendc tlm dpi]): vusim::model, and a target for each component. Only what is asked
# for needs its libraries.

include(CMakeFindDependencyMacro)

# Where /lib is a link to /usr/lib, the headers are not beside it.
get_filename_component(_vusim_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)

set(_vusim_components model)
foreach(_vusim_component IN LISTS vusim_FIND_COMPONENTS)
  set(vusim_${_vusim_component}_FOUND FALSE)
  if(EXISTS "${_vusim_folder}/${_vusim_component}.cmake")
    list(APPEND _vusim_components ${_vusim_component})
  elseif(vusim_FIND_REQUIRED_${_vusim_component})
    set(vusim_FOUND FALSE)
    set(vusim_NOT_FOUND_MESSAGE
        "It has no component '${_vusim_component}'. A full build has model, ascendc, dpi and, with SystemC, tlm.")
    return()
  endif()
endforeach()

find_dependency(fmt)
find_dependency(Boost CONFIG COMPONENTS context)

if("tlm" IN_LIST _vusim_components)
  list(INSERT _vusim_components 1 ascendc)
  find_dependency(PkgConfig)
  pkg_check_modules(SYSTEMC REQUIRED QUIET IMPORTED_TARGET systemc)
  # Debian's library was built as C++17, and checks that its users say so.
  set_property(TARGET PkgConfig::SYSTEMC APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS SC_CPLUSPLUS=201703L)
endif()

foreach(_vusim_component IN LISTS _vusim_components)
  include("${_vusim_folder}/${_vusim_component}.cmake")
  set(vusim_${_vusim_component}_FOUND TRUE)
endforeach()

if("ascendc" IN_LIST _vusim_components)
  include("${_vusim_folder}/Hooks.cmake")
  vusim_hook_flags(_vusim_flags "${_vusim_folder}/../../vusim/instrument.so" "@VUSIM_PLUGIN_GCC@")
  set_property(TARGET vusim::ascendc PROPERTY INTERFACE_COMPILE_OPTIONS ${_vusim_flags})
endif()
