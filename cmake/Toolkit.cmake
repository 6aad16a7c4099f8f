# The tree that stands in for the vendor's toolkit. It is a few scripts, and links to the rest of the prefix.

cmake_policy(VERSION 3.25)

# What projects link to beside their kernels. The runtime library stands in for all of it.
set(vendor_libraries
    acl_mdl acl_op_compiler acl_op_executor acl_rt ascend_dump ascend_hal ascendalog ascendc_runtime ascendcl c_sec
    error_manager exe_graph graph graph_base metadef mmpa msprofiler nnopbase npu_drv_camodel opapi opapi_cv opapi_math
    opapi_nn opapi_transformer platform profapi register rt2_registry runtime runtime_camodel tiling_api unified_dlog)

# link_to(TARGET LINK...): relative links, so that the prefix can move.
function(link_to target)
  foreach(link IN LISTS ARGN)
    cmake_path(GET link PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    file(REAL_PATH "${folder}" folder)
    file(RELATIVE_PATH path "${folder}" "${target}")
    file(CREATE_LINK "${path}" "${link}" SYMBOLIC)
    list(APPEND toolkit_files "${link}")
  endforeach()
  return(PROPAGATE toolkit_files)
endfunction()

# link_headers(FROM TO): one by one, since several folders merge into one.
function(link_headers from to)
  file(GLOB_RECURSE headers RELATIVE "${from}" "${from}/*.h")
  foreach(header IN LISTS headers)
    link_to("${from}/${header}" "${to}/${header}")
  endforeach()
  return(PROPAGATE toolkit_files)
endfunction()

# link_toolkit(PREFIX HEADERS CPU) makes the links, and lists them in toolkit_files. HEADERS is what the project's own
# `#include` lines count from.
function(link_toolkit prefix headers cpu)
  file(REAL_PATH "${prefix}" prefix)
  file(REAL_PATH "${headers}" headers)
  set(root "${prefix}/share/vusim/toolkit")

  link_to("${prefix}/bin/vusim" "${root}/bin/vusim")
  link_to("${root}/bin/bisheng" "${root}/bin/ccec")
  link_to("${root}/bin/atc" "${root}/bin/opc" "${root}/toolkit/tools/opbuild/op_build")

  # The loader takes all names of one file for one library, so a process has one device.
  foreach(name IN LISTS vendor_libraries ITEMS vusim_runtime)
    link_to("${prefix}/lib/libvusim_runtime.so" "${root}/lib64/lib${name}.so")
  endforeach()
  link_to("${prefix}/lib/cmake/ASC" "${root}/lib64/cmake")

  file(REMOVE_RECURSE "${root}/include")
  foreach(folder "${prefix}/lib/vusim/include" "${headers}/runtime/include" "${headers}/ascendc/include")
    link_headers("${folder}" "${root}/include")
  endforeach()
  foreach(folder ascendc/include isa model runtime/include)
    link_to("${headers}/${folder}" "${root}/include/${folder}")
  endforeach()

  # Releases of the toolkit differ in where they keep things. Each row is FOLDER:OTHER_PATH,OTHER_PATH...
  foreach(row IN ITEMS
          include:pkg_inc,runtime/include,acllib/include,compiler/include,${cpu}-linux/include,${cpu}-linux/pkg_inc
          lib64:devlib,runtime/lib64,acllib/lib64,compiler/lib64,${cpu}-linux/lib64,${cpu}-linux/devlib
          lib64/cmake:tools/tikcpp/ascendc_kernel_cmake,compiler/tikcpp/ascendc_kernel_cmake,tools/tikicpulib/lib/cmake
          bin:compiler/ccec_compiler/bin,tools/ccec_compiler/bin,tools/bisheng_compiler/bin,${cpu}-linux/bin
          bin:${cpu}-linux/ccec_compiler/bin)
    string(REGEX MATCHALL "[^:,]+" paths ${row})
    list(TRANSFORM paths PREPEND "${root}/")
    link_to(${paths})
  endforeach()
  return(PROPAGATE toolkit_files)
endfunction()

# At install time, once all that the links lead to is there.
function(install_toolkit_links cpu)
  set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
  link_toolkit("${prefix}" "${prefix}/include/vusim" ${cpu})
  file(REAL_PATH "${prefix}" prefix)
  string(REPLACE "${prefix}/" "${CMAKE_INSTALL_PREFIX}/" toolkit_files "${toolkit_files}")
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${toolkit_files})
  return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
endfunction()
