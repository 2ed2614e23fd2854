# Builds runners with the compiler of the current tree.

# Makes slotbench_platform, which every runner links. The script `platform` adds the target's part.
macro(slotbench_add_platform root platform)
  add_library(slotbench_platform STATIC EXCLUDE_FROM_ALL
    "${root}/harness/api/benchmark.cc"
    "${root}/harness/api/buffer.cc"
    "${root}/harness/api/pattern.cc"
    "${root}/harness/api/workspace.cc"
    "${root}/harness/runner/main.cc"
    "${root}/harness/runner/request.cc"
    "${root}/harness/runner/trial.cc")
  set_target_properties(slotbench_platform PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_features(slotbench_platform PUBLIC cxx_std_20)
  target_compile_options(slotbench_platform PRIVATE -fno-exceptions)
  target_compile_definitions(slotbench_platform PRIVATE
    "SLOTBENCH_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
  target_include_directories(slotbench_platform PUBLIC
    "${root}/harness/api/include" "${root}/kernels/include" "${root}")
  target_link_libraries(slotbench_platform PUBLIC hwy::hwy)
  include("${platform}")
endmacro()

# Reads the suite_* variables that slotbench_add_suite sets.
function(slotbench_add_runner name directory)
  add_executable(${name} ${suite_SOURCES})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME runner
                                           RUNTIME_OUTPUT_DIRECTORY "$<1:${directory}>")
  target_include_directories(${name} PRIVATE ${suite_INCLUDE_DIRECTORIES})
  target_compile_definitions(${name} PRIVATE ${suite_DEFINITIONS})
  # A compiler that fused a multiply and an add on one target would change the bits there. The
  # debug information gives `explain` its lines.
  target_compile_options(${name} PRIVATE -ffp-contract=off -g1)
  target_link_libraries(${name} PRIVATE ${suite_LIBRARIES} slotbench_platform)
endfunction()

function(slotbench_add_peers runner)
  foreach(script IN LISTS suite_PEERS)
    include("${script}")
  endforeach()
endfunction()
