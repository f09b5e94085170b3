// Gait analysis and foot skate (test T4): what feet and knees do, found from the geometry alone.
#pragma once

#include "film/pose/contact.h"
#include "measure/motion/worst.h"

// One foot in one frame.
typedef struct {
    Contact drawn;
    // It keeps to y = 0 as baked feet do where there is no ground, and nothing is drawn there.
    bool is_on_nothing;
    double clearance; // m: from what is drawn, or from that level
    Vec3 sole;
    double ahead; // m that the sole is in front of the actor's place
    double bend;  // degrees at the knee: positive when it points forward; NaN for a foot with none
    double slip;  // m since the last frame; NaN unless it is planted in both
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
    Worst drift;   // m from where it landed
    double travel; // m that the body went forward
    double sweep;  // m that the sole went forward along the body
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
    PassageFigures *passages; // numbered as in the actor's standard
    LegFigures *legs;         // by foot
    Worst drift, depth, turn; // over the whole film
    Worst feet_up;            // the most feet off the ground at once
    // Mean m/s of the body while it walks, and what the sweep of its planted feet implies.
    double speed, implied_speed;
    double walked; // m that it travels over each planted foot, summed
} Footfalls;

// `footing` must know all that is drawn.
Footfalls footfalls_measure(Arena *arena, const Film *film, const Footing *footing, int actor);

static inline const FootFrame *footfalls_at(const Footfalls *footfalls, int frame, int foot) {
    return &footfalls->feet[(size_t)frame * (size_t)footfalls->foot_count + (size_t)foot];
}

static inline double passage_mean_slip(const PassageFigures *figures) {
    return figures->planted_steps ? figures->total_slip / figures->planted_steps : 0;
}
