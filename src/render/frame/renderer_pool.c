#include "render/frame/renderer_pool.h"

#include "core/base/memory.h"

#include <stdlib.h>

Crew crew_create(Stage *stage) {
    int size = pool_size(stage_options(stage).pool);
    return (Crew){stage, memory_alloc((size_t)size, sizeof(Renderer *)), size};
}

void crew_destroy(Crew *crew) {
    for (int i = 0; i < crew->size; i++)
        if (crew->renderers[i])
            renderer_destroy(crew->renderers[i]);
    free(crew->renderers);
}

Renderer *crew_renderer(Crew *crew, int worker) {
    if (!crew->renderers[worker])
        crew->renderers[worker] = renderer_create(crew->stage);
    return crew->renderers[worker];
}
