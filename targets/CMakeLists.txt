# The two makers of profiles, which run on the host. The runners' own parts are compiled by each
# suite; see targets.cmake.

function(slotbench_add_plugin name file)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  set_target_properties(${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${file} LIBRARY_OUTPUT_DIRECTORY "${SLOTBENCH_TOOLS_DIR}"
    CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

slotbench_add_plugin(slotbench_qemu_plugin qemu-plugin
  qemu/arm_decoder.cc qemu/plugin.cc qemu/recorder.cc qemu/x86_decoder.cc reuse.cc)

find_path(SLOTBENCH_LLVM_INCLUDE_DIR llvm/Passes/PassPlugin.h
          PATHS /usr/lib/llvm-19/include /usr/lib64/llvm19/include /usr/lib/llvm19/include
          NO_DEFAULT_PATH)
if(SLOTBENCH_CROSS AND SLOTBENCH_LLVM_INCLUDE_DIR)
  slotbench_add_plugin(slotbench_pass profile-pass
    vliw/pass/dataflow.cc
    vliw/pass/instrument.cc
    vliw/pass/lowering.cc
    vliw/pass/memory_order.cc
    vliw/pass/naming.cc
    vliw/pass/operations.cc
    vliw/pass/plugin.cc)
  target_include_directories(slotbench_pass SYSTEM PRIVATE "${SLOTBENCH_LLVM_INCLUDE_DIR}")
  # Clang supplies the symbols when it loads the pass, whose own speed does not matter.
  target_compile_options(slotbench_pass PRIVATE -fno-rtti -O1)
endif()

slotbench_add_test(targets_test SOURCES targets_test.cc host/clock.cc qemu/arm_decoder.cc
                   qemu/x86_decoder.cc reuse.cc)

if(SLOTBENCH_TESTS AND SLOTBENCH_CROSS)
  get_target_property(highway_includes hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
  add_test(NAME scalar_armv7_does_not_build
           COMMAND clang++-19 --target=arm-linux-gnueabihf -mcpu=cortex-a8 -mfpu=neon -std=c++20
                   -fsyntax-only -idirafter ${highway_includes} -I${PROJECT_SOURCE_DIR}
                   "${CMAKE_CURRENT_SOURCE_DIR}/armv7/instruction_set.cc")
  set_tests_properties(scalar_armv7_does_not_build PROPERTIES
                       PASS_REGULAR_EXPRESSION "this build would not use NEON")
endif()
