# A Cortex-A8 with no operating system: clang, with the newlib and libstdc++ of arm-none-eabi.
# SLOTBENCH_NEWLIB is where their Debian packages are unpacked, or / if they are installed.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR armv7)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET arm-none-eabihf)
set(CMAKE_ASM_COMPILER clang++-19)
set(CMAKE_ASM_COMPILER_TARGET arm-none-eabihf)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SLOTBENCH_NEWLIB)

set(multilib thumb/v7-a+simd/hard)
file(GLOB headers "${SLOTBENCH_NEWLIB}/usr/include/newlib/c++/*")
file(GLOB libgcc "${SLOTBENCH_NEWLIB}/usr/lib/gcc/arm-none-eabi/*/${multilib}")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES "${headers}" "${headers}/arm-none-eabi/${multilib}")

# Highway's definition is explained in armv7.cmake. Newlib's headers must follow the compiler's own.
set(CMAKE_ASM_FLAGS_INIT "-mcpu=cortex-a8 -mfpu=neon")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_ASM_FLAGS_INIT} -munaligned-access -fomit-frame-pointer \
-fno-exceptions -DHWY_BROKEN_ARM7_WITHOUT_VFP4=0 -DHWY_COMPILE_ONLY_STATIC \
-nostdlibinc -idirafter \"${SLOTBENCH_NEWLIB}/usr/include/newlib\"")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -nostdlib -Wl,--gc-sections \
-L\"${SLOTBENCH_NEWLIB}/usr/lib/arm-none-eabi/newlib/${multilib}\" -L\"${libgcc}\"")
set(CMAKE_CXX_STANDARD_LIBRARIES "-lstdc++ -lm -lc -lnosys -lgcc")
