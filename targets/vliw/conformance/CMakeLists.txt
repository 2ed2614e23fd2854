# The model's operations are ordinary functions, so clang can compile them without the pass.

foreach(side Model Avx2)
  add_library(conformance_${side} OBJECT EXCLUDE_FROM_ALL operations.cc)
  target_compile_definitions(conformance_${side} PRIVATE SLOTBENCH_RESULTS=ResultsOf${side})
  target_include_directories(conformance_${side} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(conformance_${side} PRIVATE hwy::hwy)
  # Thousands of small functions, each called a few times.
  target_compile_options(conformance_${side} PRIVATE -O0)
endforeach()

target_include_directories(conformance_Model BEFORE PRIVATE ../highway)
target_compile_definitions(conformance_Model PRIVATE HWY_COMPILE_ONLY_EMU128 SLOTBENCH_VECTOR_BYTES=64)
target_compile_options(conformance_Model PRIVATE -fenable-matrix)
target_compile_definitions(conformance_Avx2 PRIVATE HWY_COMPILE_ONLY_STATIC)
target_compile_options(conformance_Avx2 PRIVATE -march=haswell -maes)

slotbench_add_test(conformance_test SOURCES conformance_test.cc
                   LIBRARIES conformance_Model conformance_Avx2 hwy::hwy)
