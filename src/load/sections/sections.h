// The readers of a film's sections. project.c calls them in this order, and each may use what those
// before it have loaded. `actors` and `materials` are names, numbered as in the film.
#pragma once

#include "film/score/score.h"
#include "load/fields/fields.h"

// The frames in `duration`, which is what `node` gives or else a default; or 0 after a mistake, for
// which it may be NaN. `owner` is as "a card".
int count_frames(Reader *reader, const Node *node, double duration, const char *owner);
// Needs the film's rate. load_header() calls it.
void load_clock(Reader *reader, const Node *root);
// Everything else that holds a time is read after this.
void load_header(Reader *reader, const Node *root);

// Fills the film's look, with defaults for all that `root` leaves out. Returns the materials'
// names, numbered as in the look.
Names load_look(Reader *reader, const Node *root);

// Gives `part`, which is already placed, the marks in `map`. The film's materials must be loaded.
void load_marks(Reader *reader, const Node *map, const Names *materials, Part *part);

typedef struct {
    const Part *items;
    Names names; // numbered as the items
} Parts;

// `joints` is NULL for the set.
Parts load_parts(Reader *reader, const Node *map, const Names *joints, const Names *materials);
// Finds the mistakes in every group, whether it is placed or not.
void check_groups(Reader *reader, const Node *map, const Names *materials);
// The `joint` that a part or a point hangs from: the root when none is given.
int read_joint(Reader *reader, const Node *owner, const Names *joints);

// Also names the rig's channels. Its joints and feet must be loaded.
void load_moves(Reader *reader, const Node *node, Rig *rig);

// Reshapes a loaded rig as its text says. Without `proportions`, it changes nothing.
void load_proportions(Reader *reader, const Node *node, Rig *rig);

typedef struct {
    const Rig *items;
    Names names; // numbered as the items
} Rigs;

Rigs load_rigs(Reader *reader, const Node *map, const Names *materials);

// A track for each channel that any key names. It is 0 at the keys that leave it out.
Tracks read_pose_sequence(Reader *reader, const Rig *rig, const Node *list);

// Returns the actors' names, in order.
Names load_actors(Reader *reader, const Node *root, const Rigs *rigs, const Names *materials);

// A film with no shots gets one that shows its actors, which must be loaded.
void load_shots(Reader *reader, const Node *list, const Node *camera, const Names *actors);

// A voice's `phonemes`, which may name any word.
Pronunciations read_pronunciations(Reader *reader, const Node *map);
// The line's own phonemes come before `inherited`, which are its voice's.
void read_delivery(Fields fields, Pronunciations inherited, Line *line);

void load_audio(Reader *reader, const Node *root, const Names *actors);

// Keys the blinks of the film's actors, which must have all their other keys.
void load_blinks(Reader *reader);

void load_effects(Reader *reader, const Node *root, const Names *actors);

void load_cards(Reader *reader, const Node *root, const Names *actors);

// The film's signals and measures must be loaded.
void load_invariants(Reader *reader, const Node *map, const Names *signals, const Names *measures);

void load_measures(Reader *reader, const Node *root, const Names *actors);

void load_proof_limits(Reader *reader, const Node *node, const Names *actors);

Score load_score(Reader *reader, const Node *node);
