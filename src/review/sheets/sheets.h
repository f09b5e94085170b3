// Sheets of frames and figures, and overlays that are burnt into frames.
#pragma once

#include "author/probe/probe.h"
#include "core/base/progress.h"
#include "film/model/film.h"
#include "film/score/score.h"
#include "measure/proof/proof.h"
#include "output/sequence/plan.h"
#include "render/frame/renderer.h"
#include "review/canvas/canvas.h"

#include <stdio.h>

// picks.c: Which frames a contact sheet or an onion skin shows.
enum { MOST_PICKS = 120 };

typedef struct {
    int frames[MOST_PICKS]; // rising
    int count;
    int key; // the index of the one that was asked for, or else of the middle one
} Picks;

// Each `count` is from 1 to MOST_PICKS. A short range or film gives fewer.

// Evenly spread, with the range's first frame and its last.
Picks picks_spread(FrameRange range, int count);
// `every` frames apart, from the range's start.
Picks picks_stepped(FrameRange range, int every, int count);
// `every` frames apart, with `frame` as near the middle as the film's ends allow.
Picks picks_round(const Film *film, int frame, int every, int count);

// The index of the pick nearest `frame`, or of the earlier of two.
int picks_nearest(const Picks *picks, int frame);

// framing.c: Copies of a film with other cameras: held still, or aimed closely at one figure. A
// copy shares all but its shots with the film, and those keep their names and frames.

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

// contact.c: Chosen frames of a film in one picture: side by side, or over one another.
enum { ONION_MOST_PICKS = 16 };

typedef struct {
    const Film *film;
    const Score *score;
    Picks picks;
    FrameRange span; // the beats that are due in it are marked
    Figure figure;
    RenderOptions render; // with the size of a panel
    int columns;          // of a contact sheet
    unsigned layers;      // to burn in
    Progress progress;    // steps for each pick
} ContactOptions;

// The width of a panel that makes a sheet of so many columns about as wide as a screen.
int contact_panel_width(int columns);
// Pick i is in the sheet's panel i, row after row.
Sheet contact_sheet(const ContactOptions *options);
// Has one panel, which shows the key pick solid and the others as ghosts.
Sheet onion_sheet(const ContactOptions *options);

// For both kinds of sheet:

// "12 frames, 3f apart"
const char *contact_summary(Arena *arena, const ContactOptions *options);
// "frame 179 · 7.458 s"
void contact_say_moment(SheetLine *line, const Film *film, int frame);
// The beats that are nearer to pick `index` than to any other. Returns their number.
int contact_beats(const ContactOptions *options, int index, const Beat **first);
// "looks_back: in 3f"
void contact_say_beat(SheetLine *line, const Film *film, const Beat *beat, int frame);

// burn_in.c: Time, beats and joints, burnt into a picture of one frame.

// A set of layers has bit 1 << layer for each. Shares record those bits.
typedef enum { BURN_TIME, BURN_BEAT, BURN_JOINTS, BURN_LAYER_COUNT } BurnLayer;

#define BURN_NAMES "time beat joints" // in that order

typedef struct {
    const Film *film;
    const Score *score;
} Burner;

// The canvas shows the whole frame.
void burn_draw(const Burner *burner, unsigned layers, int frame, Canvas canvas);
// The same, for a video. `burner` must outlast the overlay.
FrameOverlay burn_overlay(const Burner *burner, unsigned layers);

// What follows a beat's name on a frame: ": in 3f", ": now" or ": 3f ago".
const char *burn_when(Arena *arena, int frame, int beat_frame);

// figure_sheet.c: A sheet of one figure from the front, the side and the top, with every joint
// named.

// `moment` says which pose it is: "at rest". The caller destroys the canvas.
Canvas figure_sheet_draw(const Film *film, const Actor *actor, const PosedRig *posed_rig,
                         const char *moment, RenderOptions options);

// The pictures of a proof, as JPEG. A failed write shows in the stream's error flag.

// The joint graph of every actor over four frames, with each of its standard's `changes` in a
// second colour.
void proof_sheet_joints(FILE *stream, const Film *film, RenderContext *context);
// Each beat just before, at and after its onset: whole frames, and cropped to what is measured.
void proof_sheet_choices(FILE *full, FILE *cropped, const Film *film, RenderContext *context,
                         const Timing *timing);
// The mix's spectrogram and level, with its lines, touchdowns and beats marked.
void proof_sheet_sound(FILE *stream, const Proof *proof, Soundtrack *soundtrack);
