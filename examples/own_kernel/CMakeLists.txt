cmake_minimum_required(VERSION 3.25)
project(own_kernel LANGUAGES CXX)

find_package(slotbench REQUIRED)

slotbench_add_suite(edges SOURCES sobel.cc benchmarks.cc)

enable_testing()
add_test(NAME exact COMMAND slotbench::command check --suite edges)
