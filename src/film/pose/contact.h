// How near each foot is to the ground, measured on its drawn part.
#pragma once

#include "film/pose/ground.h"
#include "film/pose/pose.h"

#define CONTACT_CLEARANCE 0.003 // m: a part this near the ground, or in it, has met it

// The same for an actor's feet, which are then planted.
static inline double planted_clearance(const Actor *actor) {
    return CONTACT_CLEARANCE * actor_stature(actor);
}

// For any number of threads at once.
typedef struct Footing Footing;

typedef struct {
    double clearance; // m from the ground up to the part; negative when it is sunk
    Vec3 at;          // the point of the part that is nearest the ground
    int ground;       // a piece of the set, or -1 for the plane y = 0
} Contact;

Footing *footing_create(const Film *film);
// One that knows all of the set, for footing_drawn_contact() and footing_drawn_level().
Footing *footing_create_drawn(const Film *film);
void footing_destroy(Footing *footing);
Contact footing_contact(const Footing *footing, const Pose *pose, int actor, int foot);
// The same against what is drawn: ground, and any other part of the set that the foot is on, over,
// or sunk in no deeper than it is tall. With none, the clearance is infinite. A film with no set
// has the plane y = 0.
Contact footing_drawn_contact(const Footing *footing, const Pose *pose, int actor, int foot);
// As ground_up_to(), for all of the set.
GroundLevel footing_drawn_level(const Footing *footing, Vec3 point, double reach);
// As footing_contact(), by piece, which must be a foot or have a part in a clatter.
Contact footing_piece_contact(const Footing *footing, const Pose *pose, int piece);
// The same, with the nearest of the pieces that its clatter is `against` in place of the ground.
// The clearance is then never negative.
Contact footing_contact_against(const Footing *footing, const Pose *pose, int piece,
                                const bool *against);
