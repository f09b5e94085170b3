// A film made from a BVH file.
#pragma once

#include "author/mocap/staging.h"

// A channel that is not always 0.
typedef struct {
    const char *name;
    double *values; // by row
    bool is_angle, varies;
} ImportTrack;

typedef struct {
    const char *title;
    BvhFile bvh;
    Capture capture;
    Anatomy anatomy;
    MannequinParts blocks;
    Staging staging;
    Vec3 *offsets; // by node, in the rig
    ImportTrack *tracks;
    int track_count;
    bool *slides; // by node
    int joint_count, sliding_count;
} Import;

typedef struct {
    double scale; // metres in one of the file's units, or 0 to guess
    bool keeps_axes;
} ImportChoices;

// `path` gives the title, and is for messages. NULL when `report` gains a mistake.
Import *import_bvh(Arena *arena, const char *bytes, size_t size, const char *path,
                   ImportChoices choices, Report *report);

// In metres.
static inline double import_height(const Import *import) {
    return import->anatomy.height * import->staging.scale;
}
