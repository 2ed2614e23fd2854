# Checks the model against things that this project did not write. `./run validate` runs it.

slotbench_add_suite(loops EXCLUDE_FROM_ALL SOURCES loops_for_model.cc TARGETS ev6x)

add_executable(slotbench_validate EXCLUDE_FROM_ALL hexagon.cc main.cc mca.cc)
set_target_properties(slotbench_validate PROPERTIES
  OUTPUT_NAME slotbench-validate RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
slotbench_compile_together(slotbench_validate)
target_link_libraries(slotbench_validate PRIVATE slotbench_cli)
target_compile_definitions(slotbench_validate PRIVATE
  "SLOTBENCH_A53_BY_LLVM=\"${CMAKE_CURRENT_SOURCE_DIR}/a53-by-llvm.toml\""
  "SLOTBENCH_LOOPS_SUITE=\"${CMAKE_CURRENT_BINARY_DIR}/loops\""
  "SLOTBENCH_LOOPS_SOURCE=\"${CMAKE_CURRENT_SOURCE_DIR}/loops_for_hexagon.cc\"")
add_dependencies(slotbench_validate slotbench_command builtin loops)

# Never built: it puts the file in compile_commands.json, for the linter and for editors.
add_library(slotbench_hexagon_loops OBJECT EXCLUDE_FROM_ALL loops_for_hexagon.cc)
target_compile_options(slotbench_hexagon_loops PRIVATE
                       --target=hexagon -mv66 -mhvx -mhvx-length=64b -ffreestanding)

add_dependencies(tests slotbench_validate)
add_test(NAME hexagon_intervals COMMAND slotbench_validate hexagon)
# The mean misses its aim of 10%, as docs/validation.md explains. This keeps it from growing.
set_tests_properties(hexagon_intervals PROPERTIES
                     PASS_REGULAR_EXPRESSION "over 16 loops: (1?[0-9]|2[01])[.][0-9]%")
