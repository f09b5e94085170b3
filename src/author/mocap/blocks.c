#include "author/mocap/mocap.h"

enum { BODY_BLOCKS = 64 }; // more than a biped has, beside a peg and a ball for each node

MannequinParts blocks_start(Arena *arena, const Anatomy *anatomy) {
    int nodes = anatomy->bvh->node_count;
    return (MannequinParts){arena, anatomy,
                            ARENA_NEW(arena, MannequinPart, 2 * nodes + BODY_BLOCKS), 0,
                            ARENA_NEW(arena, bool, nodes)};
}

void blocks_add(MannequinParts *blocks, MannequinPart block) {
    const Anatomy *anatomy = blocks->anatomy;
    const BvhJoint *node = &anatomy->bvh->nodes[block.joint];
    block.joint = node->is_end_site ? node->parent : block.joint;
    double thinnest = anatomy->height / 1000;
    block.size = vec_max(block.size, (Vec3){thinnest, thinnest, thinnest});
    Transform inward = transform_inverse(&anatomy->stance[block.joint]);
    block.placement = transform_compose(&inward, &block.placement);
    block.sole = transform_point(&inward, block.sole);
    blocks->blocks[blocks->count++] = block;
}

void blocks_add_ball(MannequinParts *blocks, const char *name, int node, Vec3 at, double radius) {
    MannequinPart ball = {name,   node,           TRANSFORM_IDENTITY, {radius, radius, radius},
                          {1, 1}, .is_ball = true};
    ball.placement.origin = at;
    blocks_add(blocks, ball);
}

void block_face(MannequinPart *block, Vec3 direction) {
    Transform *placement = &block->placement;
    Vec3 across = vec_cross(vec_unit(direction), placement->y);
    if (vec_length(across) < 0.01)
        return;
    placement->z = vec_unit(across);
    placement->x = vec_cross(placement->y, placement->z);
}

MannequinPart block_between(const char *name, int node, Vec3 from, Vec3 to, double radius) {
    double length = vec_distance(from, to);
    MannequinPart block = {
        name, node, TRANSFORM_IDENTITY, {radius, length / 2, radius}, .shape = {0.45, 1}};
    block.placement.origin = vec_lerp(from, to, 0.5);
    if (length > radius * 1e-6)
        block.placement.y = vec_unit(vec_sub(to, from));
    block_face(&block, (Vec3){0, 1, 0}); // in case it lies along X
    block_face(&block, (Vec3){1, 0, 0});
    return block;
}

void blocks_add_bone(MannequinParts *blocks, int node, double radius) {
    const Anatomy *anatomy = blocks->anatomy;
    const BvhJoint *own = &anatomy->bvh->nodes[node];
    Vec3 to = anatomy_at(anatomy, node);
    if (!anatomy->is_loose[node]) {
        Vec3 from = anatomy_at(anatomy, own->parent);
        if (vec_distance(from, to) < radius / 4)
            return; // its parent's ball covers it
        MannequinPart peg = block_between(arena_format(blocks->arena, "%s_bone", own->name),
                                          own->parent, from, to, radius);
        peg.taper = 0.15;
        blocks_add(blocks, peg);
    }
    blocks_add_ball(blocks, arena_format(blocks->arena, "%s_ball", own->name), node, to,
                    radius * (own->is_end_site ? 0.8 : 0.95));
}

void blocks_mark_drawn(MannequinParts *blocks, int node) {
    for (int i = node; i < blocks->anatomy->bvh->nodes[node].end; i++)
        blocks->is_drawn[i] = true;
}

// The norm that is dual to a superellipse of exponent `shape`.
static double dual_norm(double a, double b, double shape) {
    double power = 2 / (2 - shape);
    return exact_pow(exact_pow(fabs(a), power) + exact_pow(fabs(b), power), 1 / power);
}

double block_reach(const MannequinPart *block, Vec3 direction) {
    double level =
        dual_norm(block->size.x * direction.x, block->size.z * direction.z, block->shape[1]);
    return dual_norm(level, block->size.y * direction.y, block->shape[0]);
}
