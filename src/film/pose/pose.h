// Where everything is at one moment: a pure function of the film and the time.
#pragma once

#include "film/pose/view.h"

// Joints are numbered through the whole film: an actor's start at its `first_joint`.
typedef struct {
    const Film *film;
    double time;
    int shot;
    View view;
    Transform *joints; // to the world, with the actor's scale
    Angles *angles;    // each joint's own
    Vec3 *offsets;     // each joint's own, or the blend of its anchors that is in use
    Transform *pieces; // from each piece's solid to the world
    double **channels; // for each actor, the values of its rig's channels
} Pose;

Pose *pose_create(const Film *film);
Pose *pose_create_at(const Film *film, double time);
void pose_destroy(Pose *pose);

// `time` may lie between frames; the shot is that of the nearest frame.
void pose_evaluate(Pose *pose, double time);
// The same, seen by the camera of another moment.
void pose_evaluate_from(Pose *pose, double time, double camera_time);
// The world position of one of the points of an actor's rig.
Vec3 pose_point(const Pose *pose, int actor, int point);
Vec3 pose_landmark(const Pose *pose, const Landmark *landmark);
// The furthest that any corner of a piece's box moves between two poses, in metres.
double pose_piece_travel(const Pose *from, const Pose *to, int piece);
// Of the view, and of every joint and piece.
uint64_t pose_hash(const Pose *pose);
