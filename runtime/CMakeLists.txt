include(${PROJECT_SOURCE_DIR}/cmake/Toolkit.cmake)
list(JOIN vendor_libraries " " vendor_library_words)

# A user's ways out go through ascendc/ending/, which reports first.
set(watched_calls -Wl,--wrap=exit,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit,--wrap=__cxa_throw)

# For whatever a user's kernel is linked to or loaded into: it may call any of this.
set(archives $<TARGET_FILE:vusim_ascendc>,$<TARGET_FILE:vusim_model>,$<TARGET_FILE:vusim_isa>)
set(whole_api LINKER:--whole-archive,${archives},--no-whole-archive)

find_package(nlohmann_json REQUIRED)
vusim_part(runtime EXCLUDE "^(acl|aclnn|tests/aclnn)/" PUBLIC vusim_suite vusim_kernels vusim_report vusim_toolchain vusim_ascendc
           PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# Whoever links vusim::ascendc may call the host's tiling functions, which are all in headers.
target_include_directories(vusim_ascendc INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
include(${PROJECT_SOURCE_DIR}/cmake/ForwardingHeaders.cmake)

set(layout ${PROJECT_BINARY_DIR}/lib/vusim/layout.txt)
target_compile_definitions(vusim_runtime PRIVATE VUSIM_BUILD_LAYOUT="${layout}"
                                                 VUSIM_VENDOR_LIBRARIES="${vendor_library_words}"
                                                 VUSIM_WATCHED_CALLS="${watched_calls}")

# A kernel that is loaded into a program finds the whole API there.
target_link_options(vusim_runtime INTERFACE
                    "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--export-dynamic;${whole_api}>")

# Paths in it count from its own folder. An installed copy gets cmake/package/layout.txt in its place.
file(CONFIGURE OUTPUT ${layout}
     CONTENT "vusim: 1\nheaders: ${PROJECT_SOURCE_DIR}\nruntime: ../libvusim_runtime.so\ndata: ${PROJECT_SOURCE_DIR}\n")

set(package ${PROJECT_BINARY_DIR}/lib/cmake/ASC)
file(GLOB package_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cc/cmake cc/cmake/*)
foreach(file IN LISTS package_files)
  configure_file(cc/cmake/${file} ${package}/${file} @ONLY)
endforeach()

file(GLOB_RECURSE toolkit_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} toolkit/*)
foreach(file IN LISTS toolkit_sources)
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/vusim/${file} COPYONLY)
endforeach()
file(GLOB_RECURSE linked_headers CONFIGURE_DEPENDS include/*.h)
link_toolkit(${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR} ${CMAKE_SYSTEM_PROCESSOR})

add_subdirectory(acl)

if(VUSIM_BUILD_TESTS)
  add_test(NAME build_cache COMMAND runtime_tests --gtest_filter=Compiling*)
  add_test(NAME collection COMMAND vusim run --strict ${CMAKE_CURRENT_SOURCE_DIR}/tests/collection/suite.yaml)
  add_test(NAME collection.overrun COMMAND vusim run ${CMAKE_CURRENT_SOURCE_DIR}/tests/collection/overrun.yaml)
  set_tests_properties(collection.overrun PROPERTIES PASS_REGULAR_EXPRESSION "at [^\n]*/unary\\.h:[0-9]+: vabs")
  set_tests_properties(build_cache collection collection.overrun PROPERTIES LABELS cc ENVIRONMENT VUSIM_CACHE=${PROJECT_BINARY_DIR}/design_cache)
endif()
