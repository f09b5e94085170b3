// Choosing at run time between the two compilations of a *_kernel.c file. See core/simd/simd.h.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#if defined __x86_64__
#define KERNEL_VECTOR_NAME "AVX2"
#define KERNEL_VECTOR(name) name##_avx2
#elif defined __aarch64__
#define KERNEL_VECTOR_NAME "NEON"
#define KERNEL_VECTOR(name) name##_neon
#else
#define KERNEL_VECTOR_NAME "none"
#define KERNEL_VECTOR(name) name##_plain
#endif

// Declares both compilations of `name`, whose type is the function type `Type`.
#define KERNEL_DECLARE(Type, name) Type name##_plain, KERNEL_VECTOR(name)

// The compilation to call. `scalar` must be true unless kernel_has_vectors().
#define KERNEL_CHOOSE(name, scalar) ((scalar) ? name##_plain : KERNEL_VECTOR(name))

// Some kernels have a wide compilation too, to call only if kernel_has_wide_vectors().
#ifdef __x86_64__
#define KERNEL_WIDE(name) name##_avx512
#else
#define KERNEL_WIDE(name) KERNEL_VECTOR(name)
#endif

static inline bool kernel_has_wide_vectors(void) {
#ifdef __x86_64__
    return !getenv("DOWEL_NO_AVX512") && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#else
    return false;
#endif
}

static inline bool kernel_has_vectors(void) {
#if defined __x86_64__
    return __builtin_cpu_supports("avx2");
#elif defined __aarch64__
    return true;
#else
    return false;
#endif
}
