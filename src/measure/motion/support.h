// Whether what is drawn holds a figure up: its planted feet, and the figure when none is planted.
#pragma once

#include "film/pose/contact.h"
#include "measure/motion/colliders.h"
#include "measure/motion/footfalls.h"

// Frames in which a figure is held up by nothing.
typedef struct {
    int first_frame, frames; // no frames when there is no such stretch
    double height;           // m from its foot down to what is drawn; infinite for nothing
    double distance;         // m that it travels
    int foot;
    int piece; // of the set, that `height` is from, or -1. With a negative height it is above
} Lapse;

typedef struct {
    Lapse standing; // the longest in which a foot stands on nothing, or the figure hovers
    Lapse skating;  // the furthest that it travels with no foot down, other than in a jump
} Support;

Support support_measure(const Film *film, const Footing *footing, const Colliders *colliders,
                        const Footfalls *footfalls);
// The metres that a figure may skate.
double support_skating_limit(const Actor *actor);
