#include "render/context/context.h"

#include "core/base/memory.h"
#include "core/simd/kernel.h"

#include <stdlib.h>

// Leaves room to index twenty floats for each triangle in 32 bits.
enum { MOST_TRIANGLE_BITS = 24 };

Stage *stage_create(const Film *film, RenderOptions options) {
    options.width = options.width ? options.width : film->width;
    options.height = options.height ? options.height : film->height;
    options.scalar = options.scalar || !kernel_has_vectors();
    options.narrow = options.narrow || options.scalar || !kernel_has_wide_vectors();
    Stage *stage = memory_alloc(1, sizeof *stage);
    *stage = (Stage){film,
                     options,
                     MOST_TRIANGLE_BITS,
                     .plans = cache_create(2),
                     .moments = cache_create(1),
                     .cache = cache_create(1 + film->look.light_count),
                     .bounces = cache_create(2)};
    while (film->piece_count >> (32 - stage->triangle_bits))
        stage->triangle_bits--;
    stage->cuts = memory_alloc((size_t)film->piece_count, sizeof *stage->cuts);
    for (int i = 0; i < film->piece_count; i++) {
        const Piece *piece = &film->pieces[i];
        stage->cuts[i] =
            cut_make(&film->look.materials[piece->part->material], piece->part, piece->name);
    }
    return stage;
}

void stage_destroy(Stage *stage) {
    if (!stage)
        return;
    cache_destroy(stage->plans);
    cache_destroy(stage->moments);
    cache_destroy(stage->cache);
    cache_destroy(stage->bounces);
    free(stage->cuts);
    free(stage);
}

RenderOptions stage_options(const Stage *stage) {
    return stage->options;
}

const char *stage_kernel_name(const Stage *stage) {
    return stage->options.scalar   ? "scalar"
           : stage->options.narrow ? KERNEL_VECTOR_NAME
                                   : "AVX-512";
}

Camera stage_camera(const Stage *stage, const View *view) {
    int width = stage->options.width, height = stage->options.height;
    return (Camera){.eye = view->eye,
                    .right = view->right,
                    .up = view->up,
                    .forward = view->forward,
                    .scale = view->focal * height / 2,
                    .centre_x = width / 2.0,
                    .centre_y = height / 2.0,
                    .width = width,
                    .height = height};
}
