# What the runners for Linux share. Each adds an instruction set, and a Repeat for repeat.h.
target_sources(slotbench_platform PRIVATE
  "${CMAKE_CURRENT_LIST_DIR}/../posix/guarded_memory.cc"
  "${CMAKE_CURRENT_LIST_DIR}/clock.cc"
  "${CMAKE_CURRENT_LIST_DIR}/processor.cc"
  "${CMAKE_CURRENT_LIST_DIR}/timing.cc")
