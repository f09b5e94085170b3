#include "render/context/context.h"

#include "core/base/memory.h"
#include "core/simd/kernel.h"

#include <stdlib.h>

// Leaves room to index twenty floats for each triangle in 32 bits.
enum { MOST_TRIANGLE_BITS = 24 };
_Static_assert(sizeof(NormalField) == 12 * sizeof(float) &&
                   sizeof(FacetEdges) == 20 * sizeof(float),
               "the kernels index these as floats");
_Static_assert(LIMIT_PIECES <= UINT16_MAX, "an id pass holds 1 + the index of a piece");

typedef struct {
    double size;
    int piece;
} SizedPiece;

static int largest_first(const void *first, const void *second) {
    const SizedPiece *a = first, *b = second;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : a->piece - b->piece;
}

static int *order_by_size(const Film *film) {
    size_t count = (size_t)film->piece_count;
    SizedPiece *sized = memory_alloc(count, sizeof *sized);
    for (int i = 0; i < film->piece_count; i++)
        sized[i] = (SizedPiece){
            vec_length(shape_size(&film->pieces[i].part->shape)) * film_piece_scale(film, i), i};
    qsort(sized, count, sizeof *sized, largest_first);
    int *order = memory_alloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = sized[i].piece;
    free(sized);
    return order;
}

RenderContext *context_create(const Film *film, RenderOptions options) {
    options.width = options.width ? options.width : film->width;
    options.height = options.height ? options.height : film->height;
    options.scalar = options.scalar || !kernel_has_vectors();
    options.narrow = options.narrow || options.scalar || !kernel_has_wide_vectors();
    options.memory = options.memory ? options.memory : budget_usual(&options);
    RenderContext *context = memory_alloc(1, sizeof *context);
    *context = (RenderContext){film,
                               options,
                               MOST_TRIANGLE_BITS,
                               .drawing_order = order_by_size(film),
                               .plans = cache_create(2),
                               .keyframe_plan = cache_create(1),
                               .traced = cache_create(1),
                               .cache = cache_create(1 + film->look.light_count),
                               .keyframes = cache_create(2)};
    while (film->piece_count >> (32 - context->triangle_bits))
        context->triangle_bits--;
    context->instances = memory_alloc((size_t)film->piece_count, sizeof *context->instances);
    for (int i = 0; i < film->piece_count; i++) {
        const Piece *piece = &film->pieces[i];
        context->instances[i] = material_instance_make(&film->look.materials[piece->part->material],
                                                       piece->part, piece->name);
    }
    return context;
}

void context_destroy(RenderContext *context) {
    if (!context)
        return;
    cache_destroy(context->plans);
    cache_destroy(context->cache);
    cache_destroy(context->keyframes);
    cache_destroy(context->traced);
    cache_destroy(context->keyframe_plan);
    free(context->instances);
    free(context->drawing_order);
    free(context);
}

RenderOptions context_options(const RenderContext *context) {
    return context->options;
}

const char *context_kernel_name(const RenderContext *context) {
    return context->options.scalar   ? "scalar"
           : context->options.narrow ? KERNEL_VECTOR_NAME
                                     : "AVX-512";
}

Camera context_camera(const RenderContext *context, const View *view) {
    int width = context->options.width, height = context->options.height;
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
