// What the public entry points require of their views.
#pragma once

#include <slotbench/image.h>
#include <slotbench/status.h>

namespace slotbench {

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

}  // namespace slotbench
