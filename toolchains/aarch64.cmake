# 64-bit Linux on a Cortex-A53. On Debian: clang-19, lld-19 and libstdc++-12-dev-arm64-cross.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET aarch64-linux-gnu)

# The cryptographic instructions are optional, and the Raspberry Pi 3 and 4 lack them.
set(CMAKE_CXX_FLAGS_INIT "-mcpu=cortex-a53+nocrypto -DHWY_COMPILE_ONLY_STATIC")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53)

set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
