// A picture's tiles, from which are dropped those that boxes in the world can touch. For use inside
// render/ only.
#pragma once

#include "render/frame/tile_depths.h"

typedef struct {
    int columns, rows;
    bool *kept; // by tile
    int kept_count;
    Depths *depths; // by tile, as it was last drawn; the owner fills them in
    Camera camera;
    Vantage vantage; // of that camera
    int *near;       // room for the indices of the outlines that are near one tile
} Sieve;

Sieve sieve_create(int width, int height, int most_outlines);
void sieve_release(const Sieve *sieve);

// Starts with every tile, or with none.
void sieve_begin(Sieve *sieve, const Camera *camera, bool keeps_all);
// Drops the tiles in which a box may be seen.
void sieve_drop_under(Sieve *sieve, const Corners *corners);
bool sieve_keeps_all_under(const Sieve *sieve, const Corners *corners);
// Drops the tiles with a sample that is within `reach` of one of the outlines, from their vantage.
void sieve_drop_near(Sieve *sieve, const Scene *scene, const Vantage *vantage,
                     const Outline *outlines, int count, double reach);
