// How near each foot is to the ground, measured on its drawn part.
#pragma once

#include "pose/pose.h"

#define PLANTED_CLEARANCE 0.003 // m: a foot this near the ground, or in it, is planted

// For any number of threads at once.
typedef struct Footing Footing;

typedef struct {
    double clearance; // m from the ground up to the part; negative when it is sunk
    Vec3 at;          // the point of the part that is nearest the ground
    int ground;       // a piece of the set, or -1 for the plane y = 0
} Contact;

Footing *footing_create(const Film *film);
void footing_destroy(Footing *footing);
Contact footing_contact(const Footing *footing, const Pose *pose, int actor, int foot);
// The same by piece, which must be a foot or have a part in a clatter.
Contact footing_piece_contact(const Footing *footing, const Pose *pose, int piece);
// The same, with the nearest of the pieces that its clatter is `against` in place of the ground.
// The clearance is then never negative.
Contact footing_contact_against(const Footing *footing, const Pose *pose, int piece,
                                const bool *against);
