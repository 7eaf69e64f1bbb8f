pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET cmocka zlib)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_executable(flyback_tests main.c ${test_sources} ${support_sources})
target_include_directories(flyback_tests PRIVATE .)
target_compile_definitions(flyback_tests PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" FLYBACK_PATH="$<TARGET_FILE:flyback>")
target_link_libraries(flyback_tests PRIVATE flyback_tools PkgConfig::TEST_LIBRARIES)
add_dependencies(flyback_tests flyback)

# test_NAME.c is the group NAME.
foreach(source ${test_sources})
  get_filename_component(stem ${source} NAME_WE)
  string(REGEX REPLACE "^test_" "" group ${stem})
  add_test(NAME ${group} COMMAND flyback_tests ${group})
  set_tests_properties(${group} PROPERTIES TIMEOUT 600 ENVIRONMENT "G_SLICE=always-malloc;G_DEBUG=fatal-criticals")
endforeach()
