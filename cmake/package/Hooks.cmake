# How code that calls the Ascend C API without `vusim cc` gets the hooks that show its own loads and stores.

# vusim_hook_flags(RESULT PLUGIN GCC_VERSION): gives the flags for the present compiler. The
# plug-in serves only the release of g++ that built it. Any other compiler can only say which bytes it writes.
function(vusim_hook_flags result plugin gcc_version)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_EQUAL gcc_version)
    set(${result} -fplugin=${plugin} PARENT_SCOPE)
    return()
  endif()
  message(STATUS "vusim: this compiler cannot load the plug-in, so kernels' raw loads and stores go unchecked")
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    return()
  endif()
  set(settings instrumentation-with-call-threshold=0 instrument-reads=0 stack=0 globals=0)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    list(TRANSFORM settings PREPEND "--param=asan-")
  else()
    list(TRANSFORM settings PREPEND "SHELL:-mllvm -asan-")
  endif()
  set(${result} -fsanitize=kernel-address ${settings} PARENT_SCOPE)
endfunction()
