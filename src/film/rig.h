// A puppet: its joints, what hangs from them, and the named ways it can move.
#pragma once

#include "base/error.h"
#include "base/names.h"
#include "math/curve.h"
#include "math/solid.h"
#include "math/transform.h"

typedef struct {
    const char *name;
    int parent; // an earlier joint, or -1
    Vec3 offset;
} Joint;

typedef struct {
    const char *name;
    int joint;
    Vec3 at;
} Point;

typedef struct {
    const char *name;
    int joint;           // -1 in the set
    Transform placement; // in the joint's frame, or the world's; never scaled or reflected
    Solid solid;
    int material;
    bool ground;
} Part;

typedef struct {
    const char *name;
    int part, point;
} Foot;

typedef struct {
    const char *name;
    const Joint *joints; // parents first
    int joint_count;
    const Point *points;
    int point_count;
    const Part *parts;
    int part_count;
    const Foot *feet;
    int foot_count;
} Rig;
