# Tests are built by the target `tests`, so that a plain build stays short.

if(SLOTBENCH_TESTS)
  enable_testing()
  add_custom_target(tests)
  find_package(doctest REQUIRED)
  file(CONFIGURE OUTPUT test_main.cc
       CONTENT "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n")
  add_library(slotbench_test_main STATIC EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/test_main.cc")
  target_link_libraries(slotbench_test_main PUBLIC doctest::doctest)
  target_include_directories(slotbench_test_main INTERFACE "${PROJECT_SOURCE_DIR}")
endif()

# slotbench_add_test(NAME SOURCES ... [LIBRARIES ...] [DEFINITIONS ...] [DEPENDS ...])
# makes one program, and a test for each of its *_test.cc files.
function(slotbench_add_test name)
  if(NOT SLOTBENCH_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;DEFINITIONS;DEPENDS")
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  slotbench_compile_together(${name})
  target_link_libraries(${name} PRIVATE slotbench_test_main ${arg_LIBRARIES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS})
  target_compile_options(${name} PRIVATE -O0)
  add_dependencies(tests ${name} ${arg_DEPENDS})
  foreach(source IN LISTS arg_SOURCES)
    if(source MATCHES "([a-z0-9_]+_test)[.]cc$")
      add_test(NAME ${CMAKE_MATCH_1} COMMAND ${name} "--source-file=*/${CMAKE_MATCH_0}")
      # Such a run has found no test to run.
      set_tests_properties(${CMAKE_MATCH_1} PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")
    endif()
  endforeach()
endfunction()
