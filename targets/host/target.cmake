slotbench_define_target(host PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake" TIMED DEFAULT)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  foreach(level sse4 avx2 avx512)
    slotbench_define_target(x86-${level} RUNNER host LEVEL ${level} TIMED)
  endforeach()
endif()
