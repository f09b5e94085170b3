// Choosing at run time between the two compilations of a *_kernel.c file. See math/lanes.h.
#pragma once

#include <stdbool.h>

// Declares both compilations of `name`, whose type is the function type `Type`.
#define KERNEL_DECLARE(Type, name) Type name##_plain, name##_avx2

// KERNEL_CHOOSE gives the compilation to call. `scalar` must be true unless kernel_has_avx2().
#ifdef __x86_64__
#define KERNEL_CHOOSE(name, scalar) ((scalar) ? name##_plain : name##_avx2)
static inline bool kernel_has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}
#else
#define KERNEL_CHOOSE(name, scalar) ((void)(scalar), name##_plain)
static inline bool kernel_has_avx2(void) {
    return false;
}
#endif
