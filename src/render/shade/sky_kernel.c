// The sky as the camera sees it.
#include "render/scene/noise.h"
#include "render/scene/sky.h"

// Cells of the lattice of stars, to a radian. Each holds at most one.
static const float STAR_CELLS = 36;
// Radians. A star is drawn no smaller than a pixel, and dimmer to match, so that it cannot twinkle.
static const float STAR_RADIUS = 0.0009F;

// From 0 to 1, out of the eight bits of `hash` from `shift` up.
SIMD_INLINE F8 draw_from(I8 hash, int shift) {
    return f8_scale(f8_from_i8(i8_and(i8_shift_right(hash, shift), i8_all(255))), 1.0F / 255);
}

SIMD_INLINE F8 star_light(const SkyDome *dome, V8 way, float pixel) {
    V8 at = v8_scale(way, f8_all(STAR_CELLS));
    I8 x = i8_floor(at.x), y = i8_floor(at.y), z = i8_floor(at.z);
    I8 key = i8_add(i8_mul(x, i8_all(NOISE_X)),
                    i8_add(i8_mul(y, i8_all(NOISE_Y)), i8_mul(z, i8_all(NOISE_Z))));
    I8 hash = noise_hash(noise_hash(key));
    V8 star = {f8_add(f8_from_i8(x), f8_line(draw_from(hash, 0), 0.6F, 0.2F)),
               f8_add(f8_from_i8(y), f8_line(draw_from(hash, 8), 0.6F, 0.2F)),
               f8_add(f8_from_i8(z), f8_line(draw_from(hash, 16), 0.6F, 0.2F))};
    V8 miss = v8_sub(v8_unit(star), way);
    float radius = 1.3F * pixel > STAR_RADIUS ? 1.3F * pixel : STAR_RADIUS;
    F8 spot = f8_max(f8_line(v8_dot(miss, miss), -1 / (radius * radius), 1), f8_all(0));
    F8 rank = f8_max(f8_add(draw_from(hash, 24), f8_all(dome->stars - 1)), f8_all(0));
    F8 haze = f8_clamp(f8_line(way.y, 4, -0.3F), 0, 1);
    return f8_scale(f8_mul(f8_square(f8_mul(spot, rank)), haze),
                    2 * STAR_RADIUS * STAR_RADIUS / (radius * radius));
}

// A mottled disc, in a faint halo.
SIMD_INLINE V8 add_moon(const SkyDome *dome, V8 way, float pixel, V8 color) {
    V8 off = v8_scale(v8_sub(way, v8_all(dome->moon_toward)), f8_all(1 / dome->moon_radius));
    F8 square = v8_dot(off, off);
    V8 moon = v8_all(dome->moon_color);
    color = v8_mad(moon, f8_div(f8_all(0.2F), f8_add(square, f8_all(2))), color);
    float gain = dome->moon_radius / pixel;
    F8 cover = f8_clamp(f8_line(f8_sqrt(square), -gain, gain + 0.5F), 0, 1);
    if (!mask_any(f8_greater(cover, f8_all(0))))
        return color;
    return v8_lerp(color, v8_scale(moon, f8_line(noise(off, 2.3F, 2.3F, 7), 0.35F, 1.1F)), cover);
}

// Long level streaks, which catch the glow on its side of the sky.
SIMD_INLINE V8 add_clouds(const SkyDome *dome, V8 way, V8 color) {
    V8 at = {f8_mad(way.x, f8_all(0.03F), way.y), way.x, way.z};
    F8 broad = noise(at, 19, 2.6F, 1);
    at.x = f8_mad(broad, f8_all(0.012F), at.x);
    F8 depth = f8_mad(noise(at, 150, 21, 3), f8_all(0.14F),
                      f8_mad(noise(at, 57, 7, 2), f8_all(0.4F), broad));
    F8 cover = f8_ease(f8_clamp(f8_line(depth, 0.9F, 1.4F * dome->clouds - 0.55F), 0, 1));
    cover = f8_mul(cover,
                   f8_clamp(f8_scale(way.y, 12), 0, dome->clouds < 0.2F ? 4 * dome->clouds : 0.8F));
    F8 lit = f8_mul(sky_glow_side(dome, way), f8_line(cover, -0.6F, 0.6F));
    return v8_lerp(color, v8_mad(v8_all(dome->glow), lit, v8_all(dome->cloud_color)), cover);
}

V8 KERNEL(sky_seen)(const SkyDome *dome, V8 way, float pixel) {
    V8 color = sky_color(dome, way);
    if (dome->stars > 0) {
        F8 star = star_light(dome, way, pixel);
        color = v8_add(color, (V8){star, star, star});
    }
    if (dome->moon_radius > 0)
        color = add_moon(dome, way, pixel, color);
    return dome->clouds > 0 ? add_clouds(dome, way, color) : color;
}
