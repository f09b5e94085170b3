// Only a *_kernel.c of shade/ may include this.
#pragma once

#include "core/simd/simd.h"
#include "render/scene/scene.h"

// How strong the source is at `position`, before any shadow, and which way it lies.
SIMD_INLINE F8 source_strength(const LightSource *source, V8 position, V8 *to_light) {
    if (source->kind == LIGHT_SUN) {
        *to_light = v8_all(source->back);
        return f8_all(1);
    }
    V8 offset = v8_sub(v8_all(source->at), position);
    F8 falloff = f8_inverse(f8_max(v8_dot(offset, offset), f8_all(1e-6F)));
    *to_light = v8_scale(offset, f8_sqrt(falloff));
    if (source->kind == LIGHT_LAMP)
        return falloff;
    F8 inside = f8_sub(v8_dot(*to_light, v8_all(source->back)), f8_all(source->cone_edge));
    return f8_mul(falloff, f8_ease(f8_clamp(f8_scale(inside, source->cone_gain), 0, 1)));
}
