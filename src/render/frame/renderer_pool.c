#include "render/frame/renderer_pool.h"

#include "core/base/memory.h"

#include <stdlib.h>

RendererPool renderer_pool_create(RenderContext *context) {
    int size = pool_size(context_options(context).pool);
    return (RendererPool){context, memory_alloc((size_t)size, sizeof(Renderer *)), size};
}

void renderer_pool_destroy(RendererPool *renderers) {
    for (int i = 0; i < renderers->size; i++)
        renderer_destroy(renderers->items[i]);
    free(renderers->items);
}

Renderer *renderer_pool_get(RendererPool *renderers, int worker) {
    if (!renderers->items[worker])
        renderers->items[worker] = renderer_create(renderers->context);
    return renderers->items[worker];
}
