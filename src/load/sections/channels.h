// Channels by name, and the curves that add to them.
#pragma once

#include "load/fields/reader.h"

// Names the axes of the actor and of every joint: the rig's first channels.
void channels_name_axes(Arena *arena, Rig *rig);
// Adds a channel for a move. Returns -1 when the name is taken.
int channels_add(Reader *reader, Rig *rig, const char *name, Origin origin);

// Adds the channel `NAME.phase`.
int channels_add_phase(Reader *reader, Rig *rig, const char *name, Origin origin);

// The channels that a member's key names: one, two where it has a star, or none after an error.
// Each one's amount is its sign. Returns how many.
int channels_find(Reader *reader, const Rig *rig, const Node *member, Term found[2]);
// The term that does on the other side what `term` does. Its channel must be an axis.
Term channels_mirror(Reader *reader, const Rig *rig, Term term, Origin origin);

// A map from channels to curves over time.
Tracks read_tracks(Reader *reader, const Rig *rig, const Node *map);
// A map from axes to cycles over phase.
Tracks read_cycle_tracks(Reader *reader, const Rig *rig, const Node *map);
