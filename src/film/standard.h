// What `dowel proof` holds a film to, besides its timing. A limit that is not set is infinite.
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
    double speed_error;  // the share by which the stride's speed may differ from the body's
    double wrong_sweeps; // stances of one foot that may go with the travel
    int feet_down;       // in every frame
    bool rigid;          // no joint may slide
} Standard;

typedef struct {
    const char *const *items;
    int count;
} Statements;

typedef struct {
    double least, most;
} Bracket;

#define BRACKET_OPEN ((Bracket){-INFINITY, INFINITY})

// A line, and the measure of the beat that must not come before it.
typedef struct {
    int line, measure;
} Answer;

typedef struct {
    Bracket calls;      // dBFS RMS, of each
    Bracket soft_under; // dB: each soft line under the mean of the calls
    double room_under;  // dB: the least that room tone lies under the quietest line
    double true_peak;   // dBTP
    double onsets;      // s: from a line's time to its onset
    double knocks;      // s: from a touchdown to its knock
    const Answer *answers;
    int answer_count;
} SoundStandard;

typedef struct {
    const Standard *standards; // by actor
    SoundStandard sound;
    Statements by_eye, unknown; // what the film's makers say of it, which Dowel cannot measure
} Standards;
