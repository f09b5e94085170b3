// How captured motion is placed in the film's world: its scale, its way up, its floor and camera.
#pragma once

#include "author/mocap/blocks.h"

typedef struct {
    double scale;          // metres in one of the file's units
    const char *unit;      // the unit that it was guessed to be, or NULL
    Vec3 up, facing;       // in the file's world; the facing is the first row's
    Transform rig;         // turns the file's axes to the rig's
    Transform world;       // from the file's world to the film's, scale included
    bool starts_with_pose; // the first row is far from the motion that follows it
    double floor;          // its level, in the film's world, as is all below
    Vec3 low, high;        // a box round the whole take
    Vec3 *targets;         // the camera's keys: one each `step` rows, and the last on the last row
    int target_count, step;
    Vec3 stand_off; // from the target to the camera
} Staging;

enum { STAGING_FOV = 30, STAGING_WIDTH = 1280, STAGING_HEIGHT = 720 };

// A `scale` of 0 is guessed.
Staging staging_plan(Arena *arena, const Capture *capture, const MannequinParts *blocks,
                     double scale, bool keeps_axes);

static inline int staging_key_row(const Staging *staging, const BvhFile *bvh, int key) {
    return key < staging->target_count - 1 ? key * staging->step : bvh->row_count - 1;
}
