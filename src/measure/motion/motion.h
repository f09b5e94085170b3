// Measurements of motion: rigidity, footfalls, support and overlap.
#pragma once

#include "core/base/pool.h"
#include "core/math/aabb.h"
#include "core/math/box_tree.h"
#include "film/pose/contact.h"
#include "film/pose/pose.h"
#include "film/shape/shape.h"

#include <math.h>

// The largest of many figures, and where it was found.

// Starts zeroed, which is a value of 0 at frame 0.
typedef struct {
    double value;
    int frame;
    int item; // a joint, a foot or a piece
} Worst;

// NaN is worse than any number, so that it fails every limit.
static inline void worst_note(Worst *worst, double value, int frame, int item) {
    if (!isnan(worst->value) && !(value <= worst->value))
        *worst = (Worst){value, frame, item};
}

// rigidity.c: Tests T1 to T3: that a pose is forward kinematics and nothing else.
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
    ChangeErrors *changes; // numbered as in the actor's limits
    double extent;         // the largest number that went into any of it
    double *values;        // scratch
    Transform *changed;    // scratch
    bool *is_turned;       // scratch
} Rigidity;

Rigidity rigidity_start(Arena *arena, const Film *film, int actor);
void rigidity_measure(Rigidity *rigidity, const Pose *pose, int frame);

// The most that rounding can explain: 1e-14, or more in proportion for a figure beyond 8 m.
double rigidity_limit(const Rigidity *rigidity);

// footfalls.c: Gait analysis and foot skate (test T4): what feet and knees do, found from the
// geometry alone.

// One foot in one frame.
typedef struct {
    Contact drawn;
    // It keeps to y = 0 as baked feet do where there is no ground, and nothing is drawn there.
    bool is_on_nothing;
    double clearance; // m: from what is drawn, or from that level
    Transform place;  // of its part
    Vec3 contact; // as `drawn` has it; or for a foot that is sunk, its point nearest marked ground
    Vec3 sole;
    bool is_on_sole; // that point is itself within the planted band
    double bend;   // degrees at the knee: positive when it points forward; NaN for a foot with none
    double slip;   // m since the last frame; NaN unless it is planted in both
    Vec3 slid;     // the same, with its direction
    double sweep;  // m that its point of contact went forward along the body in that time
    double passed; // m that the body went forward over its place
} FootFrame;

typedef struct {
    int passage;
    double advance; // m forward since the last frame
    bool restaged;  // it is put in a new place on a cut, which is no movement of its own
    int feet_down;
    Worst turn; // degrees since the last frame, of the joint that turned most
} BodyFrame;

// A run of frames in which one foot is planted.
typedef struct {
    int foot, first_frame, end_frame;
    Worst drift;   // m: the length of the sum of its slips
    double travel; // m that the body went forward
    double sweep;  // m that its point of contact went forward along the body
    double passed; // m that the body went forward over its place
} Stance;

typedef struct {
    int frames, planted_steps;
    double total_slip;
    Worst slip, drift, depth; // of a foot
    Worst turn;               // of a joint
} PassageFigures;

typedef struct {
    int tailward, headward; // stances in which the sole swept against the body's travel
    int wrong;              // and in which it did not
    int first_wrong_frame;
    Worst flexion;       // the knee's largest bend, in degrees
    int fold;            // the way that it then points: +1 forward, -1 back, 0 when it never bends
    Worst backward_bend; // its largest bend against the way that the foot declares
} LegFigures;

typedef struct {
    int actor, foot_count;
    double stature;
    FootFrame *feet; // [frame × foot_count + foot]
    BodyFrame *body; // by frame
    Stance *stances; // by foot, then in order of time
    int stance_count;
    PassageFigures *passages; // numbered as in the actor's limits
    LegFigures *legs;         // by foot
    Worst drift, depth, turn; // over the whole film
    Worst feet_up;            // the most feet off the ground at once
    // Mean m/s of the body while it walks, and what the sweep of its planted feet implies.
    double speed, implied_speed;
    double walked; // m that it travels over each planted foot, summed
} Footfalls;

