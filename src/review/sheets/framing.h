// Copies of a film with other cameras: held still, or aimed closely at one figure. A copy shares
// all but its shots with the film, and those keep their names and frames.
#pragma once

#include "review/sheets/picks.h"

// An actor, or what hangs from one of its joints.
typedef struct {
    const char *name; // NULL for all actors
    int actor;
    int joint; // in the actor's rig, or -1
} Figure;

// From "ACTOR" or "ACTOR.JOINT". The error gives the nearest name.
bool figure_find(Figure *figure, const Film *film, const char *name, Error *error);
// `joint` is in the actor's rig.
bool figure_holds(const Figure *figure, const Film *film, int actor, int joint);

// Every shot has the camera of `frame`.
const Film *aim_held(Arena *arena, const Film *film, int frame);
// One camera, where the key pick's stands, which takes in the figure at every pick. `aspect` is the
// picture's width over its height.
const Film *aim_fixed(Arena *arena, const Film *film, const Figure *figure, const Picks *picks,
                      double aspect);
// From where each pick's own camera stands, with the figure in the middle and always at one scale.
const Film *aim_following(Arena *arena, const Film *film, const Figure *figure, const Picks *picks,
                          double aspect);
// Whether the figure would be small for a fixed camera, which had to take in all its way.
bool aim_must_follow(const Film *film, const Figure *figure, const Picks *picks, double aspect);
