#include "film/pose/pose.h"

#include "core/base/hash.h"
#include "core/base/memory.h"

#include <stdlib.h>

Pose *pose_create(const Film *film) {
    Pose *pose = memory_alloc(1, sizeof *pose);
    pose->film = film;
    pose->joints = memory_alloc((size_t)film->joint_count, sizeof *pose->joints);
    pose->angles = memory_alloc((size_t)film->joint_count, sizeof *pose->angles);
    pose->offsets = memory_alloc((size_t)film->joint_count, sizeof *pose->offsets);
    pose->pieces = memory_alloc((size_t)film->piece_count, sizeof *pose->pieces);
    pose->channels = memory_alloc((size_t)film->actor_count, sizeof *pose->channels);
    for (int i = 0; i < film->actor_count; i++)
        pose->channels[i] =
            memory_alloc((size_t)film->actors[i].rig->channel_names.count, sizeof(double));
    for (int i = 0; i < film->set_count; i++)
        pose->pieces[i] = film->pieces[i].part->placement;
    details_create(pose);
    return pose;
}

Pose *pose_create_at(const Film *film, double time) {
    Pose *pose = pose_create(film);
    pose_evaluate(pose, time);
    return pose;
}

void pose_destroy(Pose *pose) {
    if (!pose)
        return;
    for (int i = 0; i < pose->film->actor_count; i++)
        free(pose->channels[i]);
    details_destroy(pose);
    free(pose->channels);
    free(pose->joints);
    free(pose->angles);
    free(pose->offsets);
    free(pose->pieces);
    free(pose);
}

// A joint's angle to the camera is taken where its own offset puts it, so that it does not depend
// on the anchor that it chooses.
static void place_joints(Pose *pose, const Actor *actor, const double *values, const Vec3 *eye) {
    const Rig *rig = actor->rig;
    Transform *joints = &pose->joints[actor->first_joint];
    Vec3 *offsets = &pose->offsets[actor->first_joint];
    skeleton_place(actor, values, NULL, joints);
    bool anchored = false;
    for (int i = 0; i < rig->joint_count; i++) {
        offsets[i] = rig->joints[i].offset;
        if (!rig->joints[i].anchors || actor->unanchored || !eye)
            continue;
        Vec3 to_camera = vec_sub(*eye, joints[i].origin);
        offsets[i] = curve3_at(rig->joints[i].anchors, vec_degrees_between(joints[i].x, to_camera));
        anchored = true;
    }
    if (anchored)
        skeleton_place(actor, values, offsets, joints);
}

static void place_actor(Pose *pose, const Actor *actor, double *values, const Vec3 *eye) {
    const Rig *rig = actor->rig;
    Transform *joints = &pose->joints[actor->first_joint];
    motion_evaluate(pose->film, actor, pose->time, values);
    place_joints(pose, actor, values, eye);
    for (int i = 0; i < rig->joint_count; i++)
        pose->angles[actor->first_joint + i] = skeleton_angles(values, i);
    for (int i = 0; i < rig->part_count; i++)
        pose->pieces[actor->first_piece + i] =
            transform_compose(&joints[rig->parts[i].joint], &rig->parts[i].placement);
    if (rig->detail_count)
        details_apply(pose, actor, values);
}

void pose_evaluate(Pose *pose, double time) {
    pose_evaluate_from(pose, time, time);
}

static void set_time(Pose *pose, double time, int shot, double camera_time) {
    pose->time = time;
    pose->shot = shot;
    pose->view = view_of_shot(&pose->film->shots[shot], camera_time);
}

void pose_set_time(Pose *pose, double time, double camera_time) {
    set_time(pose, time, film_shot(pose->film, film_frame(pose->film, camera_time)), camera_time);
}

void pose_place(Pose *pose, int actor) {
    if (actor >= 0)
        place_actor(pose, &pose->film->actors[actor], pose->channels[actor], &pose->view.eye);
}

static void place_all(Pose *pose) {
    for (int i = 0; i < pose->film->actor_count; i++)
        pose_place(pose, i);
}

void pose_evaluate_from(Pose *pose, double time, double camera_time) {
    pose_set_time(pose, time, camera_time);
    place_all(pose);
}

void pose_evaluate_in_shot(Pose *pose, double time, int shot) {
    set_time(pose, time, shot, time);
    place_all(pose);
}

void pose_evaluate_only(Pose *pose, int actor, double time) {
    pose_set_time(pose, time, time);
    pose_place(pose, actor);
}

void pose_evaluate_actor(Pose *pose, int actor, double time, const Vec3 *eye) {
    pose->time = time;
    place_actor(pose, &pose->film->actors[actor], pose->channels[actor], eye);
}

void pose_place_owners(Pose *pose, const bool *pieces) {
    const Film *film = pose->film;
    for (int piece = film->set_count, placed = -1; piece < film->piece_count; piece++)
        if (pieces[piece] && film->pieces[piece].actor != placed)
            pose_place(pose, placed = film->pieces[piece].actor);
}

Vec3 pose_point(const Pose *pose, int actor, int point) {
    const Actor *owner = &pose->film->actors[actor];
    const Point *named = &owner->rig->points[point];
    return transform_point(&pose->joints[owner->first_joint + named->joint], named->at);
}

Vec3 pose_landmark(const Pose *pose, const Landmark *landmark) {
    return landmark->actor < 0 ? landmark->at : pose_point(pose, landmark->actor, landmark->point);
}

Vec3 pose_target(const Pose *pose, const Target *target) {
    if (target->actor < 0)
        return target->at;
    int joint = pose->film->actors[target->actor].first_joint + target->joint;
    return transform_point(&pose->joints[joint], target->at);
}

double pose_piece_travel(const Pose *from, const Pose *to, int piece) {
    Vec3 size = shape_size(&from->film->pieces[piece].part->shape);
    double most = 0;
    for (int k = 0; k < 8; k++)
        most = fmax(most, vec_distance(transform_corner(&from->pieces[piece], size, k),
                                       transform_corner(&to->pieces[piece], size, k)));
    return most;
}

uint64_t pose_hash(const Pose *pose) {
    _Static_assert(sizeof(View) == 13 * sizeof(double), "no padding is hashed");
    size_t joints = (size_t)pose->film->joint_count, pieces = (size_t)pose->film->piece_count;
    uint64_t hash = hash_bytes(0, &pose->view, sizeof pose->view);
    hash = hash_bytes(hash, pose->joints, joints * sizeof *pose->joints);
    hash = hash_bytes(hash, pose->angles, joints * sizeof *pose->angles);
    hash = hash_bytes(hash, pose->pieces, pieces * sizeof *pose->pieces);
    for (size_t i = 0; i < pieces; i++) {
        const uint64_t details[] = {i, pose->hidden[i], pose->mark_hashes[i]};
        if (details[1] || details[2])
            hash = hash_bytes(hash, details, sizeof details);
    }
    return hash;
}
