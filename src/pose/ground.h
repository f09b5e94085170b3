// The height of what feet land on: the parts of the set marked `ground`, or else y = 0.
#pragma once

#include "film/film.h"

typedef struct Ground Ground;

typedef struct {
    double height;
    int piece; // -1 for the plane y = 0
} GroundLevel;

Ground *ground_create(const Film *film);
void ground_destroy(Ground *ground);

// The highest ground straight below `point`. A part that `point` is inside counts; one wholly above
// it, such as the floor of an upper storey, does not.
GroundLevel ground_under(const Ground *ground, Vec3 point);
