// Footstep planning: where one foot should be at every moment, from gaits and written steps.
#pragma once

#include "author/bake/two_bone_ik.h"
#include "film/model/film.h"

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
