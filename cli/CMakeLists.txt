find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

vusim_part(cli EXCLUDE "^main\\.cpp$" PUBLIC vusim_explore vusim_rtl_bridge PRIVATE vusim_cc CLI11::CLI11
           TEST_LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(vusim_cli PRIVATE VUSIM_VERSION="${PROJECT_VERSION}")

add_executable(vusim main.cpp)
target_link_libraries(vusim PRIVATE vusim_cli)
add_dependencies(vusim vusim_runtime)

if(VUSIM_BUILD_TESTS)
  add_test(NAME suites COMMAND vusim run --strict --min-coverage 100 conformance/suites
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(suites PROPERTIES LABELS suites)
  foreach(sweep bank_groups double_buffering ub_size)
    add_test(NAME sweeps.${sweep} COMMAND vusim explore --strict ${PROJECT_SOURCE_DIR}/configs/sweeps/${sweep}.yaml
                                          --out sweeps/${sweep})
    set_tests_properties(sweeps.${sweep} PROPERTIES LABELS suites)
  endforeach()
  foreach(config ascend910b ascend310p)
    set(fuzz vusim fuzz --seed 1 --config ${config})
    add_test(NAME fuzz.${config}.legal COMMAND ${fuzz} --count 200)
    add_test(NAME fuzz.${config}.faults COMMAND ${fuzz} --count 330 --faults)
    set_tests_properties(fuzz.${config}.legal fuzz.${config}.faults PROPERTIES LABELS suites)
    if(SYSTEMC_FOUND AND VERILATOR)
      add_test(NAME fuzz.${config}.lockstep COMMAND ${fuzz} --count 20 --cosim --back-pressure 0.2 --no-waveform)
      set_tests_properties(fuzz.${config}.lockstep PROPERTIES LABELS suites
                           ENVIRONMENT VUSIM_CACHE=${PROJECT_BINARY_DIR}/design_cache)
    endif()
  endforeach()
  foreach(way g++ clang++-19 cmake)
    add_test(NAME cc.${way} COMMAND ${PROJECT_SOURCE_DIR}/scripts/test_cc $<TARGET_FILE:vusim> ${way})
    set_tests_properties(cc.${way} PROPERTIES LABELS cc ENVIRONMENT VUSIM_CACHE=${PROJECT_BINARY_DIR}/design_cache)
  endforeach()
  add_test(NAME pages COMMAND ${PROJECT_SOURCE_DIR}/scripts/test_pages $<TARGET_FILE:vusim>)
  set_tests_properties(pages PROPERTIES LABELS browser)
endif()
