// A renderer for each worker of a render context's pool, for drawing several frames at once.
#pragma once

#include "render/frame/renderer.h"

typedef struct {
    RenderContext *context;
    Renderer **items;
    int size;
} RendererPool;

RendererPool renderer_pool_create(RenderContext *context);
void renderer_pool_destroy(RendererPool *renderers);
// Made on first use: a worker that only helps with others' tiles needs none.
Renderer *renderer_pool_get(RendererPool *renderers, int worker);
