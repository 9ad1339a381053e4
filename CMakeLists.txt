cmake_minimum_required(VERSION 3.28)
project(ConvergeLab LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

option(SANITIZE "Stop at the first bad access, undefined operation or failed assertion" OFF)
if(SANITIZE)
  include(tests/sanitized/options.cmake)
else()
  add_compile_options(-O2 -DNDEBUG)
  set(CONVERGE_FOR_SIZE -Os)
  set(CONVERGE_MEMORY 4GB)
endif()

# Eigen vectorises only when it sees SSE, which Emscripten maps to WebAssembly SIMD.
add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
add_link_options(-fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)
set(CONVERGE_WARNINGS -Wall -Wextra -Werror -Wno-missing-field-initializers)

include(FetchContent)
FetchContent_Declare(imgui URL https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz)
FetchContent_Declare(googletest SYSTEM EXCLUDE_FROM_ALL
  URL https://github.com/google/googletest/archive/refs/tags/v1.16.0.tar.gz)
set(INSTALL_GTEST OFF)
set(gtest_disable_pthreads ON)
FetchContent_MakeAvailable(imgui googletest)
foreach(library gtest gmock gmock_main)
  target_compile_options(${library} PRIVATE -w)
endforeach()

add_library(eigen INTERFACE)
target_include_directories(eigen SYSTEM INTERFACE ${EIGEN_INCLUDE_DIR})

file(GLOB imgui_sources ${imgui_SOURCE_DIR}/imgui*.cpp)
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
target_compile_options(imgui PRIVATE ${CONVERGE_FOR_SIZE} -w)
target_compile_definitions(imgui PUBLIC "ImDrawIdx=unsigned" IMGUI_DISABLE_DEMO_WINDOWS
  IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DISABLE_OBSOLETE_FUNCTIONS)

add_subdirectory(src)
add_subdirectory(tests)
