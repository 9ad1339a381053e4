# The host hands each module its compiled WebAssembly, so one file serves page, worker and Node.
function(add_module name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_module ${sources})
  set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name})
  target_include_directories(${name}_module PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name}_module PRIVATE ${ARGN} embind)
  target_compile_options(${name}_module PRIVATE ${CONVERGE_WARNINGS} -Os)
  target_link_options(${name}_module PRIVATE -O2 -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm
    "SHELL:--emit-tsd ${name}.d.ts")
endfunction()

add_module(engine labs)
target_link_options(engine_module PRIVATE -sMAXIMUM_MEMORY=4GB)

add_module(ui ui)
target_link_options(ui_module PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sEXPORTED_RUNTIME_METHODS=GL)
