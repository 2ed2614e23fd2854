# The commands that apply the library to image files.

find_package(fmt REQUIRED)
find_package(PNG REQUIRED)

add_library(slotbench_tools STATIC
  accuracy.cc
  calibration.cc
  disparity_file.cc
  feature_commands.cc
  feature_file.cc
  feature_picture.cc
  homography.cc
  pfm.cc
  png_file.cc
  stereo_command.cc
  stereo_methods.cc)
slotbench_compile_together(slotbench_tools)
target_link_libraries(slotbench_tools PUBLIC slotbench_cli slotbench_kernels slotbench_threads
                      PRIVATE PNG::PNG)

target_sources(slotbench_command PRIVATE feature_arguments.cc stereo_arguments.cc)
target_link_libraries(slotbench_command PRIVATE slotbench_tools)

if(TARGET slotbench_opencv)
  set(opencv_tests opencv_features_test.cc opencv_stereo_test.cc)
endif()
slotbench_add_test(tools_test
  SOURCES ../probes/command.cc feature_commands_test.cc formats_test.cc stereo_command_test.cc
          ${opencv_tests}
  LIBRARIES slotbench_tools $<TARGET_NAME_IF_EXISTS:slotbench_opencv>
  DEFINITIONS "SLOTBENCH_COMMAND=\"$<TARGET_FILE:slotbench_command>\""
              SLOTBENCH_PROBES="" SLOTBENCH_TEST_TARGETS=""
  DEPENDS slotbench_command)

slotbench_add_fuzzer(feature_file_fuzz.cc SOURCES feature_file.cc ../cli/json_input.cc LIBRARIES fmt::fmt)
foreach(reader calibration homography pfm)
  slotbench_add_fuzzer(${reader}_fuzz.cc SOURCES ${reader}.cc LIBRARIES fmt::fmt)
endforeach()