// `footing` must know all that is drawn. Here and below, `pose` is the film's, and is overwritten.
Footfalls footfalls_measure(Arena *arena, Pose *pose, const Footing *footing, int actor);

static inline const FootFrame *footfalls_at(const Footfalls *footfalls, int frame, int foot) {
    return &footfalls->feet[(size_t)frame * (size_t)footfalls->foot_count + (size_t)foot];
}

static inline double passage_mean_slip(const PassageFigures *figures) {
    return figures->planted_steps ? figures->total_slip / figures->planted_steps : 0;
}

// slip.c: The level movement of a planted foot between two frames, at its point of contact.
Vec3 slip_between(const FootFrame *before, const FootFrame *now);

// cycles.c: The feet that are down through each gait's cycle, while it is at full stride.
enum { CYCLE_PARTS = 10 };

typedef struct {
    const Gait *gait;
    int frames;
    double cycles;
    double feet_down[CYCLE_PARTS]; // the mean, by phase; NaN where no frame falls
    double flight;                 // the share of its frames with no foot down
} GaitCycle;

typedef struct {
    const GaitCycle *items;
    int count;
} GaitCycles;

// Leaves out a gait that is not at full stride for one whole cycle.
GaitCycles cycles_measure(Arena *arena, const Film *film, const Footfalls *footfalls);

// colliders.c: A mesh for each piece, for finding what touches what.

// For any number of threads at once.
typedef struct {
    Mesh **meshes; // by piece
    int count;
    BoxTree *set; // round the pieces of the set
} Colliders;

Colliders colliders_create(const Film *film, Pool *pool);
void colliders_destroy(Colliders *colliders);

Aabb colliders_box(const Colliders *colliders, int piece, const Transform *placement);
// Whether a piece, let down by `drop` metres, would meet another.
bool colliders_rests_on(const Colliders *colliders, const Pose *pose, int piece, int other,
                        double drop);

// support.c: Whether what is drawn holds a figure up: its planted feet, and the figure when none is
// planted.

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

Support support_measure(Pose *pose, const Footing *footing, const Colliders *colliders,
                        const Footfalls *footfalls);
// The metres that a figure may skate.
double support_skating_limit(const Actor *actor);

// landing.c: Where a thrown prop first meets anything, found from the drawn geometry.
typedef struct {
    double time; // NaN when it meets nothing
    Vec3 at;     // the point of what it meets that is nearest its middle
    int piece;   // -1 for the plane y = 0
    bool is_caught, is_round;
} Alighting;

Alighting landing_find(const Film *film, const Colliders *colliders, const Action *throw);

// actions.c: How far each action is from doing what it says.
typedef enum {
    ACTION_CHECK_REACHES,
    ACTION_CHECK_LOOKS,
    ACTION_CHECK_HELD,
    ACTION_CHECK_LANDS,
    ACTION_CHECK_ARRIVES,
} ActionCheck;

typedef struct {
    ActionCheck check;
    const Action *action;
    Worst worst; // degrees for a look, and otherwise metres. A throw's item is the piece it meets
    double limit;
    bool is_unmeasured; // the film ends before a thrown prop meets anything
} ActionError;

typedef struct {
    const ActionError *items; // in order of time
    int count;
} ActionErrors;

ActionErrors actions_measure(Arena *arena, Pose *pose, const Colliders *colliders, int actor);

// overlap.c: Collision detection: the penetration depth (EPA) of each actor's parts in other
// things.

// Its own parts count only under a declared limit, when their joints are not the same or
// neighbours, and they stand clear of each other with every angle at 0.
typedef enum { OVERLAP_SET, OVERLAP_ACTORS, OVERLAP_SELF, OVERLAP_KINDS } OverlapKind;

typedef struct {
    double depth;   // m: the shortest move that would part them; 0 for none
    double allowed; // m, for these two; 0 with no overlap
    int frame, piece, other;
} Overlap;

// The worst of each kind for its limit, over the whole film: [actor × OVERLAP_KINDS + kind].
Overlap *overlaps_measure(Arena *arena, const Film *film, const Colliders *colliders, Pool *pool);
// The depth that any part of the actor is allowed when its film sets no limit, in metres.
double overlap_least_allowed(const Actor *actor);
