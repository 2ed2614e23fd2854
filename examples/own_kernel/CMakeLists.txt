cmake_minimum_required(VERSION 3.25)
project(own_kernel LANGUAGES CXX)

# With no installed slotbench, give its git URL, and it is built within this project.
set(SLOTBENCH_URL "" CACHE STRING "Where to fetch slotbench from")
if(SLOTBENCH_URL)
  include(FetchContent)
  FetchContent_Declare(slotbench GIT_REPOSITORY "${SLOTBENCH_URL}" GIT_TAG main OVERRIDE_FIND_PACKAGE)
endif()
find_package(slotbench REQUIRED)

slotbench_add_suite(edges SOURCES sobel.cc blur.cc benchmarks.cc)

enable_testing()
add_test(NAME exact COMMAND slotbench::command check --suite edges)
