# The sub-build of one suite for one target. SLOTBENCH_SETTINGS is written by slotbench_add_suite.

cmake_minimum_required(VERSION 3.25)
project(slotbench_cross LANGUAGES CXX)

include("${SLOTBENCH_SETTINGS}")
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../..")
include("${root}/toolchains/options.cmake")
include("${root}/harness/cmake/runner.cmake")

add_library(hwy::hwy INTERFACE IMPORTED GLOBAL)
target_include_directories(hwy::hwy INTERFACE "${highway_headers}")

slotbench_add_platform("${root}" "${platform}")
add_compile_options(-g1 -ffp-contract=off)
add_subdirectory("${root}/kernels" kernels EXCLUDE_FROM_ALL)
foreach(directory IN LISTS suite_SUBDIRECTORIES)
  string(MAKE_C_IDENTIFIER "${directory}" binary_directory)
  add_subdirectory("${directory}" ${binary_directory} EXCLUDE_FROM_ALL)
endforeach()
slotbench_add_runner(runner "${output_directory}")

# A platform.cmake may define this, for what is left to do once the runners' sources are known.
if(COMMAND slotbench_finish_platform)
  slotbench_finish_platform()
endif()
