find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)

vusim_part(model PUBLIC vusim_isa PRIVATE Boost::context)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(exec/avx2_functions.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mf16c"
                                                                 SKIP_PRECOMPILE_HEADERS ON)
endif()
