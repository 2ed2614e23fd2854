# The two makers of profiles, which run on the host. The runners' own parts are compiled by each
# suite; see targets.cmake.

function(slotbench_add_plugin name file)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_include_directories(${name} SYSTEM PRIVATE "${llvm_headers}")
  set_target_properties(${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${file} LIBRARY_OUTPUT_DIRECTORY "${SLOTBENCH_TOOLS_DIR}"
    CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
  slotbench_compile_together(${name})
endfunction()

find_program(SLOTBENCH_LLVM_CONFIG llvm-config-19)
if(SLOTBENCH_CROSS AND SLOTBENCH_LLVM_CONFIG)
  execute_process(COMMAND "${SLOTBENCH_LLVM_CONFIG}" --includedir
                  OUTPUT_VARIABLE llvm_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND "${SLOTBENCH_LLVM_CONFIG}" --link-shared --libfiles
                  OUTPUT_VARIABLE llvm_library OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

if(EXISTS "${llvm_headers}/llvm/Passes/PassPlugin.h")
  slotbench_add_plugin(slotbench_qemu_plugin qemu-plugin
    qemu/aarch64_decoder.cc
    qemu/arm_decoder.cc
    qemu/basic_blocks.cc
    qemu/disassembler.cc
    qemu/plugin.cc
    qemu/recorder.cc
    qemu/x86_decoder.cc
    reuse.cc)
  target_link_libraries(slotbench_qemu_plugin PRIVATE "${llvm_library}")

  slotbench_add_plugin(slotbench_pass profile-pass
    vliw/pass/dataflow.cc
    vliw/pass/instrument.cc
    vliw/pass/lowering.cc
    vliw/pass/memory_order.cc
    vliw/pass/naming.cc
    vliw/pass/operations.cc
    vliw/pass/plugin.cc)
  # Clang supplies the symbols when it loads the pass, whose own speed does not matter.
  target_compile_options(slotbench_pass PRIVATE -fno-rtti -O1)

  slotbench_add_test(disassembler_test SOURCES qemu/disassembler.cc qemu/disassembler_test.cc
                     LIBRARIES "${llvm_library}")
  if(SLOTBENCH_TESTS)
    target_include_directories(disassembler_test SYSTEM PRIVATE "${llvm_headers}")
  endif()
endif()

file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/bare/boards"
     "${PROJECT_BINARY_DIR}/share/slotbench/boards" SYMBOLIC)

slotbench_add_test(targets_test
  SOURCES targets_test.cc linux/clocks_test.cc linux/clock.cc linux/processor.cc
          qemu/aarch64_decoder.cc qemu/arm_decoder.cc qemu/basic_blocks.cc qemu/x86_decoder.cc
          reuse.cc)

if(SLOTBENCH_TESTS AND SLOTBENCH_CROSS)
  get_target_property(highway_includes hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
  add_test(NAME scalar_armv7_does_not_build
           COMMAND clang++-19 --target=arm-linux-gnueabihf -mcpu=cortex-a8 -mfpu=neon -std=c++20
                   -fsyntax-only -idirafter ${highway_includes} -I${PROJECT_SOURCE_DIR}
                   "${CMAKE_CURRENT_SOURCE_DIR}/neon.cc")
  set_tests_properties(scalar_armv7_does_not_build PROPERTIES
                       PASS_REGULAR_EXPRESSION "this build would not use NEON")
endif()

if(SLOTBENCH_TESTS AND SLOTBENCH_CROSS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang"
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_subdirectory(vliw/conformance)
endif()
