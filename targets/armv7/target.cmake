slotbench_check_arm_tools(qemu-arm arm-linux-gnueabihf)
set(qemu qemu-arm -cpu cortex-a8 -E SLOTBENCH_UNDER_QEMU=1)

slotbench_define_target(armv7 DEFAULT PORTABLE
  TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../../toolchains/armv7.cmake"
  PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake"
  LAUNCHER ${qemu}
  PROFILER ${qemu} ${plugin}
  CODE armv7
  MACHINE cortex-a8
  UNAVAILABLE "${unavailable}")
