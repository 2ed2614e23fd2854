// Loops that are compiled both for Hexagon and for the model, to compare their schedules. Whoever
// includes this defines V, kLanes, LOOP and the operations first. Lanes are unsigned and 16 bits
// wide. `a` and `b` have room beyond `n` lanes, and `out` is twice as long.
#pragma once

// NOLINTBEGIN(readability-identifier-naming): these are the names that the table shows.
LOOP(copy) {
  for (int i = 0; i < n; i += kLanes) Store(Load(a + i), out + i);
}

LOOP(add) {
  for (int i = 0; i < n; i += kLanes) Store(Add(Load(a + i), Load(b + i)), out + i);
}

LOOP(scale_add) {
  const V k = Load(b + n);
  for (int i = 0; i < n; i += kLanes) Store(Add(Mul(Load(a + i), k), Load(b + i)), out + i);
}

LOOP(butterfly) {
  for (int i = 0; i < n; i += kLanes) {
    const V x = Load(a + i);
    const V y = Load(b + i);
    Store(Add(x, y), out + 2 * i);
    Store(Sub(x, y), out + 2 * i + kLanes);
  }
}

LOOP(range) {
  V least = Load(b);
  V most = least;
  for (int i = 0; i < n; i += kLanes) {
    const V x = Load(a + i);
    least = Min(least, x);
    most = Max(most, x);
  }
  Store(Sub(most, least), out);
}

LOOP(sum_of_differences) {
  V sum = Load(b + n);
  for (int i = 0; i < n; i += kLanes) sum = Add(sum, AbsDiff(Load(a + i), Load(b + i)));
  Store(sum, out);
}

LOOP(unaligned_blur) {
  for (int i = 0; i < n; i += kLanes) {
    Store(Average(Average(LoadU(a + i + 1), LoadU(a + i + 3)), LoadU(a + i + 2)), out + i);
  }
}

LOOP(polynomial) {
  const V k0 = Load(b);
  const V k1 = Load(b + kLanes);
  const V k2 = Load(b + 2 * kLanes);
  for (int i = 0; i < n; i += kLanes) {
    const V x = Load(a + i);
    Store(Xor(Mul(Xor(Mul(Xor(Mul(x, k2), k1), x), k0), x), k2), out + i);
  }
}

LOOP(xorshift) {
  for (int i = 0; i < n; i += kLanes) {
    V x = Load(a + i);
    x = Xor(x, Left<7>(x));
    x = Xor(x, Right<9>(x));
    x = Xor(x, Left<8>(x));
    Store(Xor(x, Right<3>(x)), out + i);
  }
}

LOOP(median_of_five) {
  for (int i = 0; i < n; i += kLanes) {
    const V p = Load(a + i);
    const V q = Load(a + n + i);
    const V r = Load(b + i);
    const V s = Load(b + n + i);
    const V low = Max(Min(p, q), Min(r, s));
    const V high = Min(Max(p, q), Max(r, s));
    Store(Max(Min(low, high), Min(Max(low, high), Load(a + 2 * n + i))), out + i);
  }
}

LOOP(threshold) {
  const V level = Load(b + n);
  for (int i = 0; i < n; i += kLanes) {
    const V x = Load(a + i);
    const V y = Load(b + i);
    Store(IfGreater(x, level, AddSaturated(x, y), Sub(x, y)), out + i);
  }
}

LOOP(recursive_filter) {
  const V limit = Load(b);
  V state = limit;
  for (int i = 0; i < n; i += kLanes) {
    state = Min(AddSaturated(Average(state, Load(a + i)), Right<2>(state)), limit);
    Store(state, out + i);
  }
}

LOOP(rolling_hash) {
  const V k = Load(b);
  V hash = k;
  for (int i = 0; i < n; i += kLanes) hash = Xor(Mul(hash, k), Load(a + i));
  Store(hash, out);
}

LOOP(permutes) {
  const V order = Load(b);
  for (int i = 0; i < n; i += kLanes) {
    V x = Load(a + i);
    x = Min(x, Permute(x, order));
    x = Max(x, Permute(x, order));
    x = Add(x, Permute(x, order));
    Store(Sub(x, Permute(x, order)), out + i);
  }
}

LOOP(column_update) {
  for (int i = 0; i < n; i += kLanes) {
    const V entering = AbsDiff(Load(a + i), LoadU(b + i + 5));
    const V leaving = AbsDiff(Load(a + n + i), LoadU(b + n + i + 5));
    Store(Sub(Add(Load(a + 2 * n + i), entering), leaving), out + i);
  }
}

LOOP(mixing_rounds) {
  const V k = Load(b + n);
  for (int i = 0; i < n; i += kLanes) {
    V x = Load(a + i);
    V y = Load(b + i);
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
      x = AddSaturated(x, Xor(Right<5>(y), k));
      y = Max(Sub(y, x), Average(x, k));
    }
    Store(Xor(x, y), out + i);
  }
}
// NOLINTEND(readability-identifier-naming)
