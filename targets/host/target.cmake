slotbench_define_target(host PLATFORM "${CMAKE_CURRENT_LIST_DIR}/platform.cmake"
                        PORTABLE TIMED DEFAULT)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(profile "")
  find_program(SLOTBENCH_QEMU_X86 qemu-x86_64)
  if(SLOTBENCH_CROSS AND SLOTBENCH_QEMU_X86 AND NOT no_plugins)
    set(machine golden-cove)
    cmake_host_system_information(RESULT processor QUERY PROCESSOR_DESCRIPTION)
    if(processor MATCHES "AMD")
      set(machine zen3)
    endif()
    # With fast string instructions, memcpy would be one instruction that QEMU runs for each byte.
    set(profile CODE x86-avx2 MACHINE ${machine}
        PROFILER qemu-x86_64 -cpu Haswell,-erms,check=off -E SLOTBENCH_UNDER_QEMU=1 ${plugin})
  endif()
  slotbench_define_target(x86-sse4 RUNNER host LEVEL sse4 PORTABLE TIMED)
  slotbench_define_target(x86-avx2 RUNNER host LEVEL avx2 PORTABLE TIMED ${profile})
  slotbench_define_target(x86-avx512 RUNNER host LEVEL avx512 PORTABLE TIMED)
endif()
