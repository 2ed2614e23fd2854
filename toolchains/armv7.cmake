# Linux on a Cortex-A8. On Debian: clang-19, lld-19 and libstdc++-12-dev-armhf-cross.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR armv7)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET arm-linux-gnueabihf)

# The core has NEON but not VFPv4, and without this definition Highway then builds scalar code.
set(CMAKE_CXX_FLAGS_INIT
    "-mcpu=cortex-a8 -mfpu=neon -DHWY_BROKEN_ARM7_WITHOUT_VFP4=0 -DHWY_COMPILE_ONLY_STATIC")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fuse-ld=lld")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm -cpu cortex-a8)
