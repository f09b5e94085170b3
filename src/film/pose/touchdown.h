// The moments at which feet, and the parts of a clatter, meet the ground or what the clatter is
// against. They are found from the drawn geometry.
#pragma once

#include "core/base/report.h"
#include "film/model/film.h"

typedef struct {
    double time;     // seconds, between frames
    int actor, foot; // the foot is -1 for any other part
    int piece;
    int ground; // the piece that it lands on, or -1 for the plane y = 0
    Vec3 at;
    double speed; // m/s: the fastest that the foot fell on its way down
} Touchdown;

typedef struct {
    Touchdown *items; // in order of time; release with free()
    int count;
} Touchdowns;

Touchdowns touchdowns_find(const Film *film);
// Warns of each clatter whose parts never come near enough to knock.
void touchdowns_check(const Film *film, Report *report);
