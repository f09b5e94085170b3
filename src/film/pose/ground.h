// The height of what feet land on, by ray casts at the parts marked `ground`; or else y = 0.
#pragma once

#include "film/model/film.h"

typedef struct Ground Ground;

typedef struct {
    double height;
    int piece; // -1 for the plane y = 0
} GroundLevel;

Ground *ground_create(const Film *film);
// Of every part of the set, marked or not.
Ground *ground_create_drawn(const Film *film);
void ground_destroy(Ground *ground);

// The highest ground straight below `point`. A part that `point` is inside counts; one wholly above
// it, such as the floor of an upper storey, does not.
// `stature` is that of the figure that asks.
GroundLevel ground_under(const Ground *ground, Vec3 point, double stature);
// The highest upper face under or over `point` that is no more than `reach` metres above it.
GroundLevel ground_up_to(const Ground *ground, Vec3 point, double reach);
