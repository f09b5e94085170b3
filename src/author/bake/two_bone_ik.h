// Two-bone inverse kinematics for a leg: the law of cosines, refined by damped least squares. Only
// baking uses this: a render never does.
#pragma once

#include "core/base/report.h"
#include "film/model/actor.h"

// The hip's yaw, pitch and roll, the knee's pitch, and the ankle's yaw, pitch and roll.
enum { LEG_ANGLES = 7 };

// A foot's joint is the ankle, its parent the knee, and that one's parent the hip.
typedef struct {
    const Foot *foot;
    int joints[3]; // hip, knee, ankle
    int channels[LEG_ANGLES];
    Vec3 sole;     // in the ankle's frame
    Vec3 rest;     // the sole in the rig's frame, with every angle 0
    double radius; // of the foot's part, in rig units
} Leg;

// A leg at one moment.
typedef struct {
    Transform body; // of the hip's parent
    Vec3 offsets[3];
    Angles knee; // its yaw and roll, which baking leaves alone
    double angles[LEG_ANGLES];
} LegPose;

// Where a sole should be, and how it is turned from its rest.
typedef struct {
    Vec3 at;
    double yaw, pitch;
    Vec3 slope; // that it is then tilted to: the rise for each metre along x and z
} IkTarget;

bool leg_of_foot(Leg *leg, const Rig *rig, int foot, Report *report);
// `values` are those of the actor's channels, and `joints` its joints' world transforms.
LegPose leg_pose(const Leg *leg, const Actor *actor, const double *values, const Transform *joints);

// Sets the angles so that the foot is on `target`, with the knee pointing its own way and as little
// yaw and roll as will do. The result does not depend on the angles before.
void two_bone_ik_solve(const Leg *leg, LegPose *pose, IkTarget target);
// The furthest that any of the foot is from where `target` would have it, in world units.
double leg_miss(const Leg *leg, const LegPose *pose, IkTarget target);
// How much too short the straightened leg is for `target`, in world units; below 0 in reach.
double leg_shortfall(const Leg *leg, const LegPose *pose, IkTarget target);
