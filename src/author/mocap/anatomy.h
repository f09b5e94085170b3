// The limbs of a skeleton, and its own up and forward, found from the shape of its bones.
#pragma once

#include "author/mocap/capture.h"

enum { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT };

typedef enum { BUILD_OTHER, BUILD_BIPED, BUILD_QUADRUPED } Build;

// Nodes are numbered as in the BvhFile, with -1 for none.
typedef struct {
    const BvhFile *bvh;
    Build build;
    int legs[SIDE_COUNT], arms[SIDE_COUNT]; // the first node of each; a quadruped's arms are legs
    int pelvis, chest;                      // their parents
    int *onward;                            // by node: the child that reaches furthest
    double *reach;                          // by node: the length of that chain, its own bone too
    bool *is_loose;     // by node: a root, or one that travels so far that no bone holds it
    Transform body;     // from the file's axes to the figure's: +X forward and +Y up
    Transform *stance;  // by node: standing, in the figure's axes
    double height;      // of a biped, sole to crown; of anything else, its greatest extent
    bool knows_forward; // otherwise it is taken to be as in most files
} Anatomy;

Anatomy anatomy_find(Arena *arena, const Capture *capture);

// The last node of the chain that runs onward from `node`.
int anatomy_tip(const Anatomy *anatomy, int node);
// Where a leg's foot starts.
int anatomy_ankle(const Anatomy *anatomy, int leg);
// The node of an arm that is nearest `share` of the way along it.
int anatomy_along(const Anatomy *anatomy, int arm, double share);
// The signed axis nearest a direction.
Vec3 nearest_axis(Vec3 direction);
// The turn that takes `forward` to +X and `up` to +Y. They are unit vectors, at right angles.
Transform turn_to_face(Vec3 forward, Vec3 up);

static inline Vec3 anatomy_at(const Anatomy *anatomy, int node) {
    return anatomy->stance[node].origin;
}

// Shares of the way from the chest to the fingertips.
#define SHOULDER_SHARE 0.28
#define ELBOW_SHARE 0.6
#define WRIST_SHARE 0.86
