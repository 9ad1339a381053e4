# Reads catalogue.inc, keeping only CHOSEN_LABS where that is set. It gives `labs_sources`, and an
# object library that lists the labs for each module: list_all, and list_ID for each of `ids`.

set(generated ${CMAKE_BINARY_DIR}/generated)
string(REPLACE "," ";" chosen "${CHOSEN_LABS}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS labs/catalogue.inc)
file(STRINGS labs/catalogue.inc lines REGEX "^LAB")
file(GLOB labs_sources CONFIGURE_DEPENDS labs/*.cpp labs/shared/*.cpp)

foreach(line ${lines})
  if(NOT line MATCHES [[^LAB\("([a-z-]+)/([a-z-]+)", ([A-Za-z]+)\)$]])
    message(FATAL_ERROR "catalogue.inc: write LAB(\"PART/ID\", function), not ${line}")
  endif()
  set(part ${CMAKE_MATCH_1})
  set(id ${CMAKE_MATCH_2})
  if(chosen AND NOT id IN_LIST chosen)
    continue()
  endif()
  list(APPEND ids ${id})
  list(APPEND labs_of_all ${CMAKE_MATCH_3})
  set(labs_of_${id} ${CMAKE_MATCH_3})

  # A lab is one translation unit: its files share most headers, so that is four times as quick.
  file(GLOB includes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} labs/${part}/${id}/*.cpp)
  list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"  // NOLINT(bugprone-suspicious-include)")
  list(JOIN includes "\n" includes)
  file(CONFIGURE OUTPUT ${generated}/labs/${id}.cpp CONTENT "@includes@\n" @ONLY)
  list(APPEND labs_sources ${generated}/labs/${id}.cpp)
endforeach()

foreach(name all ${ids})
  list(JOIN labs_of_${name} "(), " declarations)
  list(JOIN labs_of_${name} ", " functions)
  file(CONFIGURE OUTPUT ${generated}/lists/${name}.cpp @ONLY CONTENT [[
namespace converge {
struct LabDeclaration;
LabDeclaration @declarations@();
extern LabDeclaration (*const kLinkedLabs[])() = {@functions@, nullptr};
}
]])
  add_library(list_${name} OBJECT EXCLUDE_FROM_ALL ${generated}/lists/${name}.cpp)
endforeach()
