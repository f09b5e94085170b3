// The sky's radiance and irradiance, in a vector of unit directions.
#pragma once

#include "core/simd/simd.h"
#include "render/scene/sky_dome.h"

// At a height h, the sine of the elevation, the sky is |h| (1 + bend) / (|h| + bend) of the way
// from the horizon's colour to the top's or the ground's. A small bend keeps the horizon narrow.
#define SKY_BEND_UP 0.3F
#define SKY_BEND_DOWN 0.05F
// The height at which the glow has fallen to a half.
#define SKY_GLOW_HEIGHT 0.14F

SIMD_INLINE V8 v8_choose(I8 mask, const float a[3], const float b[3]) {
    return (V8){f8_select(mask, f8_all(a[0]), f8_all(b[0])),
                f8_select(mask, f8_all(a[1]), f8_all(b[1])),
                f8_select(mask, f8_all(a[2]), f8_all(b[2]))};
}

// 1 toward the glow, a half at 47° from it, and 0 opposite.
SIMD_INLINE F8 sky_glow_side(const SkyDome *dome, V8 way) {
    return f8_square(f8_square(f8_line(v8_dot(way, v8_all(dome->glow_toward)), 0.5F, 0.5F)));
}

// The gradient and the glow, which are all that gives light.
SIMD_INLINE V8 sky_color(const SkyDome *dome, V8 way) {
    I8 above = f8_greater(way.y, f8_all(0));
    F8 bend = f8_select(above, f8_all(SKY_BEND_UP), f8_all(SKY_BEND_DOWN)), away = f8_abs(way.y);
    V8 color = v8_lerp(v8_all(dome->horizon), v8_choose(above, dome->top, dome->ground),
                       f8_div(f8_mad(away, bend, away), f8_add(away, bend)));
    F8 heights =
        f8_mul(away, f8_select(above, f8_all(1 / SKY_GLOW_HEIGHT), f8_all(1 / SKY_BEND_DOWN)));
    F8 glow = f8_div(sky_glow_side(dome, way), f8_mad(heights, heights, f8_all(1)));
    return v8_mad(v8_all(dome->glow), glow, color);
}

// Its light on a plane that faces `way`, with nothing to block it.
SIMD_INLINE V8 sky_ambient(const SkyDome *dome, V8 way) {
    F8 zero = f8_all(0);
    const float(*faces)[3] = dome->ambient;
    V8 light = v8_scale(v8_choose(f8_greater(way.x, zero), faces[0], faces[1]), f8_square(way.x));
    light = v8_mad(v8_choose(f8_greater(way.y, zero), faces[2], faces[3]), f8_square(way.y), light);
    return v8_mad(v8_choose(f8_greater(way.z, zero), faces[4], faces[5]), f8_square(way.z), light);
}

// With its stars, moon and clouds. `pixel` is a pixel's angle, in radians.
V8 KERNEL(sky_seen)(const SkyDome *dome, V8 way, float pixel);
