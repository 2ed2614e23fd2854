slotbench_add_suite(builtin
  SOURCES stereo.cc resample.cc brisk.cc copy.cc
  LIBRARIES slotbench_baselines
  DIRECTORY "${SLOTBENCH_TOOLS_DIR}/builtin")

# The peers are optional, and only on the host. Debian's OpenCV has a CMake package only when all of
# its modules are installed, so those that are needed are found one by one.
find_path(SLOTBENCH_OPENCV_HEADERS opencv2/calib3d.hpp PATH_SUFFIXES opencv4)
if(SLOTBENCH_OPENCV_HEADERS)
  add_library(slotbench_opencv INTERFACE)
  target_include_directories(slotbench_opencv SYSTEM INTERFACE "${SLOTBENCH_OPENCV_HEADERS}")
  foreach(module calib3d features2d imgproc core)
    find_library(SLOTBENCH_OPENCV_${module} opencv_${module} REQUIRED)
    target_link_libraries(slotbench_opencv INTERFACE "${SLOTBENCH_OPENCV_${module}}")
  endforeach()
  target_sources(builtin_host PRIVATE peer_opencv.cc)
  target_compile_definitions(builtin_host PRIVATE SLOTBENCH_HAVE_OPENCV)
  target_link_libraries(builtin_host PRIVATE slotbench_opencv)
endif()

find_path(SLOTBENCH_LIBYUV_HEADERS libyuv/scale.h)
if(SLOTBENCH_LIBYUV_HEADERS)
  find_library(SLOTBENCH_LIBYUV yuv REQUIRED)
  target_sources(builtin_host PRIVATE peer_libyuv.cc)
  target_compile_definitions(builtin_host PRIVATE SLOTBENCH_HAVE_LIBYUV)
  target_include_directories(builtin_host SYSTEM PRIVATE "${SLOTBENCH_LIBYUV_HEADERS}")
  target_link_libraries(builtin_host PRIVATE "${SLOTBENCH_LIBYUV}")
endif()
