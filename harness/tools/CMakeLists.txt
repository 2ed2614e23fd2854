# The commands that apply the library to image files.

add_library(slotbench_tools STATIC
  pfm.cc)
slotbench_compile_together(slotbench_tools)
target_link_libraries(slotbench_tools PUBLIC slotbench_cli slotbench_kernels)

target_sources(slotbench_command PRIVATE
  arguments.cc)
target_link_libraries(slotbench_command PRIVATE slotbench_tools)

slotbench_add_test(tools_test
  SOURCES ../probes/command.cc
          formats_test.cc
  LIBRARIES slotbench_tools
  DEFINITIONS "SLOTBENCH_COMMAND=\"$<TARGET_FILE:slotbench_command>\""
              SLOTBENCH_PROBES="" SLOTBENCH_TEST_TARGETS=""
  DEPENDS slotbench_command)
