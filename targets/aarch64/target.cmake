slotbench_check_arm_tools(qemu-aarch64 aarch64-linux-gnu)
set(qemu qemu-aarch64 -cpu cortex-a53 -E SLOTBENCH_UNDER_QEMU=1)

set(peers "${SLOTBENCH_TOOLS_DIR}/sysroots/arm64-peers")
set(needs "")
if(NOT EXISTS "${peers}")
  set(peers "")
elseif(NOT unavailable)
  execute_process(COMMAND "${SLOTBENCH_CLANG}" --target=aarch64-linux-gnu -print-file-name=libstdc++.so.6
                  OUTPUT_VARIABLE needs OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(REAL_PATH "${needs}" needs)
  list(APPEND needs "{tools}/sysroots/arm64-peers")
endif()

slotbench_define_target(aarch64 EXTRA PORTABLE
  TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../../toolchains/aarch64.cmake"
  PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake"
  LAUNCHER ${qemu}
  PROFILER ${qemu} ${plugin}
  NEEDS ${needs}
  PEERS_ROOT "${peers}"
  CODE aarch64
  MACHINE cortex-a53
  UNAVAILABLE "${unavailable}")
