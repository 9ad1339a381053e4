function(add_bindings name layer)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(${name}_bindings OBJECT ${sources})
  target_include_directories(${name}_bindings PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name}_bindings PUBLIC ${layer} embind)
  target_compile_options(${name}_bindings PRIVATE ${CONVERGE_WARNINGS} -Os)
endfunction()

# The host hands each module its compiled WebAssembly, so one file serves page, worker and Node.
function(add_module name)
  add_executable(${name}_module)
  set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX)
  target_link_libraries(${name}_module PRIVATE ${ARGN})
  # Binaryen, which -O2 brings in, is most of the wait after a change to one lab.
  target_link_options(${name}_module PRIVATE $<IF:$<BOOL:${chosen}>,-O1,-O2> -sMODULARIZE
    -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=instantiateWasm)
endfunction()

function(add_engine name labs)
  add_module(${name} engine_bindings ${labs})
  target_link_options(${name}_module PRIVATE -sMAXIMUM_MEMORY=4GB)
endfunction()

add_bindings(engine labs)
add_engine(engine list_all)
target_link_options(engine_module PRIVATE "SHELL:--emit-tsd engine.d.ts")

# A first visit loads the engine with the labs of one part only. They run on the whole engine's
# JavaScript, whose imports include theirs.
add_custom_target(part_modules)
if(NOT CHOSEN_LABS)
  foreach(part ${parts})
    add_engine(engine-${part} list_${part})
    add_dependencies(part_modules engine-${part}_module)
  endforeach()
endif()

add_bindings(ui ui)
add_module(ui ui_bindings)
target_link_options(ui_module PRIVATE "SHELL:--emit-tsd ui.d.ts" -sMIN_WEBGL_VERSION=2
  -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sEXPORTED_RUNTIME_METHODS=GL)
