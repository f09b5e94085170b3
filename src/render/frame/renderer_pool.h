// A renderer for each worker of a stage's pool, for drawing several frames at once.
#pragma once

#include "render/frame/renderer.h"

typedef struct {
    Stage *stage;
    Renderer **renderers;
    int size;
} Crew;

Crew crew_create(Stage *stage);
void crew_destroy(Crew *crew);
// Made on first use: a worker that only helps with others' tiles needs none.
Renderer *crew_renderer(Crew *crew, int worker);
