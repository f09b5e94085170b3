#include "render/frame/renderer.h"

#include "core/base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

// Each may hold a file open.
enum { MOST_RENDERERS = 32 };

RendererPool renderer_pool_create(RenderContext *context, bool lit) {
    int size = budget_frames_at_once(context, lit);
    size = size < MOST_RENDERERS ? size : MOST_RENDERERS;
    return (RendererPool){context, memory_alloc((size_t)size, sizeof(Renderer *)), size};
}

void renderer_pool_destroy(RendererPool *renderers) {
    for (int i = 0; i < renderers->size; i++)
        renderer_destroy(renderers->items[i]);
    free(renderers->items);
}

typedef struct {
    PoolJob *job;
    void *user;
    int count;
    atomic_int next;
} SharedJobs;

static void take_jobs(void *user, int place, int worker) {
    (void)worker;
    SharedJobs *jobs = user;
    for (int index; (index = jobs->next++) < jobs->count;)
        jobs->job(jobs->user, index, place);
}

void renderer_pool_run(const RendererPool *renderers, int count, PoolJob *job, void *user) {
    pool_run(renderers->context->options.pool, count < renderers->size ? count : renderers->size,
             take_jobs, &(SharedJobs){job, user, count, 0});
}

Renderer *renderer_pool_get(RendererPool *renderers, int worker) {
    if (!renderers->items[worker])
        renderers->items[worker] = renderer_create(renderers->context);
    return renderers->items[worker];
}
