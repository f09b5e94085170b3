#include "render/context/context.h"

#include "core/base/memory.h"
#include "core/simd/kernel.h"
#include "film/format/digest.h"
#include "render/context/look_digest.h"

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

static void hash_pieces(RenderContext *context) {
    const Film *film = context->film;
    Digest set = {0}, actors = {0}, whole = {0};
    for (int i = 0; i < film->piece_count; i++) {
        const Part *part = film->pieces[i].part;
        Digest *own = i < film->set_count ? &set : &actors;
        shape_digest(&part->shape, own);
        digest_double(own, film_piece_scale(film, i));
        digest_int(own, MATERIAL_TRAITS[film->look.materials[part->material].kind].emissive);
        if (i < film->set_count)
            digest_transforms(own, &part->placement, 1);
        digest_piece(&whole, film, i);
    }
    digest_int(&set, film->piece_count); // which limits a mesh's triangles
    context->set_key = digest_finish(&set).low;
    digest_int(&actors, (int64_t)context->set_key);
    context->shapes_key = digest_finish(&actors).low;
    digest_int(&whole, (int64_t)context->shapes_key);
    context->pieces_key = digest_finish(&whole).low;
}

RenderContext *context_create(const Film *film, RenderOptions options) {
    options.width = options.width ? options.width : film->width;
    options.height = options.height ? options.height : film->height;
    options.scalar = options.scalar || !kernel_has_vectors();
    options.narrow = options.narrow || options.scalar || !kernel_has_wide_vectors();
    options.memory = options.memory ? options.memory
                                    : budget_usual(pool_size(options.pool),
                                                   (double)options.width * options.height);
    RenderContext *context = memory_alloc(1, sizeof *context);
    *context =
        (RenderContext){film,
                        options,
                        MOST_TRIANGLE_BITS,
                        .drawing_order = order_by_size(film),
                        .plans = cache_create(2, 0),
                        .keyframe_plan = cache_create(1, 0),
                        .caches = options.caches ? *options.caches
                                                 : render_caches_create(film->look.light_count, 0)};
    hash_pieces(context);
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
    if (!context->options.caches)
        render_caches_destroy(&context->caches);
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
