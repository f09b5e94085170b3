// Changes to a film's own files: made in memory, shown as a diff, saved all together, and undone.
#pragma once

#include "core/base/json.h"
#include "load/source/source.h"

#include <stdio.h>

// edits.c: Replacements of text, which leave every other byte of a file as it was.
typedef struct {
    Origin origin; // of the value, for messages; its file is the one to change
    ByteSpan span; // as the loader gives it
    const char *text;
} TextEdit;

// Starts zeroed. Both lists are in the same order, and a file that would not change is in neither.
typedef struct {
    FileBytes *before, *after;
    int count;
} Changes;

// `edits` may be in any order, and may repeat each other; but no others may overlap. Fails, with
// the line of an edit, for a file that lies outside `folder`.
bool changes_from_edits(Arena *arena, const char *folder, const TextEdit *edits, size_t count,
                        Changes *changes, Report *report);
// Adds a whole new text for a file that exists. `origin` is where the film names it.
bool changes_replace(Arena *arena, const char *folder, FileBytes after, Origin origin,
                     Changes *changes, Report *report);

// diff.c: Changes as a unified diff.
void changes_write_diff(FILE *stream, const char *folder, const Changes *changes);
// The same, as the field `diff` of an open object.
void changes_add_diff(Json *json, const char *folder, const Changes *changes);

// journal.c: Saving changes, and undoing them.

// Changes every file or none. `command` is what `dowel undo` will say that it undid.
bool changes_commit(const char *folder, const Changes *changes, const char *command, Error *error);

typedef struct {
    const char *command; // that made the change
    bool unfinished;     // it was interrupted
    Changes changes;     // from the files as they are to the files as they were
} Undo;

// Finds what would take back the last change in `folder`, and does it unless `dry_run` is set.
// Fails, changing nothing, when there is none or one of its files has been edited since.
bool changes_undo(Arena *arena, const char *folder, bool dry_run, Undo *undo, Error *error);
