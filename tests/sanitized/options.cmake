# The build of `./lab test sanitized`. Without NDEBUG, Eigen and ImGui check their indices too.

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
# Checks at every use of a pointer would double the time to compile. AddressSanitizer catches a null
# or stray pointer anyway, and WebAssembly needs no alignment.
add_compile_options(-O1 ${sanitizers} -fsanitize-address-outline-instrumentation
  -fno-sanitize=null,alignment,vptr,pointer-overflow,object-size,function
  -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE)
add_link_options(${sanitizers} --profiling-funcs --pre-js=${CMAKE_CURRENT_LIST_DIR}/runtime.js)
# The shadow memory comes on top of this, and all must stay below 2 GB.
set(CONVERGE_MEMORY 1536MB)
add_link_options(-sMAXIMUM_MEMORY=${CONVERGE_MEMORY})

# Reading the same headers again would be half of the work.
function(precompile_headers)
  set(common <algorithm> <array> <cmath> <functional> <map> <memory> <numeric> <optional> <ranges>
    <span> <string> <variant> <vector>)
  foreach(target formula lab plot ui)
    target_precompile_headers(${target} PRIVATE ${common})
  endforeach()
  foreach(target numerics labs)
    target_precompile_headers(${target} PRIVATE ${common} <Eigen/Core>)
  endforeach()
  target_precompile_headers(unit_tests PRIVATE ${common} <Eigen/Core> <gmock/gmock.h>)
endfunction()
cmake_language(DEFER CALL precompile_headers)
# The compiler cache would only be filled with objects that no other build can use.
set(CMAKE_CXX_COMPILER_LAUNCHER "")
