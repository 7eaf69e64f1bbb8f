# CPack runs this on the package's files, to put them as Debian has them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(manual ${share}/doc/flyback)

file(READ ${CMAKE_CURRENT_LIST_DIR}/copyright summary)
file(READ ${manual}/LICENSE mit)
file(READ ${manual}/LICENSE.0BSD zero_clause)
file(WRITE ${manual}/copyright "${summary}\n${mit}\n${zero_clause}")

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${manual}/CHANGELOG.md ${manual}/changelog)
execute_process(COMMAND gzip -9n ${share}/man/man1/flyback.1 ${manual}/changelog COMMAND_ERROR_IS_FATAL ANY)
