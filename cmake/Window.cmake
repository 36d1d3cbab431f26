# The window: the library espalier_ui and the program espalier.
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

espalier_folder(ui espalier_check espalier_figure Qt6::Widgets Qt6::Xml Qt6::Svg ${QSCINTILLA_LIBRARY})
set_target_properties(espalier_ui PROPERTIES AUTOMOC ON)
add_dependencies(espalier_ui espalier-cli) # it draws the pictures
target_precompile_headers(espalier_ui REUSE_FROM window_headers)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS resources/*)
qt_add_resources(espalier_ui resources PREFIX / BASE resources FILES ${resources})
set(pages window formats logics patterns transformation evidence limits departures certificates hybrid mso mu-calculus
          parity pushdown recursive-sorts temporal)
list(TRANSFORM pages REPLACE ".+" "docs/\\0.md")
qt_add_resources(espalier_ui manual PREFIX / BASE docs FILES ${pages})

add_executable(espalier app/window/main.cpp)
target_link_libraries(espalier PRIVATE espalier_ui)
target_compile_definitions(espalier PRIVATE ESPALIER_VERSION="${PROJECT_VERSION}")
