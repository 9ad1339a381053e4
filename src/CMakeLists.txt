# A layer is one folder. It sees its own headers and those of the layers that it names, so an
# include against the grain fails to compile.
function(add_layer name)
  set(sources ${${name}_sources})
  if(NOT sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  endif()
  set(headers ${CMAKE_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${headers}/${name} SYMBOLIC)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${headers})
  target_link_libraries(${name} PUBLIC ${ARGN})
  target_compile_options(${name} PRIVATE ${CONVERGE_WARNINGS})
endfunction()

add_layer(numerics eigen)
file(GLOB_RECURSE boost_sources CONFIGURE_DEPENDS
  numerics/*distributions.cpp numerics/*big_integer.cpp numerics/precise.cpp)
set_source_files_properties(${boost_sources}
  PROPERTIES COMPILE_OPTIONS "-isystem${BOOST_INCLUDE_DIR};${CONVERGE_FOR_SIZE}")
add_layer(data)
add_layer(formula data)
add_layer(lab formula)
include(labs/catalogue.cmake)
add_layer(labs lab numerics)
# The hot loops are in numerics and formula; above them, a smaller download counts for more.
foreach(layer lab labs)
  target_compile_options(${layer} PRIVATE ${CONVERGE_FOR_SIZE})
endforeach()
add_layer(plot lab)
add_layer(ui plot imgui)

# Each shader file becomes a string constant: dot.vert is kShader_dot_vert.
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader ${shaders})
  cmake_path(GET shader FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${shader} source)
  string(APPEND constants "constexpr const char* kShader_${name} = R\"glsl(${source})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/generated/shaders.h CONTENT "@constants@" @ONLY)
target_include_directories(ui PRIVATE ${CMAKE_BINARY_DIR}/generated)

add_subdirectory(bindings)
