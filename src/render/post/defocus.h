// What the kernels that develop a picture share. Only a *_kernel.c of shade/ may include this.
#pragma once

#include "render/post/framebuffer_simd.h"
#include "render/post/post_kernels.h"

// Of the circle of confusion, in pixels. Negative before the plane of focus.
SIMD_INLINE F8 circle_of_confusion(const PostProcess *post, F8 inverse_depth) {
    return f8_clamp(f8_line(inverse_depth, -post->blur_slope, post->far_blur), -post->most_blur,
                    post->most_blur);
}

// The share of a pixel to take from the blurred framebuffer, whose least blur has a radius of 2.
// The mix has the variance of the circle that is asked for, less that of the pixel itself.
SIMD_INLINE F8 defocus_softness(F8 radius) {
    return f8_clamp(f8_line(f8_square(radius), 1 / 3.75F, -0.25F / 3.75F), 0, 1);
}
