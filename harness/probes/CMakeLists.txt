# Tests of the whole path, from the command through every target's runner and back. They use kernels
# that are wrong on purpose, or small enough to count on paper.

slotbench_add_suite(probes EXCLUDE_FROM_ALL SOURCES contrib_kernels.cc faulty_kernels.cc tiny_kernels.cc
                    LIBRARIES slotbench_highway TARGETS host armv7 ev6x)

set(targets host)
set(suites builtin probes)
set(tests ../cli/cli_test.cc ../cli/record_test.cc ../cli/runner_session_test.cc
          ../cli/uart_log_test.cc
          ../results/gate_test.cc
          ../results/outputs_test.cc builtin_test.cc faults_test.cc limits_test.cc list_test.cc
          usage_test.cc)
if(SLOTBENCH_CROSS)
  set(targets host,armv7,ev6x)
  list(APPEND tests counts_test.cc modelled_test.cc)
endif()
if(SLOTBENCH_CROSS AND "aarch64" IN_LIST SLOTBENCH_EXTRA_TARGETS)
  list(APPEND tests aarch64_test.cc)
endif()
if(SLOTBENCH_CROSS AND "armv7-bare" IN_LIST SLOTBENCH_EXTRA_TARGETS)
  slotbench_add_suite(bare_probes EXCLUDE_FROM_ALL SOURCES faulty_kernels.cc TARGETS armv7-bare)
  list(APPEND suites bare_probes)
  list(APPEND tests bare_test.cc)
endif()
find_program(SLOTBENCH_BUSYBOX busybox)
find_program(SLOTBENCH_DROPBEAR dropbear)
if(SLOTBENCH_BUSYBOX AND SLOTBENCH_DROPBEAR)
  list(APPEND tests device_test.cc mock_board.cc)
endif()
find_program(SLOTBENCH_BROWSER chromium-headless-shell)
slotbench_add_test(harness_test SOURCES command.cc ${tests}
  LIBRARIES slotbench_results slotbench_baselines
  DEFINITIONS "SLOTBENCH_COMMAND=\"$<TARGET_FILE:slotbench_command>\""
              "SLOTBENCH_BUILTIN=\"${SLOTBENCH_TOOLS_DIR}/builtin\""
              "SLOTBENCH_PROBES=\"${CMAKE_CURRENT_BINARY_DIR}/probes\""
              "SLOTBENCH_BARE_PROBES=\"${CMAKE_CURRENT_BINARY_DIR}/bare_probes\""
              "SLOTBENCH_FIXTURES=\"${PROJECT_SOURCE_DIR}/harness/results/fixtures\""
              "SLOTBENCH_BROWSER=\"${SLOTBENCH_BROWSER}\""
              "SLOTBENCH_BUSYBOX=\"${SLOTBENCH_BUSYBOX}\""
              "SLOTBENCH_TEST_TARGETS=\"${targets}\""
  DEPENDS slotbench_command ${suites})
