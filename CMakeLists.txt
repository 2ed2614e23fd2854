cmake_minimum_required(VERSION 3.25)
project(slotbench VERSION 0.1.0 LANGUAGES CXX)

option(SLOTBENCH_HARNESS "Build the command and the suites, not only slotbench::kernels" ON)
option(SLOTBENCH_TESTS "Build the tests" OFF)
option(SLOTBENCH_STRICT "Turn on many warnings, as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Within another project, whose build type may be none or Debug, the tools and kernels stay quick.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_compile_options("$<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>")
endif()

include(toolchains/options.cmake)
include(toolchains/highway.cmake)
include(toolchains/testing.cmake)
include(toolchains/fuzzing.cmake)

add_subdirectory(kernels)
if(SLOTBENCH_HARNESS)
  # The build tree is laid out like an installation, so the command finds its files in either.
  set(SLOTBENCH_TOOLS_DIR "${PROJECT_BINARY_DIR}/lib/slotbench" CACHE INTERNAL "")
  include(harness/cmake/suite.cmake)
  add_subdirectory(cycle_model)
  add_subdirectory(targets)
  add_subdirectory(harness)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(toolchains/package.cmake)
endif()
