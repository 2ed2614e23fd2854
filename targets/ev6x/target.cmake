find_program(SLOTBENCH_CLANG clang++-19)

set(unavailable "")
if(NOT SLOTBENCH_CLANG)
  set(unavailable "it needs clang++-19")
elseif(NOT TARGET slotbench_pass AND NOT EXISTS "${SLOTBENCH_TOOLS_DIR}/profile-pass.so")
  set(unavailable "slotbench was built without the headers of LLVM 19")
endif()

slotbench_define_target(ev6x DEFAULT
  TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../../toolchains/vliw.cmake"
  PLATFORM "${CMAKE_CURRENT_LIST_DIR}/../vliw/platform.cmake"
  VARIABLES SLOTBENCH_VECTOR_BYTES=64
  MACHINE ev6x
  UNAVAILABLE "${unavailable}")
