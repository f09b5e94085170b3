// The soft light of one frame, as shading asks for it.
#pragma once

#include "render/occlusion/occluders.h"

// A node, with what it keeps for as long as the mixture stays the same.
typedef struct {
    bool mixed;
    float light[3];           // before any occluder
    float site[3], normal[3]; // in the solid
    Beam beam;
    LightNode node;
} KeptNode;

typedef struct FrameLight {
    const Film *film;
    const TracedPieces *traced;
    const bool *scenery; // by piece; NULL when rays meet every piece
    Mixture mixture;
    const Pose *pose;
    Vec3 eye;
    float cell_angle; // radians, of the widest cell
    bool occludes;    // in `final`
    Occluders occluders;
    NodeMemo *nodes;    // of KeptNodes
    NodeMemo *readings; // of the Harmonics that puppets read from the probes
} FrameLight;

static inline bool frame_light_is_traced(const FrameLight *light, int piece) {
    return !light->scenery || light->scenery[piece];
}

static inline const LightNode *frame_light_node(const FrameLight *light, const NodeKey *key) {
    return &((const KeptNode *)memo_get(light->nodes, key))->node;
}

// light_nodes.c: For a FrameLight's `nodes` and `readings`.
MemoFill light_node_fill, probe_reading_fill;
