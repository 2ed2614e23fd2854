# Tests of the whole path, from the command through every target's runner and back. They use kernels
# that are wrong on purpose, or small enough to count on paper.

slotbench_add_suite(probes EXCLUDE_FROM_ALL SOURCES contrib_kernels.cc faulty_kernels.cc tiny_kernels.cc
                    LIBRARIES slotbench_highway)

set(targets host)
if(SLOTBENCH_CROSS)
  set(targets host,armv7,ev6x)
endif()
add_library(slotbench_probe_support STATIC EXCLUDE_FROM_ALL command.cc)
target_link_libraries(slotbench_probe_support PUBLIC slotbench_cli slotbench_test_main)
target_compile_definitions(slotbench_probe_support PUBLIC
  "SLOTBENCH_COMMAND=\"$<TARGET_FILE:slotbench_command>\""
  "SLOTBENCH_PROBES=\"${CMAKE_CURRENT_BINARY_DIR}/probes\""
  "SLOTBENCH_TEST_TARGETS=\"${targets}\"")

function(slotbench_add_probe_test name)
  slotbench_add_test(${name} SOURCES ${name}.cc LIBRARIES slotbench_probe_support
                     DEPENDS slotbench_command builtin probes)
endfunction()

slotbench_add_probe_test(builtin_test)
slotbench_add_probe_test(faults_test)
slotbench_add_probe_test(usage_test)
if(SLOTBENCH_CROSS)
  slotbench_add_probe_test(counts_test)
  slotbench_add_probe_test(modelled_test)
endif()
