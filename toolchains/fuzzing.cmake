# Fuzzers are programs only in the `fuzz` preset, where the target `fuzzers` builds them.

option(SLOTBENCH_FUZZ "Build the fuzzers, with libFuzzer" OFF)

if(SLOTBENCH_FUZZ)
  add_custom_target(fuzzers)
elseif(SLOTBENCH_TESTS)
  # Never built: it puts them in compile_commands.json as one unit, for the linter. Each has an
  # entry point of the same name, which the unit renames.
  add_library(slotbench_fuzz_sources OBJECT EXCLUDE_FROM_ALL)
  slotbench_compile_together(slotbench_fuzz_sources)
  set_target_properties(slotbench_fuzz_sources PROPERTIES UNITY_BUILD_UNIQUE_ID LLVMFuzzerTestOneInput)
  target_compile_options(slotbench_fuzz_sources PRIVATE -UNDEBUG)
endif()

# slotbench_add_fuzzer(NAME_fuzz.cc [SOURCES ...] [LIBRARIES ...]) makes bin/fuzz_NAME. A reader that
# stands alone is best given in SOURCES, which spares building its whole library.
function(slotbench_add_fuzzer source)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(SLOTBENCH_FUZZ)
    string(REGEX REPLACE "^(.*/)?(.+)_fuzz[.]cc$" "fuzz_\\2" target ${source})
    add_executable(${target} EXCLUDE_FROM_ALL ${arg_SOURCES})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${target})
  elseif(SLOTBENCH_TESTS)
    set(target slotbench_fuzz_sources)
  else()
    return()
  endif()
  target_sources(${target} PRIVATE ${source})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}"
    "${PROJECT_SOURCE_DIR}/harness/api/include" "${PROJECT_SOURCE_DIR}/kernels/include")
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
endfunction()
