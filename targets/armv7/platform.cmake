include("${CMAKE_CURRENT_LIST_DIR}/../linux/platform.cmake")
target_sources(slotbench_platform PRIVATE
  "${CMAKE_CURRENT_LIST_DIR}/../highway_runtime.cc"
  "${CMAKE_CURRENT_LIST_DIR}/../linux/repeat.cc"
  "${CMAKE_CURRENT_LIST_DIR}/../neon.cc")
