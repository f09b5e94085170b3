// A rig in a film, and the keys that move it.
#pragma once

#include "film/model/rig.h"

// One footstep, for baking. The foot lands at its rest place under the body as that stands at the
// time `under`, moved by `shift` and `turn`.
typedef struct {
    Origin origin;
    int foot;
    double lift, land, under; // seconds; a step that lands at 0 is where the foot starts
    Vec3 shift;               // metres forward, up and to the right
    double turn;              // degrees of yaw
    double height;            // metres
} Step;

typedef struct {
    const char *name;
    Origin origin;
    const Rig *rig;
    double scale;
    double size; // m: the diagonal of the box round its parts at rest
    Vec3 pivot;
    Tracks tracks;
    // Metres travelled forward by each frame, and one more. NULL when the rig has no gait.
    const double *travel;
    const Step *steps; // each foot's in order of time
    int step_count;
    bool left_unbaked; // baking is to leave its legs alone
    bool whole_legs;   // no gait's baked or rough cycle adds to its legs' keys
    bool acts;         // it has actions
    bool in_action;    // it has some, or is the target of one
    bool unanchored;   // an action depends on its joints, so no camera may move them
    bool blinks;       // if its rig can
    int blink_seed;
    double bounce, friction;      // as a prop
    int first_joint, first_piece; // where its own start among the whole film's
} Actor;

// Where an actor stands on the ground plan, by its keys for x, z and yaw. A reach does not move it.
typedef struct {
    double x, z, yaw;
} Station;

static inline bool track_sets_station(const Track *track) {
    return (track->channel == AXIS_X || track->channel == AXIS_Z || track->channel == AXIS_YAW) &&
           !track_is_in_layer(track, LAYER_REACH);
}

// What lengths that suit a person or a dog are multiplied by to suit this actor: 1 for a size from
// 0.5 to 2 m, and in proportion beyond those.
double actor_stature(const Actor *actor);
// How much longer than a person it takes over a gesture, as a pendulum of its size would.
double actor_slowness(const Actor *actor);
// Whether it has keys that were baked for it as a prop.
bool actor_is_prop(const Actor *actor);
bool actor_has_keys(const Actor *actor, int channel);
// What the actor's own keys give a channel, before any move adds to it.
double actor_keyed(const Actor *actor, int channel, double time);
Station actor_station(const Actor *actor, double time);
// Metres from one station to a near one, along the way the actor faces. Backwards is negative.
double station_advance(Station from, Station to);
