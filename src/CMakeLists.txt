# A layer is one folder. It sees its own headers and those of the layers that it names, so an
# include against the grain fails to compile.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  set(headers ${CMAKE_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${headers}/${name} SYMBOLIC)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${headers})
  target_link_libraries(${name} PUBLIC ${ARGN})
  target_compile_options(${name} PRIVATE ${CONVERGE_WARNINGS})
endfunction()

add_layer(numerics eigen)
add_layer(data)
add_layer(lab data)
add_layer(labs lab numerics)

add_subdirectory(bindings)
