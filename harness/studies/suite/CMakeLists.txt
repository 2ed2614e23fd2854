# What the studies' kernels are made of, for the host and in each cross build.

cmake_path(SET source NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../../..")

# The question is how fast these are with no SIMD, so the compiler must add none.
add_library(slotbench_scalar_sums STATIC EXCLUDE_FROM_ALL
  "${source}/kernels/reference/own_windows.cc"
  "${source}/kernels/reference/stereo.cc"
  "${source}/kernels/reference/stereo_steps.cc")
slotbench_compile_together(slotbench_scalar_sums)
target_include_directories(slotbench_scalar_sums PRIVATE "${source}" "${source}/kernels/include")
target_compile_options(slotbench_scalar_sums PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)

# A runner for a board is static, so it takes Debian's archive from a sysroot.
if(CMAKE_CROSSCOMPILING)
  file(GLOB archive
       "${SLOTBENCH_TOOLS_DIR}/sysroots/*/usr/lib/${CMAKE_CXX_COMPILER_TARGET}/libturbojpeg.a")
  cmake_path(SET headers NORMALIZE "${archive}/../../../include")
else()
  find_library(SLOTBENCH_TURBOJPEG turbojpeg REQUIRED)
  find_path(SLOTBENCH_TURBOJPEG_HEADERS turbojpeg.h REQUIRED)
  set(archive "${SLOTBENCH_TURBOJPEG}")
  set(headers "${SLOTBENCH_TURBOJPEG_HEADERS}")
endif()
add_library(slotbench_turbojpeg INTERFACE)
target_include_directories(slotbench_turbojpeg SYSTEM INTERFACE "${headers}")
target_link_libraries(slotbench_turbojpeg INTERFACE "${archive}")
