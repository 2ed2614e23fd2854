slotbench_check_arm_tools(qemu-aarch64 aarch64-linux-gnu)
set(qemu qemu-aarch64 -cpu cortex-a53 -E SLOTBENCH_UNDER_QEMU=1)

set(peers "${SLOTBENCH_TOOLS_DIR}/sysroots/arm64-peers")
if(NOT EXISTS "${peers}")
  set(peers "")
endif()

slotbench_define_target(aarch64 EXTRA PORTABLE
  TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../../toolchains/aarch64.cmake"
  PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake"
  LAUNCHER ${qemu}
  PROFILER ${qemu} ${plugin}
  PEERS_ROOT "${peers}"
  CODE aarch64
  MACHINE cortex-a53
  UNAVAILABLE "${unavailable}")
