// Stands in for Highway's header of this name, and supplies the model's operations. Highway builds
// the rest of its API from these, in generic_ops-inl.h. A `#define HWY_NATIVE_...` beside an
// operation tells it that its generic version is not wanted.
#pragma once

#include "vliw/accumulator.h"
#include "vliw/arithmetic.h"
#include "vliw/convert.h"
#include "vliw/gather.h"
#include "vliw/lookup.h"
#include "vliw/masks.h"
#include "vliw/memory.h"
#include "vliw/reduce.h"
#include "vliw/swizzle.h"
#include "vliw/widening.h"
