file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit_tests EXCLUDE_FROM_ALL ${sources})
set_target_properties(unit_tests PROPERTIES SUFFIX .cjs)
target_include_directories(unit_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(unit_tests PRIVATE labs plot GTest::gmock_main)
# Assertion macros are slow to optimise; the code under test keeps the product's flags.
target_compile_options(unit_tests PRIVATE ${CONVERGE_WARNINGS} -O1)
target_link_options(unit_tests PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
