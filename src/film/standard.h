// What `dowel proof` holds a film to, besides its timing. A limit that is not set is INFINITY.
#pragma once

#include "film/rig.h"

// The passages that every actor has, found from its motion in the frames that no named one covers.
enum { PASSAGE_WALKING, PASSAGE_TURNING, PASSAGE_STANDING, FOUND_PASSAGES };

// Frames whose figures are given together.
typedef struct {
    const char *name;
    int first_frame, end_frame; // of a named one
    double slip, mean_slip;     // m a frame
    double turn;                // degrees a frame, of any joint
} Passage;

typedef struct {
    const Term *changes; // angles to change one at a time, in degrees
    int change_count;
    const Passage *passages; // the found ones, then the named
    int passage_count;
    double drift, depth; // m: of a planted foot in one stance, and into the ground
    double overlap;      // m: of a part into another
    int feet_down;       // in every frame
    bool rigid;          // no joint may slide
} Standard;

typedef struct {
    const char *const *items;
    int count;
} Statements;

typedef struct {
    const Standard *standards;  // by actor
    Statements by_eye, unknown; // what the film's makers say of it, which Dowel cannot measure
} Standards;
