// Tests T1 to T3: that a pose is forward kinematics and nothing else.
#pragma once

#include "film/pose/pose.h"
#include "measure/motion/worst.h"

typedef struct {
    double length; // T1: its distance to its parent, over the scale, against its offset
    double matrix; // T2: its world matrix against one derived separately
    double follow; // T3: how far it strays from its ancestor's frame when that one is turned
    bool slides;   // its x, y or z channel is not always 0
} JointErrors;

// T3 for one change of angle.
typedef struct {
    Worst follow; // of the joints that it turns
    Worst others; // any movement of the rest, which must be exactly 0
    Worst turn;   // degrees by which the joint's turn differs from the change
} ChangeErrors;

typedef struct {
    int actor;
    Worst length, matrix; // of any joint
    JointErrors *joints;
    ChangeErrors *changes; // numbered as in the actor's standard
    double extent;         // the largest number that went into any of it
    double *values;        // scratch
    Transform *changed;    // scratch
    bool *is_turned;       // scratch
} Rigidity;

Rigidity rigidity_start(Arena *arena, const Film *film, int actor);
void rigidity_measure(Rigidity *rigidity, const Pose *pose, int frame);

// The most that rounding can explain: 1e-14, or more in proportion for a figure beyond 8 m.
double rigidity_limit(const Rigidity *rigidity);
