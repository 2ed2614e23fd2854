// loops.h in HVX instructions. It is compiled to assembly only, with no library.

using Lane = unsigned short;
using V = Lane __attribute__((vector_size(64)));
using Words = int __attribute__((vector_size(64)));
constexpr int kLanes = 32;

namespace {

Words In(V v) { return __builtin_bit_cast(Words, v); }
V Out(Words words) { return __builtin_bit_cast(V, words); }

V Load(const Lane* from) { return *reinterpret_cast<const V*>(from); }
V LoadU(const Lane* from) {
  V v;
  __builtin_memcpy(&v, from, sizeof v);
  return v;
}
void Store(V v, Lane* to) { *reinterpret_cast<V*>(to) = v; }

V Add(V a, V b) { return a + b; }
V Sub(V a, V b) { return a - b; }
V Mul(V a, V b) { return a * b; }
V Xor(V a, V b) { return a ^ b; }
V Min(V a, V b) { return __builtin_elementwise_min(a, b); }
V Max(V a, V b) { return __builtin_elementwise_max(a, b); }
V IfGreater(V a, V b, V yes, V no) { return a > b ? yes : no; }
V AbsDiff(V a, V b) { return Out(__builtin_HEXAGON_V6_vabsdiffuh(In(a), In(b))); }
V Average(V a, V b) { return Out(__builtin_HEXAGON_V6_vavguhrnd(In(a), In(b))); }
V AddSaturated(V a, V b) { return Out(__builtin_HEXAGON_V6_vadduhsat(In(a), In(b))); }
V Permute(V v, V order) { return Out(__builtin_HEXAGON_V6_vdelta(In(v), In(order))); }

template <int kBits>
V Left(V v) {
  return v << kBits;
}
template <int kBits>
V Right(V v) {
  return v >> kBits;
}

}  // namespace

#define LOOP(name)                                                                          \
  extern "C" void name(const Lane* __restrict a, [[maybe_unused]] const Lane* __restrict b, \
                       Lane* __restrict out, int n)

#include "loops.h"
