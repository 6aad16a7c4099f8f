# find_package(tikicpulib): a target for each chip. What links to one is a test for a CPU, and is compiled by vusim cc.

include("${CMAKE_CURRENT_LIST_DIR}/Prefix.cmake")
include(GNUInstallDirs)

# vusim cc refuses a chip that it does not model, by its name.
foreach(chip IN ITEMS 310B1 310P 310P1 310P3 910 910A 910B 910B1 910B2 910B2C 910B3 910B4 910_93 910_9362 910_9372
                      910_9381 910_9382 910_9391 910_9392 950 950PR_9599 ${SOC_VERSION})
  string(REGEX REPLACE "^[Aa]scend" "" chip ${chip})
  string(TOLOWER ascend${chip} in_lower_case)
  foreach(name IN ITEMS Ascend${chip} ascend${chip} ${in_lower_case})
    if(NOT TARGET tikicpulib::${name})
      add_library(tikicpulib::${name} INTERFACE IMPORTED GLOBAL)
      set_target_properties(tikicpulib::${name} PROPERTIES
        INTERFACE_COMPILE_DEFINITIONS "ASCENDC_CPU_DEBUG=1;__CCE_KT_TEST__=1"
        INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX,ASC>:--npu-soc=${name}>"
        INTERFACE_LINK_LIBRARIES vusim::cc)
    endif()
  endforeach()
endforeach()
