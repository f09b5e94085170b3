// What the files of author/bake share.
#pragma once

#include "author/bake/bake.h"
#include "film/model/actor.h"

// two_bone_ik.c: Two-bone inverse kinematics for a leg: the law of cosines, refined by damped least
// squares. Only baking uses this: a render never does.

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

// footplan.c: Footstep planning: where one foot should be at every moment, from gaits and written
// steps.
typedef struct {
    Origin origin;
    double lift, land; // seconds
    IkTarget to;
    double height; // m
    double rock;   // degrees; negative in a step backward
    // A whole swing of a gait keeps pace with that gait's phase. Any other keeps pace with time.
    const Gait *gait;
    double lift_phase, land_phase;
} Swing;

typedef struct {
    const Film *film;
    const Actor *actor;
    const Leg *leg;
    IkTarget start;
    Swing *swings; // in order of time; release with free()
    int count;
} FootPlan;

typedef struct {
    IkTarget ik;
    double raised; // m above the line between the places that it leaves and lands on
    Origin origin; // of the step that decides it
} FootTarget;

FootPlan footplan_make(const Film *film, const Actor *actor, const Leg *leg);
FootTarget footplan_at(const FootPlan *plan, double time);

// A foot `share` of the way through a step. It lifts and lands straight up and down, and level.
IkTarget swing_target(IkTarget from, IkTarget to, double share, double height, double curl);
// Rocks a foot in mid-step from its toe to its heel, raising it so that neither dips far.
// `half_length` is the foot's.
IkTarget swing_rock(IkTarget target, double share, double degrees, double half_length);

// footwork.c: Keyframe reduction: a few Hermite keys, added to all else that turns a leg, that keep
// its foot to the plan.

// Keys fall on frames, at least two apart, and there are none while a gait alone does the work.
// Appends up to LEG_ANGLES tracks, and returns how many. A step out of reach is reported.
int footwork_bake(Arena *arena, const FootPlan *plan, Track *tracks, Report *report);

// easing.c: Keys that ease an actor into and out of a gait, so that its first and last steps are in
// reach. Each is a track or none, and is already as coarse as it will be when written.

// For the gait's phase: at each start from standing, the feet that stay down are near mid-stance.
Tracks easing_phase(Arena *arena, const Film *film, const Actor *actor, const Gait *gait);
// For the gait's `dip`: enough of that pose, up to all of it, wherever a foot is out of reach.
Tracks easing_dip(Arena *arena, const Film *film, const Actor *actor, const Leg *legs,
                  const Gait *gait);

// stride.c: A gait's leg angles: 8 keys a stride, with exact slopes.

// Cycles for the angles of every leg, to be added to what `gait` already has. `lowness` is 0 for
// its upright keys and 1 for its low ones. A stride out of reach is reported.
Tracks stride_bake(Arena *arena, const Actor *actor, const Leg *legs, const Gait *gait,
                   double lowness, Report *report);

// keyfile.c: The text of baked.yaml.
typedef struct {
    Tracks upright, low;
} BakedStride;

typedef struct {
    const Actor *actor;
    const BakedStride *strides; // one for each of its rig's gaits
    bool owns_strides;          // false when an earlier actor has the same rig
    Tracks keys;
} BakedActor;

Baking keyfile_write(const Film *film, const BakedActor *actors, int count);

typedef enum {
    KEYS_MISSING,
    KEYS_AS_BAKED, // whatever its layout, comments and encoding now are
    KEYS_EDITED,   // or written by hand, or not readable
} StoredState;

typedef struct {
    StoredState state;
    const char *fingerprint; // its `baked`, or NULL
    const char *inputs;      // its `baked_from`, or NULL
} StoredKeys;

// Of a file that is there.
StoredKeys keyfile_examine(Arena *arena, const char *path);
