# Tests of the whole path, from the command through every target's runner and back. They use kernels
# that are wrong on purpose, or small enough to count on paper.

slotbench_add_suite(probes EXCLUDE_FROM_ALL SOURCES contrib_kernels.cc faulty_kernels.cc tiny_kernels.cc
                    LIBRARIES slotbench_highway TARGETS host armv7 ev6x)

set(targets host)
set(tests ../cli/cli_test.cc builtin_test.cc faults_test.cc usage_test.cc)
if(SLOTBENCH_CROSS)
  set(targets host,armv7,ev6x)
  list(APPEND tests counts_test.cc modelled_test.cc)
endif()
slotbench_add_test(harness_test SOURCES command.cc ${tests}
  LIBRARIES slotbench_cli slotbench_baselines
  DEFINITIONS "SLOTBENCH_COMMAND=\"$<TARGET_FILE:slotbench_command>\""
              "SLOTBENCH_PROBES=\"${CMAKE_CURRENT_BINARY_DIR}/probes\""
              "SLOTBENCH_TEST_TARGETS=\"${targets}\""
  DEPENDS slotbench_command builtin probes)
