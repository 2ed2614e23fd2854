# What is done with result files: the gate, the exports and the report.

find_package(tomlplusplus REQUIRED)

add_library(slotbench_results STATIC
  charts.cc
  commands.cc
  comparison.cc
  comparison_view.cc
  escape.cc
  exports.cc
  findings.cc
  paired_run.cc
  report.cc
  row.cc
  rules.cc
  stored_file.cc
  timed_change.cc)
slotbench_compile_together(slotbench_results)
target_compile_options(slotbench_results PRIVATE -O1)
target_link_libraries(slotbench_results PUBLIC slotbench_cli PRIVATE tomlplusplus::tomlplusplus)

target_sources(slotbench_command PRIVATE arguments.cc)
target_link_libraries(slotbench_command PRIVATE slotbench_results)

set(assets "${PROJECT_BINARY_DIR}/share/slotbench/report")
configure_file(report.css "${assets}/report.css" COPYONLY)
find_file(SLOTBENCH_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js
          DOC "Chart.js 3, which the report embeds")
if(SLOTBENCH_CHART_JS)
  configure_file("${SLOTBENCH_CHART_JS}" "${assets}/chart.min.js" COPYONLY)
endif()
