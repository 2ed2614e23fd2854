// The column update by itself, on the caller's own array of sums.

#include <slotbench/stereo.h>

#include "kernels/scratch_layout.h"
#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/column_sum.cc"
#include <hwy/foreach_target.h>

#include "kernels/stereo/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

void MoveWindowDown(StereoRow entering, StereoRow leaving, ImageView<uint16_t> columns) {
  constexpr int kRun = 512;  // Columns whose interleaved rows are on the stack at a time.
  constexpr int kStep = kLanes<D16>;
  HWY_ALIGN std::array<uint16_t, kRun> left;
  HWY_ALIGN std::array<uint16_t, kRun + kMaxDisparities> right;
  const int whole = columns.width / kStep;
  const int spare = columns.width % kStep;
  for (int x = 0; x < columns.height; x += kRun) {
    const MatchRows<uint16_t> rows{left.data(), right.data(), std::min(kRun, columns.height - x),
                                   RoundUp(columns.width, kStep)};
    rows.Fill(entering, leaving, columns.height, x, 0);
    ForEachPass(whole, [&](auto size, int first) HWY_ATTR {
      const int d = first * kStep;
      UpdateColumns<uint16_t, size>(rows.left, rows.RightFor(d), &columns.At(d, x), columns.stride,
                                    rows.columns);
    });
    if (spare > 0) {
      const int d = whole * kStep;
      UpdateColumns<uint16_t, 1, true>(rows.left, rows.RightFor(d), &columns.At(d, x),
                                       columns.stride, rows.columns, spare);
    }
  }
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(MoveWindowDown);

Status UpdateColumnSums(StereoRow entering, StereoRow leaving, ImageView<uint16_t> columns) {
  if (const Status status = ValidateViews(columns); !status.ok()) return status;
  if (columns.width > kMaxDisparities) return Status::Error("there are over 1024 disparities");
  if (columns.empty()) return {};
  if (entering.left == nullptr || entering.right == nullptr ||
      (leaving.left == nullptr) != (leaving.right == nullptr)) {
    return Status::Error("both entering rows are needed, and both leaving rows or neither");
  }
  HWY_DYNAMIC_DISPATCH(MoveWindowDown)(entering, leaving, columns);
  return {};
}

}  // namespace slotbench
#endif
