#include "review/canvas/overlay.h"

#include "core/base/memory.h"
#include "core/text/text.h"

#include <stdlib.h>
#include <string.h>

static const double NEAREST = 1e-3; // m in front of the camera, where a bone is cut off
static const double UNMOVED = 1e-9; // m
// In the canvas's pixels.
static const double BONE_WIDTH = 2, JOINT_RADIUS = 3.5, RING_RADIUS = 9, TAG_SIZE = 22, EDGE = 1;

static double depth_of(const Overlay *overlay, Vec3 point) {
    const View *view = &overlay->pose->view;
    return vec_dot(vec_sub(point, view->eye), view->forward);
}

static Spot spot_of(const Overlay *overlay, Vec3 point) {
    Window window = overlay->window;
    ScreenPoint seen = view_project(&overlay->pose->view, window.width, window.height, point);
    return window_place(window, (Spot){seen.x, seen.y}, overlay->canvas);
}

static void draw_bone(const Overlay *overlay, Vec3 from, Vec3 to, double width, Ink ink) {
    double from_depth = depth_of(overlay, from), to_depth = depth_of(overlay, to);
    if (from_depth < NEAREST && to_depth < NEAREST)
        return;
    if (from_depth < NEAREST)
        from = vec_lerp(from, to, (NEAREST - from_depth) / (to_depth - from_depth));
    else if (to_depth < NEAREST)
        to = vec_lerp(to, from, (NEAREST - to_depth) / (from_depth - to_depth));
    canvas_line(overlay->canvas, spot_of(overlay, from), spot_of(overlay, to), width, ink);
}

// Draws the joints that are `chosen` (all, for NULL) and the bones to them, `extra` pixels fatter.
static void draw_layer(const Overlay *overlay, const Rig *rig, const Transform *joints,
                       const bool *chosen, double scale, double extra, Ink ink) {
    for (int i = 0; i < rig->joint_count; i++) {
        if (chosen && !chosen[i])
            continue;
        int parent = rig->joints[i].parent;
        Vec3 at = joints[i].origin;
        if (parent >= 0)
            draw_bone(overlay, joints[parent].origin, at, scale * BONE_WIDTH + 2 * extra, ink);
        if (depth_of(overlay, at) >= NEAREST)
            canvas_disc(overlay->canvas, spot_of(overlay, at), scale * JOINT_RADIUS + extra, ink);
    }
}

static void draw_graph(const Overlay *overlay, const Rig *rig, const Transform *joints,
                       const bool *chosen, double scale, Ink ink) {
    draw_layer(overlay, rig, joints, chosen, scale, scale * EDGE, INK_EDGE);
    draw_layer(overlay, rig, joints, chosen, scale, 0, ink);
}

void overlay_joints(const Overlay *overlay, double scale) {
    const Pose *pose = overlay->pose;
    for (int i = 0; i < pose->film->actor_count; i++) {
        const Actor *actor = &pose->film->actors[i];
        draw_graph(overlay, actor->rig, &pose->joints[actor->first_joint], NULL, scale, INK_JOINTS);
    }
}

bool overlay_find_point(const Pose *pose, Vec3 point, int width, int height, Spot *spot) {
    ScreenPoint seen = view_project(&pose->view, width, height, point);
    *spot = (Spot){seen.x, seen.y};
    return seen.depth >= NEAREST && seen.x >= 0 && seen.x <= width && seen.y >= 0 &&
           seen.y <= height;
}

bool overlay_find_joint(const Pose *pose, int joint, int width, int height, Spot *spot) {
    return overlay_find_point(pose, pose->joints[joint].origin, width, height, spot);
}

static void mark_pivot(const Overlay *overlay, int joint, const char *tag) {
    Canvas canvas = overlay->canvas;
    Spot at;
    if (!overlay_find_joint(overlay->pose, joint, overlay->window.width, overlay->window.height,
                            &at))
        return;
    at = window_place(overlay->window, at, canvas);
    canvas_ring(canvas, at, RING_RADIUS, BONE_WIDTH + 2 * EDGE, INK_EDGE);
    canvas_ring(canvas, at, RING_RADIUS, BONE_WIDTH, INK_CHANGE);
    canvas_disc(canvas, at, JOINT_RADIUS, INK_JOINTS); // it stays, but moved bones have covered it
    // The tag goes above and to the left, unless the canvas ends there.
    double away = RING_RADIUS + TAG_SIZE / 4, radius = TAG_SIZE / 2;
    Spot badge = {at.x + (at.x < away + radius ? away : -away),
                  at.y + (at.y < away + radius ? away : -away)};
    canvas_disc(canvas, badge, radius, INK_CHANGE);
    Spot start = {badge.x - lettering_width(tag, TAG_SIZE) / 2,
                  badge.y + lettering_cap_height(TAG_SIZE) / 2};
    canvas_label(canvas, start, TAG_SIZE, (Ink){0, 0, 0, 255}, tag);
}

// Release with free().
static Transform *place_changed(const Pose *pose, int actor, Term change) {
    const Actor *owner = &pose->film->actors[actor];
    size_t axis_count = (size_t)rig_axis_count(owner->rig);
    double *values = memory_alloc(axis_count, sizeof *values);
    memcpy(values, pose->channels[actor], axis_count * sizeof *values);
    values[change.channel] += change.amount;
    Transform *joints = memory_alloc((size_t)owner->rig->joint_count, sizeof *joints);
    skeleton_place(owner, values, &pose->offsets[owner->first_joint], joints);
    free(values);
    return joints;
}

int overlay_change(const Overlay *overlay, int actor, Term change, const char *tag) {
    const Actor *owner = &overlay->pose->film->actors[actor];
    const Transform *before = &overlay->pose->joints[owner->first_joint];
    Transform *after = place_changed(overlay->pose, actor, change);
    bool *moved = memory_alloc((size_t)owner->rig->joint_count, sizeof *moved);
    int count = 0;
    for (int i = 0; i < owner->rig->joint_count; i++) {
        moved[i] = vec_distance(before[i].origin, after[i].origin) > UNMOVED;
        count += moved[i];
    }
    draw_graph(overlay, owner->rig, after, moved, 1, INK_CHANGE);
    mark_pivot(overlay, overlay_pivot(owner, change), tag);
    free(moved);
    free(after);
    return count;
}

Bounds overlay_change_bounds(const Pose *pose, int actor, Term change, int width, int height) {
    Transform *joints = place_changed(pose, actor, change);
    Bounds bounds = BOUNDS_EMPTY;
    Spot at;
    for (int i = 0; i < pose->film->actors[actor].rig->joint_count; i++)
        if (overlay_find_point(pose, joints[i].origin, width, height, &at))
            bounds = bounds_join(bounds, (Bounds){at.x, at.y, at.x, at.y});
    free(joints);
    return bounds;
}

int overlay_pivot(const Actor *actor, Term change) {
    return actor->first_joint + change.channel / AXIS_COUNT - 1;
}
