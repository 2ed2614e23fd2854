// Between OpenCV's types and slotbench's.
#pragma once

#include <slotbench/image.h>
#include <slotbench/parallel.h>
#include <slotbench/status.h>

#include <opencv2/core.hpp>
#include <type_traits>

namespace slotbench::opencv {

// The pixels of a matrix, or of a part of one, whose elements are of type T.
template <typename T>
ImageView<T> View(const cv::Mat& image) {
  CV_Assert(image.dims <= 2);
  CV_Assert(image.empty() || image.type() == cv::traits::Type<std::remove_const_t<T>>::value);
  return {reinterpret_cast<T*>(image.data), image.cols, image.rows,
          static_cast<int>(image.step[0] / sizeof(T))};
}

inline void ThrowUnlessOk(Status status) {
  if (!status.ok()) CV_Error(cv::Error::StsBadArg, status.message());
}

// OpenCV's own threads, as many as it has now.
inline Parallel Threads() {
  return {cv::getNumThreads(), [](int count, const Parallel::Task& task) {
            cv::parallel_for_(cv::Range(0, count), [&](const cv::Range& range) {
              for (int index = range.start; index < range.end; ++index) task(index);
            });
          }};
}

}  // namespace slotbench::opencv
