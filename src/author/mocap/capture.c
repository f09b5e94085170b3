#include "author/mocap/mocap.h"

// Position channels that stay within this share of their offset's length cannot be meant to
// replace it: the bone would have no length.
static const double NEARLY_NOTHING = 0.05;

static const double *values_of(const BvhFile *bvh, const BvhJoint *node, int row) {
    return &bvh->values[(size_t)row * (size_t)bvh->column_count + (size_t)node->first_column];
}

static Vec3 position_in(const BvhFile *bvh, const BvhJoint *node, int row, bool adds) {
    const double *values = values_of(bvh, node, row);
    double at[3] = {node->offset.x, node->offset.y, node->offset.z};
    for (int i = 0; i < node->channel_count; i++)
        if (node->channels[i] <= BVH_Z)
            at[node->channels[i]] = values[i] + (adds ? at[node->channels[i]] : 0);
    return (Vec3){at[0], at[1], at[2]};
}

static bool has_positions(const BvhJoint *node) {
    for (int i = 0; i < node->channel_count; i++)
        if (node->channels[i] <= BVH_Z)
            return true;
    return false;
}

// Whether most bones that have position channels would vanish if those replaced their offsets.
static bool positions_add(const BvhFile *bvh) {
    int majority = 0;
    for (const BvhJoint *node = bvh->nodes; node < bvh->nodes + bvh->node_count; node++) {
        double length = vec_length(node->offset), longest = 0;
        if (node->parent < 0 || length == 0 || !has_positions(node))
            continue;
        for (int row = 0; row < bvh->row_count; row++)
            longest = fmax(longest, vec_length(position_in(bvh, node, row, false)));
        majority += longest < NEARLY_NOTHING * length ? 1 : -1;
    }
    return majority > 0;
}

static Vec3 position_of(const Capture *capture, int index, int row) {
    const BvhJoint *node = &capture->bvh->nodes[index];
    return position_in(capture->bvh, node, row, capture->adds_positions && node->parent >= 0);
}

Capture capture_study(Arena *arena, const BvhFile *bvh) {
    Capture capture = {bvh, positions_add(bvh), ARENA_NEW(arena, Vec3, bvh->node_count),
                       ARENA_NEW(arena, double, bvh->node_count)};
    for (int i = 0; i < bvh->node_count; i++) {
        capture.offsets[i] = position_of(&capture, i, 0);
        for (int row = 1; has_positions(&bvh->nodes[i]) && row < bvh->row_count; row++)
            capture.travel[i] = fmax(
                capture.travel[i], vec_distance(position_of(&capture, i, row), capture.offsets[i]));
    }
    return capture;
}

Transform capture_local(const Capture *capture, int node, int row) {
    const BvhJoint *own = &capture->bvh->nodes[node];
    Transform local = TRANSFORM_IDENTITY;
    for (int i = 0; row != CAPTURE_REST && i < own->channel_count; i++) {
        BvhChannel kind = own->channels[i];
        if (kind <= BVH_Z)
            continue;
        double degrees = values_of(capture->bvh, own, row)[i];
        Angles angles = {kind == BVH_TURN_Y ? degrees : 0, kind == BVH_TURN_Z ? degrees : 0,
                         kind == BVH_TURN_X ? degrees : 0};
        Transform turn = transform_make((Vec3){0, 0, 0}, angles);
        local = transform_compose(&local, &turn);
    }
    local.origin = row == CAPTURE_REST ? capture->offsets[node] : position_of(capture, node, row);
    return local;
}

void capture_pose(const Capture *capture, int row, const Transform *frame, Transform *nodes) {
    for (int i = 0; i < capture->bvh->node_count; i++) {
        int parent = capture->bvh->nodes[i].parent;
        Transform local = capture_local(capture, i, row);
        nodes[i] = transform_compose(parent < 0 ? frame : &nodes[parent], &local);
    }
}
