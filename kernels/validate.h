// What the public entry points require of their views.
#pragma once

#include <slotbench/image.h>
#include <slotbench/status.h>

#include <initializer_list>

namespace slotbench {

constexpr Status FirstError(std::initializer_list<Status> statuses) {
  for (const Status status : statuses) {
    if (!status.ok()) return status;
  }
  return {};
}

template <typename T>
constexpr bool IsValid(const ImageView<T>& view) {
  if (view.width < 0 || view.height < 0) return false;
  if (view.empty()) return true;
  const bool rows_apart = view.stride >= view.width || view.stride <= -view.width;
  return view.data != nullptr && (view.height == 1 || rows_apart);
}

template <typename... T>
constexpr Status ValidateViews(const ImageView<T>&... views) {
  if ((IsValid(views) && ...)) return {};
  return Status::Error("a view has null data, a negative size, or a stride less than its width");
}

template <typename T>
constexpr bool HasSize(const ImageView<T>& view, int width, int height) {
  return view.width == width && view.height == height;
}

// Valid, and all of one size.
template <typename T, typename... U>
constexpr Status ValidateFrames(const ImageView<T>& first, const ImageView<U>&... others) {
  if (const Status status = ValidateViews(first, others...); !status.ok()) return status;
  if ((HasSize(others, first.width, first.height) && ...)) return {};
  return Status::Error("the images and the output differ in size");
}

}  // namespace slotbench
