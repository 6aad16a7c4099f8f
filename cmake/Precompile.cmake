# The library headers that nearly every source includes, parsed once: that takes a third off a build.

option(VUSIM_PRECOMPILE "Precompile the standard, fmt and test headers" OFF)

set(common_headers
    <algorithm> <array> <bit> <cmath> <cstdint> <cstring> <deque> <filesystem> <functional> <map> <memory>
    <optional> <span> <stdexcept> <string> <string_view> <utility> <variant> <vector> <fmt/format.h>)

# A header can be reused only under the flags that it was compiled with, so each kind of target has its own.
function(add_precompiled_headers kind)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
  add_library(vusim_${kind}_headers OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_precompile_headers(vusim_${kind}_headers PRIVATE ${common_headers} ${ARGN})
  target_link_libraries(vusim_${kind}_headers PRIVATE fmt::fmt)
endfunction()

function(vusim_precompile target kind)
  if(VUSIM_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM vusim_${kind}_headers)
  endif()
endfunction()

if(VUSIM_PRECOMPILE)
  add_precompiled_headers(part)
  set_target_properties(vusim_part_headers PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(vusim_part_headers PRIVATE -fno-semantic-interposition)
endif()
if(VUSIM_PRECOMPILE AND VUSIM_BUILD_TESTS)
  add_precompiled_headers(test <fstream> <gmock/gmock.h> <rapidcheck.h>)
  target_link_libraries(vusim_test_headers PRIVATE GTest::gmock rapidcheck)
  target_compile_options(vusim_test_headers PRIVATE -O0)
endif()
