function(add_bindings name layer)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(${name}_bindings OBJECT ${sources})
  target_include_directories(${name}_bindings PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name}_bindings PUBLIC ${layer} embind)
  target_compile_options(${name}_bindings PRIVATE ${CONVERGE_WARNINGS} ${CONVERGE_FOR_SIZE})
endfunction()

# The host hands each module its compiled WebAssembly, so one file serves page, worker and Node.
function(add_module name)
  add_executable(${name}_module)
  set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX)
  target_link_libraries(${name}_module PRIVATE ${ARGN})
  target_link_options(${name}_module PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm)
endfunction()

function(add_engine name labs)
  add_module(${name} engine_bindings ${labs})
  target_link_options(${name}_module PRIVATE -sMAXIMUM_MEMORY=${CONVERGE_MEMORY})
endfunction()

# Binaryen, which -O2 brings in, saves a tenth of the size and takes nine tenths of the link.
set(link_level $<IF:$<OR:$<BOOL:${chosen}>,$<BOOL:${SANITIZE}>>,-O1,-O2>)

add_bindings(engine labs)
add_engine(engine list_all)
target_link_options(engine_module PRIVATE ${link_level} "SHELL:--emit-tsd engine.d.ts")

# A first visit loads an engine with one lab only. It runs on the whole engine's JavaScript, whose
# imports include its own.
add_custom_target(small_engines)
if(NOT chosen)
  foreach(id ${ids})
    add_engine(engine-${id} list_${id})
    target_link_options(engine-${id}_module PRIVATE -O1 -Wl,--compress-relocations)
    add_dependencies(small_engines engine-${id}_module)
  endforeach()
endif()

add_bindings(ui ui)
add_module(ui ui_bindings)
target_link_options(ui_module PRIVATE ${link_level} "SHELL:--emit-tsd ui.d.ts" -sMIN_WEBGL_VERSION=2
  -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sEXPORTED_RUNTIME_METHODS=GL)
