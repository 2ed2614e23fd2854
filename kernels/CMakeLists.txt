# Each instruction set costs compile time, and these add nothing that the kernels use. Scalable
# vectors cannot be members of arrays or classes.
add_library(slotbench_highway INTERFACE)
target_link_libraries(slotbench_highway INTERFACE hwy::hwy)
target_compile_definitions(slotbench_highway INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_NEON_BF16|HWY_ALL_SVE|HWY_RVV)")

# Compiles Highway files as one, since Highway's headers take five seconds for each. CMake's own
# unity build will not do: foreach_target.h has to include the whole group again.
function(slotbench_add_vector_group target name)
  set(group "${CMAKE_CURRENT_BINARY_DIR}/${name}_group.cc")
  list(TRANSFORM ARGN REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"")
  list(JOIN ARGN "\n" includes)
  file(CONFIGURE OUTPUT "${group}" CONTENT [[
#define HWY_TARGET_INCLUDE "@group@"
#include <hwy/foreach_target.h>
@includes@
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "@group@"
]] @ONLY)
  target_sources(${target} PRIVATE "${group}")
endfunction()

add_library(slotbench_kernels STATIC
  brisk/brisk.cc
  brisk/description_plan.cc
  brisk/pair_file.cc
  brisk/pattern.cc
  coding/codebook.cc
  coding/coder.cc
  coding/model.cc
  coding/model_file.cc
  coding/statistics.cc
  match/matcher.cc
  scratch.cc)
slotbench_add_vector_group(slotbench_kernels stereo
  stereo/adaptive_sad.cc
  stereo/arms.cc
  stereo/column_sum.cc
  stereo/integral_sad.cc
  stereo/speckles.cc
  stereo/stereo_bm.cc
  stereo/stereo_sad.cc)
slotbench_add_vector_group(slotbench_kernels features
  brisk/binary_tests.cc
  brisk/stages.cc
  coding/parts.cc
  match/nearest.cc)
slotbench_add_vector_group(slotbench_kernels pixels
  resample/half_sample.cc
  resample/two_third_sample.cc
  sad/sad.cc)
add_library(slotbench::kernels ALIAS slotbench_kernels)
set_target_properties(slotbench_kernels PROPERTIES EXPORT_NAME kernels POSITION_INDEPENDENT_CODE ON)
target_compile_features(slotbench_kernels INTERFACE cxx_std_17)
# Fusing a multiplication with an addition would round differently from target to target.
target_compile_options(slotbench_kernels PRIVATE -fno-exceptions -g1 -ffp-contract=off)
target_include_directories(slotbench_kernels
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>"
  PRIVATE ..)
target_compile_definitions(slotbench_kernels PRIVATE
  "$<TARGET_PROPERTY:slotbench_highway,INTERFACE_COMPILE_DEFINITIONS>")
target_link_libraries(slotbench_kernels PRIVATE hwy::hwy)

# Apart, so that the kernels need no operating system.
find_package(Threads QUIET)
if(Threads_FOUND)
  add_library(slotbench_threads STATIC threads.cc)
  add_library(slotbench::threads ALIAS slotbench_threads)
  set_target_properties(slotbench_threads PROPERTIES EXPORT_NAME threads POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(slotbench_threads PUBLIC slotbench_kernels PRIVATE Threads::Threads)
endif()

# What the kernels are measured against: the plain references and the papers' own designs.
add_library(slotbench_baselines STATIC EXCLUDE_FROM_ALL
  reference/brisk.cc
  reference/brisk_describe.cc
  reference/brisk_detect.cc
  reference/coding.cc
  reference/match.cc
  reference/own_windows.cc
  reference/pixels.cc
  reference/stereo.cc
  reference/stereo_bm.cc
  reference/stereo_steps.cc)
slotbench_add_vector_group(slotbench_baselines papers
  brisk/binary_tests_paper.cc
  stereo/stereo_sad_paper.cc)
target_compile_options(slotbench_baselines PRIVATE -fno-exceptions -g1)
target_include_directories(slotbench_baselines PUBLIC ..)
target_link_libraries(slotbench_baselines PUBLIC slotbench_kernels slotbench_highway)

# The plain files are compiled in groups, since their headers take longer than they do.
set_target_properties(slotbench_kernels slotbench_baselines PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(
  brisk/brisk.cc brisk/description_plan.cc brisk/pair_file.cc brisk/pattern.cc match/matcher.cc
  scratch.cc reference/brisk.cc reference/brisk_describe.cc reference/brisk_detect.cc reference/match.cc
  coding/codebook.cc coding/coder.cc coding/model.cc coding/model_file.cc coding/statistics.cc
  reference/coding.cc PROPERTIES UNITY_GROUP features)
set_source_files_properties(
  reference/own_windows.cc reference/pixels.cc reference/stereo.cc reference/stereo_bm.cc
  reference/stereo_steps.cc PROPERTIES UNITY_GROUP stereo)

if(SLOTBENCH_TESTS)
  slotbench_add_test(kernels_test
    SOURCES brisk/brisk_test.cc coding/coding_test.cc kernels_test.cc match/match_test.cc
            stereo/matchers_test.cc stereo/stereo_test.cc
    LIBRARIES slotbench_baselines slotbench_threads)
endif()
if(SLOTBENCH_TESTS OR SLOTBENCH_FUZZ)
  slotbench_add_fuzzer(brisk/pair_file_fuzz.cc SOURCES brisk/pair_file.cc)
  slotbench_add_fuzzer(coding/coder_fuzz.cc
    SOURCES coding/codebook.cc coding/coder.cc coding/model.cc coding/model_file.cc coding/parts.cc
            coding/statistics.cc scratch.cc
    LIBRARIES slotbench_highway)
endif()
