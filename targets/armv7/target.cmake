find_program(SLOTBENCH_CLANG clang++-19)
find_program(SLOTBENCH_LLD ld.lld-19)
find_program(SLOTBENCH_QEMU_ARM qemu-arm)

set(unavailable "${no_plugins}")
if(NOT SLOTBENCH_CLANG OR NOT SLOTBENCH_LLD OR NOT SLOTBENCH_QEMU_ARM)
  set(unavailable "it needs clang++-19, ld.lld-19 and qemu-arm")
else()
  execute_process(
    COMMAND "${SLOTBENCH_CLANG}" --target=arm-linux-gnueabihf -print-file-name=libstdc++.a
    OUTPUT_VARIABLE library)
  execute_process(COMMAND "${SLOTBENCH_QEMU_ARM}" -h OUTPUT_VARIABLE options)
  if(NOT library MATCHES "arm-linux-gnueabihf")
    set(unavailable "it needs libstdc++ for arm-linux-gnueabihf")
  elseif(NOT options MATCHES "-plugin")
    set(unavailable "this qemu-arm has no plugins, as static builds do not")
  endif()
endif()

slotbench_define_target(armv7 DEFAULT
  TOOLCHAIN "${CMAKE_CURRENT_LIST_DIR}/../../toolchains/armv7.cmake"
  PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake"
  LAUNCHER qemu-arm -cpu cortex-a8 -plugin "{tools}/qemu-plugin.so"
  CODE armv7
  MACHINE cortex-a8
  UNAVAILABLE "${unavailable}")
