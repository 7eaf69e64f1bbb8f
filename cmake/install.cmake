# What is installed. Nothing names the prefix, so any can be given as it is installed.
include(GNUInstallDirs)
set(made ${PROJECT_BINARY_DIR}/packaging)
file(MAKE_DIRECTORY ${made})

install(TARGETS flyback flyback_library)
install(DIRECTORY include/flyback TYPE INCLUDE)

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
configure_file(src/library/flyback.pc.in ${made}/flyback.pc @ONLY)
install(FILES ${made}/flyback.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The manual keeps its layout, so that its links hold.
install(FILES README.md CHANGELOG.md LICENSE LICENSE.0BSD TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(NOT UNIX)
  return()
endif()

file(RELATIVE_PATH headers_from_manual ${CMAKE_INSTALL_FULL_DOCDIR}/include ${CMAKE_INSTALL_FULL_INCLUDEDIR}/flyback)
file(CREATE_LINK ${headers_from_manual} ${made}/headers SYMBOLIC)
install(FILES ${made}/headers DESTINATION ${CMAKE_INSTALL_DOCDIR}/include RENAME flyback)

# The manual page and the completions are written from the executable's own help.
file(GLOB finding_ids CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/docs/findings docs/findings/*.md)
string(REGEX REPLACE "\\.md;" " " finding_ids "${finding_ids}")
string(REGEX REPLACE "\\.md$" "" finding_ids "${finding_ids}")

function(install_from_help writer name folder)
  set(scripts ${PROJECT_SOURCE_DIR}/packaging/from_help)
  add_custom_command(
    OUTPUT ${made}/${name}
    COMMAND ${CMAKE_COMMAND} -E env FLYBACK=$<TARGET_FILE:flyback> VERSION=${PROJECT_VERSION} FINDING_IDS=${finding_ids}
            awk -f ${scripts}/read.awk -f ${scripts}/${writer}.awk ${ARGN} > ${made}/${name}
    DEPENDS flyback ${scripts}/read.awk ${scripts}/${writer}.awk ${ARGN}
    VERBATIM)
  add_custom_target(flyback_for_${writer} ALL DEPENDS ${made}/${name})
  install(FILES ${made}/${name} DESTINATION ${folder})
endfunction()

install_from_help(man flyback.1 ${CMAKE_INSTALL_MANDIR}/man1 ${PROJECT_SOURCE_DIR}/packaging/flyback.1.in)
install_from_help(bash flyback ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_from_help(zsh _flyback ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install_from_help(fish flyback.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

include(cmake/debian.cmake)
