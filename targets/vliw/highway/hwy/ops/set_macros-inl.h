// Stands in for Highway's header of this name, and describes the model's wide target. The target
// takes the place of EMU128, the one Highway target that no CPU detection touches.
#pragma once

#include <hwy/detect_compiler_arch.h>
#include <hwy/detect_targets.h>

#if HWY_TARGET != HWY_EMU128
#error "The model's target needs -DHWY_COMPILE_ONLY_EMU128"
#endif

#define HWY_NAMESPACE N_EMU128

#define HWY_MAX_BYTES SLOTBENCH_VECTOR_BYTES
#define HWY_MIN_BYTES SLOTBENCH_VECTOR_BYTES
#define HWY_ALIGN alignas(SLOTBENCH_VECTOR_BYTES)
#define HWY_LANES(T) (HWY_MAX_BYTES / sizeof(T))
#define HWY_CAP_GE256 (HWY_MAX_BYTES >= 32)
#define HWY_CAP_GE512 (HWY_MAX_BYTES >= 64)
#define HWY_REGISTERS 32

// The ranges that Highway allows for the arguments of its tags.
#define HWY_MAX_N 65536
#define HWY_MIN_POW2 (-8)
#define HWY_MAX_POW2 3

#define HWY_HAVE_INTEGER64 1
#define HWY_HAVE_FLOAT64 1
#define HWY_HAVE_FLOAT16 0
#define HWY_HAVE_TUPLE 1
#define HWY_HAVE_SCALABLE 0

// Loads and stores are predicated, so masked-off lanes never fault.
#define HWY_NATIVE_MASK 1
#define HWY_MEM_OPS_MIGHT_FAULT 0
#define HWY_NATIVE_INTERLEAVE_WHOLE 1
#define HWY_NATIVE_FMA 0
#define HWY_NATIVE_DOT_BF16 0

#define HWY_TARGET_IS_AVX10_2 0
#define HWY_TARGET_IS_NEON 0
#define HWY_TARGET_IS_PPC 0
#define HWY_TARGET_IS_SVE 0
#define HWY_SVE_HAVE_BF16_FEATURE 0

// The target needs no compiler attributes.
#define HWY_ATTR
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
