// loops.h in Highway, as a suite for the model.

#include <slotbench/benchmark.h>

#include <hwy/highway.h>

namespace slotbench::loops {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

using Lane = uint16_t;
using D = hn::ScalableTag<Lane>;
using V = hn::Vec<D>;
constexpr int kLanes = D().MaxLanes();

// Add, Sub, Mul, Xor, Min, Max and AbsDiff are Highway's own.
HWY_INLINE V Load(const Lane* from) { return hn::Load(D(), from); }
HWY_INLINE V LoadU(const Lane* from) { return hn::LoadU(D(), from); }
HWY_INLINE void Store(V v, Lane* to) { hn::Store(v, D(), to); }
HWY_INLINE V IfGreater(V a, V b, V yes, V no) { return hn::IfThenElse(hn::Gt(a, b), yes, no); }
HWY_INLINE V Average(V a, V b) { return hn::AverageRound(a, b); }
HWY_INLINE V AddSaturated(V a, V b) { return hn::SaturatedAdd(a, b); }
HWY_INLINE V Permute(V v, V order) {
  return hn::TableLookupLanes(v, hn::IndicesFromVec(D(), order));
}

template <int kBits>
HWY_INLINE V Left(V v) {
  return hn::ShiftLeft<kBits>(v);
}
template <int kBits>
HWY_INLINE V Right(V v) {
  return hn::ShiftRight<kBits>(v);
}

using Loop = void(const Lane* a, const Lane* b, Lane* out, int n);

// Only the schedule matters here, so each loop is its own reference.
template <Loop* kLoop>
void Declare(Case& c) {
  const int n = c.Parameter("vectors", {1000, 4, 1000}) * kLanes;
  const Lane* a = c.Input<Lane>("a", 3 * n, 1).data;
  const Lane* b = c.Input<Lane>("b", 3 * n, 1, {0, kLanes - 1}).data;
  Lane* out = c.Output<Lane>("out", 2 * n, 1).data;
  c.Reference([=] { kLoop(a, b, out, n); }).Unchecked();
}

#define LOOP(name)                                                                                \
  Loop name;                                                                                      \
  const Kernel name##_kernel(#name, Declare<name>);                                               \
  HWY_NOINLINE void name(const Lane* HWY_RESTRICT a, [[maybe_unused]] const Lane* HWY_RESTRICT b, \
                         Lane* HWY_RESTRICT out, int n)

#include "harness/validation/loops.h"

}  // namespace
}  // namespace slotbench::loops
