// Contact: the ground, and when feet and other parts meet it.
#pragma once

#include "core/base/report.h"
#include "film/pose/pose.h"

// ground.c: The height of what feet land on, by ray casts at the parts marked `ground`; or else y =
// 0.
typedef struct Ground Ground;

typedef struct {
    double height;
    int piece; // -1 for the plane y = 0
} GroundLevel;

Ground *ground_create(const Film *film);
// Of every part of the set, marked or not.
Ground *ground_create_drawn(const Film *film);
void ground_destroy(Ground *ground);

// Whether the plane y = 0 is meant as the floor, though it is not drawn: there is no set; or no
// part goes below that plane, and some marked ground stands on it, as a flight of steps does.
bool ground_is_bare_floor(const Film *film);

// The highest ground straight below `point`. A part that `point` is inside counts; one wholly above
// it, such as the floor of an upper storey, does not.
// `stature` is that of the figure that asks.
GroundLevel ground_under(const Ground *ground, Vec3 point, double stature);
// The same, but over a narrow gap, as between boards, it is the gap's lower edge.
GroundLevel ground_bridged(const Ground *ground, Vec3 point, double stature);
// The highest upper face under or over `point` that is no more than `reach` metres above it.
GroundLevel ground_up_to(const Ground *ground, Vec3 point, double reach);

// contact.c: How near each foot is to the ground, measured on its drawn part.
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
// As ground_is_bare_floor().
bool footing_has_bare_floor(const Footing *footing);
Contact footing_contact(const Footing *footing, const Pose *pose, int actor, int foot);
// The same against what is drawn: ground, and any other part of the set that the foot is on, over,
// or sunk in no deeper than it is tall. With none, the clearance is infinite. A bare floor counts.
Contact footing_drawn_contact(const Footing *footing, const Pose *pose, int actor, int foot);
// As ground_up_to(), for all of the set.
GroundLevel footing_drawn_level(const Footing *footing, Vec3 point, double reach);
// As footing_contact(), by piece, which must be a foot or have a part in a clatter.
Contact footing_piece_contact(const Footing *footing, const Pose *pose, int piece);
// The same, with the nearest of the pieces that its clatter is `against` in place of the ground.
// The clearance is then never negative.
Contact footing_contact_against(const Footing *footing, const Pose *pose, int piece,
                                const bool *against);

// touchdown.c: The moments at which feet, and the parts of a clatter, meet the ground or what the
// clatter is against. They are found from the drawn geometry.
typedef struct {
    double time;     // seconds, between frames
    int actor, foot; // the foot is -1 for any other part
    int piece;
    int ground; // the piece that it lands on, or -1 for the plane y = 0
    Vec3 at;
    double
        speed; // m/s: the fastest that the foot fell on its way down, or a prop's into the surface
} Touchdown;

typedef struct {
    Touchdown *items; // in order of time; release with free()
    int count;
} Touchdowns;

// The impacts of props are among them.
Touchdowns touchdowns_find(const Film *film);
// Warns of each clatter whose parts never come near enough to knock.
void touchdowns_check(const Film *film, Report *report);

// impacts.c: The moments at which thrown and dropped props strike the set, found from their keys
// and the drawn geometry.
bool film_has_props(const Film *film);
// By prop, and then in order of time.
Touchdowns impacts_find(const Film *film);
