slotbench_check_arm_tools(qemu-system-arm)

set(newlib "${SLOTBENCH_TOOLS_DIR}/sysroots/newlib")
if(NOT EXISTS "${newlib}")
  set(newlib /)
endif()
if(NOT EXISTS "${newlib}/usr/lib/arm-none-eabi/newlib/thumb/v7-a+simd/hard/libstdc++.a")
  set(unavailable "it needs Debian's libstdc++-arm-none-eabi-newlib, which ./run unpacks")
endif()

set(qemu qemu-system-arm -nodefaults -display none -nic none -semihosting)
slotbench_define_target(armv7-bare EXTRA
  TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../../toolchains/armv7-bare.cmake"
  PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake"
  VARIABLES "SLOTBENCH_NEWLIB=${newlib}"
  LAUNCHER ${qemu}
  PROFILER ${qemu} ${plugin}
  BOARD realview-pb-a8
  CODE armv7
  MACHINE cortex-a8
  UNAVAILABLE "${unavailable}")
