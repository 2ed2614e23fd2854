find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
# The build without HDRI holds a pixel in half the bytes, and decodes faster by as much.
pkg_search_module(DECODER REQUIRED Magick++-6.Q16 Magick++-6.Q16HDRI Magick++)

add_library(slotbench_cli STATIC
  board.cc
  boot_commands.cc
  check_command.cc
  device.cc
  explain_command.cc
  files.cc
  forked_image.cc
  frames.cc
  image_file.cc
  job_pool.cc
  json_input.cc
  list_command.cc
  loop_view.cc
  machines.cc
  measurement.cc
  plan.cc
  process.cc
  record.cc
  recorded_catalogue.cc
  results_file.cc
  results_table.cc
  run_command.cc
  runner_session.cc
  scene.cc
  source_lines.cc
  suite.cc
  text_table.cc
  uart_log.cc
  "${PROJECT_SOURCE_DIR}/targets/linux/processor.cc")
slotbench_compile_together(slotbench_cli)
# Magick++ includes C headers inside its own namespace, which breaks whatever follows it.
set_source_files_properties(image_file.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(slotbench_cli PUBLIC "SLOTBENCH_VERSION=\"${PROJECT_VERSION}\"")
target_include_directories(slotbench_cli PUBLIC "${PROJECT_SOURCE_DIR}/kernels/include")
target_include_directories(slotbench_cli SYSTEM PRIVATE ${DECODER_INCLUDE_DIRS})
# Magick++'s flags ask for OpenMP, which only its own library uses.
list(FILTER DECODER_CFLAGS_OTHER INCLUDE REGEX "^-D")
target_compile_options(slotbench_cli PRIVATE ${DECODER_CFLAGS_OTHER})
target_link_libraries(slotbench_cli PUBLIC slotbench_model PRIVATE ${DECODER_LINK_LIBRARIES})

add_executable(slotbench_command main.cc measure_arguments.cc program.cc)
add_executable(slotbench::command ALIAS slotbench_command)
set_target_properties(slotbench_command PROPERTIES
  OUTPUT_NAME slotbench EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
slotbench_compile_together(slotbench_command)
# Optimising the option parser takes half a minute, and gains nothing.
target_compile_options(slotbench_command PRIVATE -O0)
target_link_libraries(slotbench_command PRIVATE slotbench_cli CLI11::CLI11)
if(TARGET slotbench_qemu_plugin)
  add_dependencies(slotbench_command slotbench_qemu_plugin)
endif()

slotbench_add_fuzzer(runner_session_fuzz.cc LIBRARIES slotbench_cli)
slotbench_add_fuzzer(uart_log_fuzz.cc LIBRARIES slotbench_cli)
