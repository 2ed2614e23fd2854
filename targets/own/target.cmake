# slotbench_add_target, as docs/own-kernel.md describes it: a project's own Arm toolchain.
function(slotbench_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 own DYNAMIC "ARCHITECTURE;TOOLCHAIN;QEMU_CPU;MACHINE;SYSROOT" FLAGS)
  if(own_UNPARSED_ARGUMENTS OR NOT own_TOOLCHAIN OR NOT own_ARCHITECTURE MATCHES "^(armv7|aarch64)$"
     OR NOT name MATCHES "^[A-Za-z0-9][A-Za-z0-9_.-]*$")
    message(FATAL_ERROR
      "usage: slotbench_add_target(NAME ARCHITECTURE armv7|aarch64 TOOLCHAIN file [options])")
  endif()
  slotbench_define_targets()
  get_property(known GLOBAL PROPERTY SLOTBENCH_TARGETS)
  if(name IN_LIST known)
    message(FATAL_ERROR "there is already a target named ${name}")
  endif()

  # What is not given is as for the shipped target of that architecture.
  slotbench_read_target(${own_ARCHITECTURE})
  list(GET target_LAUNCHER 0 qemu)
  if(own_QEMU_CPU)
    list(TRANSFORM target_LAUNCHER REPLACE "^cortex-.*" "${own_QEMU_CPU}")
  endif()
  if(NOT own_MACHINE)
    set(own_MACHINE ${target_MACHINE})
  elseif(own_MACHINE MATCHES "[.]toml$")
    cmake_path(ABSOLUTE_PATH own_MACHINE)
  endif()
  cmake_path(ABSOLUTE_PATH own_TOOLCHAIN)
  if(own_SYSROOT)
    cmake_path(ABSOLUTE_PATH own_SYSROOT)
  endif()
  list(JOIN own_FLAGS " " flags)
  slotbench_check_qemu(${qemu})

  set(launcher ${target_LAUNCHER} -L "{runner}/sysroot")
  slotbench_define_target(${name} DEFAULT PORTABLE
    TOOLCHAIN "${own_TOOLCHAIN}"
    PLATFORM "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/platform.cmake"
    VARIABLES "own_flags=${flags}" "own_dynamic=${own_DYNAMIC}" "own_sysroot=${own_SYSROOT}"
    LAUNCHER ${launcher}
    PROFILER ${launcher} -plugin "{tools}/qemu-plugin.so"
    NEEDS "{runner}/sysroot"
    CODE ${own_ARCHITECTURE}
    MACHINE "${own_MACHINE}"
    UNAVAILABLE "${unavailable}")
endfunction()
