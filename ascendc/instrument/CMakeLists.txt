# The plug-in for g++ that puts the hooks of ../raw/ into users' code. It serves only the release that builds it.

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=plugin/include OUTPUT_VARIABLE gcc_headers
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR NOT EXISTS ${gcc_headers}/gcc-plugin.h)
  message(WARNING "Kernels' raw loads and stores will go unchecked: that takes g++ and its plug-in headers "
                  "(on Debian, gcc-12-plugin-dev)")
  return()
endif()

set(VUSIM_PLUGIN_GCC ${CMAKE_CXX_COMPILER_VERSION} CACHE INTERNAL "")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(vusim_instrument MODULE ${sources})
set_target_properties(vusim_instrument PROPERTIES PREFIX "" OUTPUT_NAME instrument DEFINE_SYMBOL ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/vusim)
target_include_directories(vusim_instrument PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(vusim_instrument SYSTEM PRIVATE ${gcc_headers})
# It is built as the compiler that loads it was.
target_compile_options(vusim_instrument PRIVATE -fno-rtti -fno-sanitize=all)
target_link_options(vusim_instrument PRIVATE -fno-sanitize=all)
