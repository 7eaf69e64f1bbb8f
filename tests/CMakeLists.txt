pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET cmocka zlib sdl2 x11)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_executable(flyback_tests main.c ${test_sources} ${support_sources})
target_include_directories(flyback_tests PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(flyback_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" FLYBACK_PATH="$<TARGET_FILE:flyback>")
target_link_libraries(flyback_tests PRIVATE flyback_library flyback_window flyback_tools PkgConfig::TEST_LIBRARIES)
add_dependencies(flyback_tests flyback)

# A test installs the library and builds on it as a user would, with the sanitizers if it has them.
get_directory_property(link_options LINK_OPTIONS)
list(JOIN link_options " " link_options)
file(GLOB installing_sources CONFIGURE_DEPENDS test_*installed.c test_manual.c)
set_property(SOURCE ${installing_sources} PROPERTY COMPILE_DEFINITIONS BUILD_FOLDER="${PROJECT_BINARY_DIR}"
             LIBRARY_FOLDER="${CMAKE_INSTALL_LIBDIR}" LINK_OPTIONS="${link_options}")
# This one is only for the compiler's warnings, and for lint.
add_library(port_example OBJECT ../examples/port/compare.c ../examples/port/lander.c)
target_include_directories(port_example PRIVATE ../include)

# The command as it is built without SDL2.
add_executable(flyback_windowless ${cli_sources} ../src/window/no_window.c)
target_link_libraries(flyback_windowless PRIVATE flyback_window flyback_tools)
set_source_files_properties(test_window.c PROPERTIES COMPILE_DEFINITIONS WINDOWLESS_PATH="${CMAKE_CURRENT_BINARY_DIR}/flyback_windowless")
add_dependencies(flyback_tests flyback_windowless)

# test_NAME.c is the group NAME.
foreach(source ${test_sources})
  get_filename_component(stem ${source} NAME_WE)
  string(REGEX REPLACE "^test_" "" group ${stem})
  string(APPEND groups "GROUP(${group})\n")
  # These try the documents, the packaging and another emulator, where the sanitizers have nothing more to find.
  if(FLYBACK_SANITIZE AND group MATCHES "^(manual|package_installed|stella)$")
    continue()
  endif()
  add_test(NAME ${group} COMMAND flyback_tests ${group})
  set_tests_properties(${group} PROPERTIES TIMEOUT 600 ENVIRONMENT "G_SLICE=always-malloc;G_DEBUG=fatal-criticals")
endforeach()
file(CONFIGURE OUTPUT groups.def CONTENT "${groups}")
# The longest start first, so that the cores finish together.
set_tests_properties(faults page film bbc_kit new bbc_scripts explore script kit_random spectrum_kit kit scene reports PROPERTIES COST 1)
