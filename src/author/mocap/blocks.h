// The wooden blocks of a mannequin, each cut where the figure stands and fixed to a joint.
#pragma once

#include "author/mocap/anatomy.h"

typedef struct {
    const char *name;
    int joint;
    Transform placement; // in the figure's axes while it is cut, and then in its joint's frame
    Vec3 size;
    double shape[2], taper;
    bool is_ball;     // of a joint, in the darker wood
    const char *foot; // the name of the foot that it is, or NULL
    Vec3 sole;        // for a foot; in the same frame as `placement`
} MannequinPart;

// Lengths are in the file's units.
typedef struct {
    Arena *arena;
    const Anatomy *anatomy;
    MannequinPart *blocks;
    int count;
    bool *is_drawn; // by node: its bone needs no more blocks
} MannequinParts;

MannequinParts blocks_start(Arena *arena, const Anatomy *anatomy);
// A tip stands for its parent, in all of these.
void blocks_add(MannequinParts *blocks, MannequinPart block);
void blocks_add_ball(MannequinParts *blocks, const char *name, int node, Vec3 at, double radius);
// A rounded peg, with its Y from one point to the other and its X as near forward as may be.
MannequinPart block_between(const char *name, int node, Vec3 from, Vec3 to, double radius);
// Turns it about its own Y, to bring its X as near `direction` as may be.
void block_face(MannequinPart *block, Vec3 direction);
// A peg for a node's bone, and a ball at its end.
void blocks_add_bone(MannequinParts *blocks, int node, double radius);
void blocks_mark_drawn(MannequinParts *blocks, int node);

// How far a block reaches from its centre along a unit vector of its own frame, without its taper.
double block_reach(const MannequinPart *block, Vec3 direction);
