find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus REQUIRED)

add_library(slotbench_model STATIC
  bounds.cc
  checker.cc
  estimate.cc
  graph.cc
  machine.cc
  machine_file.cc
  memory.cc
  placement.cc
  profile_json.cc
  reservations.cc
  scheduler.cc
  spill.cc
  stream.cc
  table_reader.cc
  toml_file.cc)
slotbench_compile_together(slotbench_model)
target_include_directories(slotbench_model PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(slotbench_model
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/slotbench")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/machines"
     "${PROJECT_BINARY_DIR}/share/slotbench/machines" SYMBOLIC)

slotbench_add_test(model_test SOURCES estimate_test.cc machine_file_test.cc property_test.cc
                   LIBRARIES slotbench_model
                   DEFINITIONS "SLOTBENCH_MACHINES=\"${CMAKE_CURRENT_SOURCE_DIR}/machines\"")
