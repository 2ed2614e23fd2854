target_sources(slotbench_platform PRIVATE
  "${CMAKE_CURRENT_LIST_DIR}/../highway_runtime.cc"
  "${CMAKE_CURRENT_LIST_DIR}/../posix/guarded_memory.cc"
  "${CMAKE_CURRENT_LIST_DIR}/../reuse.cc"
  "${CMAKE_CURRENT_LIST_DIR}/runtime.cc")
target_compile_definitions(slotbench_platform PRIVATE
  SLOTBENCH_VECTOR_BYTES=${SLOTBENCH_VECTOR_BYTES})

# What follows applies to the targets made from here on: the suite and its libraries, not the runner.
set(pass "${SLOTBENCH_TOOLS_DIR}/profile-pass.so")
include_directories(BEFORE "${CMAKE_CURRENT_LIST_DIR}/highway")
add_compile_definitions(HWY_COMPILE_ONLY_EMU128 SLOTBENCH_VECTOR_BYTES=${SLOTBENCH_VECTOR_BYTES})

# Plain C++ stays scalar, and loops are unrolled only if asked to or if they vanish altogether.
add_compile_options(
  -O2 -std=c++20 -fenable-matrix -fno-vectorize -fno-slp-vectorize
  "SHELL:-mllvm -unroll-runtime=false" "SHELL:-mllvm -unroll-allow-partial=false"
  "SHELL:-mllvm -unroll-allow-peeling=false" -Wno-pass-failed
  "-fplugin=${pass}" "-fpass-plugin=${pass}"
  "SHELL:-mllvm -slotbench-vector-bytes=${SLOTBENCH_VECTOR_BYTES}")

# A new pass must recompile everything.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${pass}")
file(SHA1 "${pass}" pass_hash)
add_compile_definitions(SLOTBENCH_PASS_${pass_hash})
