# The papers' experiments. They need OpenCV and libjpeg-turbo; nothing else needs them.

find_path(SLOTBENCH_TURBOJPEG_HEADERS turbojpeg.h)
if(NOT PROJECT_IS_TOP_LEVEL OR NOT TARGET slotbench_opencv OR NOT SLOTBENCH_TURBOJPEG_HEADERS)
  return()
endif()

# An Arm target joins the studies' own suite once its libjpeg-turbo has been unpacked.
set(targets host)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND targets x86-sse4 x86-avx2 x86-avx512)
endif()
if(EXISTS "${SLOTBENCH_TOOLS_DIR}/sysroots/armhf-jpeg")
  list(APPEND targets armv7)
endif()
if(EXISTS "${SLOTBENCH_TOOLS_DIR}/sysroots/arm64-jpeg")
  list(APPEND targets aarch64)
endif()
add_subdirectory(suite)
slotbench_add_suite(studies
  SOURCES suite/kernels.cc
  SUBDIRECTORIES suite
  LIBRARIES slotbench_scalar_sums slotbench_turbojpeg
  TARGETS ${targets}
  DIRECTORY "${SLOTBENCH_TOOLS_DIR}/studies")

add_library(slotbench_studies STATIC
  bench.cc
  brisk_study.cc
  coding_gain.cc
  coding_study.cc
  curves.cc
  energy_study.cc
  folders.cc
  least_costs.cc
  output.cc
  pair_choice.cc
  pairs_study.cc
  pictures.cc
  rate_grid.cc
  rate_model.cc
  rate_study.cc
  retrieval.cc
  retrieval_set.cc
  retrieval_study.cc
  sequences.cc
  stereo_pairs.cc
  stereo_study.cc
  sweep_cases.cc
  sweep_study.cc)
slotbench_compile_together(slotbench_studies)
target_compile_options(slotbench_studies PRIVATE -O1)
target_link_libraries(slotbench_studies PUBLIC
  slotbench_opencv slotbench_results slotbench_tools slotbench_turbojpeg)

find_package(CLI11 REQUIRED)
add_executable(slotbench_study
  main.cc ../cli/measure_arguments.cc ../cli/program.cc ../tools/feature_arguments.cc)
slotbench_compile_together(slotbench_study)
set_target_properties(slotbench_study PROPERTIES
  OUTPUT_NAME slotbench-study RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
  INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(slotbench_study PRIVATE slotbench_studies CLI11::CLI11)
target_compile_options(slotbench_study PRIVATE -O0)

slotbench_add_test(studies_test
  SOURCES ../probes/command.cc arithmetic_test.cc coding_gain_test.cc pair_choice_test.cc
          retrieval_set_test.cc study_commands_test.cc
  LIBRARIES slotbench_studies
  DEFINITIONS "SLOTBENCH_COMMAND=\"$<TARGET_FILE:slotbench_command>\""
              SLOTBENCH_PROBES="" SLOTBENCH_TEST_TARGETS="" "SLOTBENCH_CROSS=$<BOOL:${SLOTBENCH_CROSS}>"
  DEPENDS slotbench_command slotbench_study builtin studies)
