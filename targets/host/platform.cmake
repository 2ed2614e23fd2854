include("${CMAKE_CURRENT_LIST_DIR}/../linux/platform.cmake")
find_package(benchmark REQUIRED GLOBAL)
target_sources(slotbench_platform PRIVATE "${CMAKE_CURRENT_LIST_DIR}/repeat.cc")
target_link_libraries(slotbench_platform PRIVATE benchmark::benchmark)

# Compiled with each suite's own definitions, so that it knows the same instruction sets.
target_sources(slotbench_platform INTERFACE "${CMAKE_CURRENT_LIST_DIR}/dispatch.cc")
