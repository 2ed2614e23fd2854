# The VLIW model. Its runner is a program for the host, compiled by the clang that the profiling
# pass was built for; targets/vliw/platform.cmake adds the pass and the wide Highway target.

set(CMAKE_CXX_COMPILER clang++-19)
