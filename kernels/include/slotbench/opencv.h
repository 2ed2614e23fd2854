// OpenCV's interfaces, backed by slotbench. It is all in headers: link slotbench::kernels and your
// own OpenCV.
#pragma once

#include <slotbench/opencv/features.h>
#include <slotbench/opencv/stereo.h>
