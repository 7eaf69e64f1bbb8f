set(targets media listings recordings maps)
list(TRANSFORM targets APPEND .c OUTPUT_VARIABLE target_sources)
add_library(fuzz_targets STATIC bundle.c ${target_sources})
target_link_libraries(fuzz_targets PUBLIC flyback_tools)
target_link_libraries(flyback_tests PRIVATE fuzz_targets)

if(NOT FLYBACK_FUZZ)
  # This one is only for the compiler's warnings, and for lint.
  add_library(fuzzer OBJECT fuzzer.c)
  target_compile_definitions(fuzzer PRIVATE TARGET=fuzz_media)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  return()
endif()

# Clang would count NULL + 0 as an overflow, which is how every loop over an empty array begins.
target_compile_options(flyback_core PUBLIC -fno-sanitize=pointer-overflow)

# What the fuzzers should steer by is the parsers. Counting the branches of the rest would only slow them.
file(GLOB uncounted ${PROJECT_SOURCE_DIR}/src/cpu/*.c ${PROJECT_SOURCE_DIR}/src/chips/*.c
     ${PROJECT_SOURCE_DIR}/src/machines/*.c ${PROJECT_SOURCE_DIR}/src/image/*.c
     ${PROJECT_SOURCE_DIR}/src/media/memory.c)
list(FILTER uncounted EXCLUDE REGEX "_(disc|dos|basic).c$")
set_property(SOURCE ${uncounted} DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
set_source_files_properties(bundle.c fuzzer.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
file(GLOB analyses ${PROJECT_SOURCE_DIR}/src/map/*.c)
set_property(SOURCE ${analyses} DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

add_custom_target(fuzzers DEPENDS flyback)
foreach(target ${targets})
  add_executable(fuzz_${target} fuzzer.c)
  target_compile_definitions(fuzz_${target} PRIVATE TARGET=fuzz_${target})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${target})
endforeach()
