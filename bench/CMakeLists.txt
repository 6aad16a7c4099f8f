find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(vusim_bench ${sources})
target_link_libraries(vusim_bench PRIVATE vusim_model benchmark::benchmark fmt::fmt)
set_source_files_properties(native_loops.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mf16c;-funroll-loops")

add_subdirectory(calibration)
if(TARGET PkgConfig::SYSTEMC)
  add_subdirectory(lockstep)
endif()
