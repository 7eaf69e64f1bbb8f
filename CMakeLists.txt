cmake_minimum_required(VERSION 3.20)
project(flyback VERSION 0.1.0 LANGUAGES C)

option(FLYBACK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FLYBACK_WERROR "Treat warnings as errors" OFF)
option(FLYBACK_WINDOW "Give play its window, if SDL2 is there" ON)
option(FLYBACK_FUZZ "Build libFuzzer's targets too, with Clang and the sanitizers" OFF)
option(FLYBACK_TESTS "Build the tests and the benchmark" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# Line numbers are all that a backtrace needs. For a debugger, choose the build type Debug.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wundef -Wvla -Wwrite-strings -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(FLYBACK_WERROR)
  add_compile_options(-Werror)
endif()
if(FLYBACK_SANITIZE)
  add_compile_options(-Og -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # Only what runs for every cycle or pixel repays the time that it takes to optimise it.
  file(GLOB_RECURSE hot_sources src/cpu/*.c src/chips/*.c src/machines/*.c src/check/*.c src/image/*.c src/kits/*twin*.c)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O1)
endif()

if(FLYBACK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET gio-2.0>=2.70 gmodule-no-export-2.0 lua5.4 spng cgif jansson libspectrum)
find_program(COMPILE_RESOURCES glib-compile-resources REQUIRED)
find_program(ACME acme REQUIRED)

# The machines are plain C11. This target cannot see GLib, which keeps them so.
file(GLOB core_sources CONFIGURE_DEPENDS src/cpu/*.c src/chips/*.c src/machines/*.c src/machines/bbc_os/*.c
     src/image/*_palette.c)
add_library(flyback_core STATIC ${core_sources})
target_include_directories(flyback_core PUBLIC include src)
target_link_libraries(flyback_core PUBLIC m)

file(GLOB bbc_os_sources CONFIGURE_DEPENDS src/machines/bbc_os/*.asm)
set(bbc_os ${PROJECT_BINARY_DIR}/generated/machines/bbc_os)
add_custom_command(
  OUTPUT ${bbc_os}/os.rom
  COMMAND ${CMAKE_COMMAND} -E make_directory ${bbc_os}
  COMMAND ${ACME} --strict-segments --format plain --outfile ${bbc_os}/os.rom os.asm
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src/machines/bbc_os
  DEPENDS ${bbc_os_sources})

# That ROM, the kits' assembly sources, the report page, the new games and the findings' pages are built into the executable.
file(GLOB_RECURSE in_src CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src src/kits/*.asm src/kits/*.inc
     src/report/page/web/* src/starter/files/*)
file(GLOB in_docs CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/docs docs/findings/*.md)
string(REGEX REPLACE "([^;]+);?" "<file>\\1</file>" embedded_files "${in_src};${in_docs}")
configure_file(src/resources.xml generated/resources.xml @ONLY)
list(TRANSFORM in_src PREPEND src/)
list(TRANSFORM in_docs PREPEND docs/)
foreach(extension c h)
  add_custom_command(
    OUTPUT generated/resources.${extension}
    COMMAND ${CMAKE_COMMAND} -E make_directory generated
    COMMAND ${COMPILE_RESOURCES} --generate --c-name embedded --sourcedir generated --sourcedir
            ${PROJECT_SOURCE_DIR}/src --sourcedir ${PROJECT_SOURCE_DIR}/docs --target generated/resources.${extension}
            generated/resources.xml
    DEPENDS ${PROJECT_BINARY_DIR}/generated/resources.xml ${in_src} ${in_docs} ${bbc_os}/os.rom)
endforeach()
add_custom_target(flyback_resources DEPENDS generated/resources.c generated/resources.h)
set_source_files_properties(${PROJECT_BINARY_DIR}/generated/resources.c PROPERTIES COMPILE_OPTIONS -w)

file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM tool_sources ${core_sources})
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
file(GLOB_RECURSE window_sources CONFIGURE_DEPENDS src/window/*.c)
file(GLOB library_sources CONFIGURE_DEPENDS src/library/*.c)
list(REMOVE_ITEM tool_sources ${cli_sources} ${window_sources} ${library_sources})
add_library(flyback_tools STATIC ${tool_sources} generated/resources.c generated/resources.h)
add_dependencies(flyback_tools flyback_resources)
target_include_directories(flyback_tools SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(flyback_tools PUBLIC _POSIX_C_SOURCE=200809L FLYBACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(flyback_tools PUBLIC flyback_core PkgConfig::LIBRARIES)
include(cmake/git_url.cmake)

# Nothing links SDL2: the window takes its headers, and loads it when it opens.
set(oldest_sdl2 2.0.22)
pkg_check_modules(SDL2 sdl2>=${oldest_sdl2})
if(FLYBACK_WINDOW AND SDL2_FOUND)
  list(FILTER window_sources EXCLUDE REGEX "/no_window.c$")
else()
  list(FILTER window_sources EXCLUDE REGEX "/window/sdl/[^/]*$")
endif()
add_library(flyback_window STATIC ${window_sources})
target_include_directories(flyback_window SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
target_compile_definitions(flyback_window PRIVATE _GNU_SOURCE)
target_link_libraries(flyback_window PUBLIC flyback_tools)

add_executable(flyback ${cli_sources})
target_link_libraries(flyback PRIVATE flyback_window flyback_tools)

# libflyback shows only what flyback.h declares. It is never unloaded, since GLib keeps pointers into it.
add_library(flyback_library SHARED ${library_sources})
target_include_directories(flyback_library PUBLIC include)
target_link_libraries(flyback_library PRIVATE flyback_tools)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(flyback_library PRIVATE LINKER:-z,nodelete LINKER:--as-needed LINKER:--exclude-libs,ALL)
endif()
set_target_properties(flyback_library PROPERTIES OUTPUT_NAME flyback VERSION ${PROJECT_VERSION}
                                                 SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

include(cmake/install.cmake)

if(FLYBACK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/fuzz)
endif()
