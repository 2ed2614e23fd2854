target_sources(slotbench_platform PRIVATE
  "${CMAKE_CURRENT_LIST_DIR}/../highway_runtime.cc"
  "${CMAKE_CURRENT_LIST_DIR}/../posix/guarded_memory.cc"
  "${CMAKE_CURRENT_LIST_DIR}/../qemu/measure.cc"
  "${CMAKE_CURRENT_LIST_DIR}/instruction_set.cc")
