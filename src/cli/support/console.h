// What commands print.
#pragma once

#include "cli/support/options.h"
#include "cli/support/session.h"
#include "core/base/arena.h"
#include "core/base/progress.h"
#include "measure/proof/proof.h"
#include "review/site/site.h"

#include <stdio.h>

// terminal.c: Printing a user's text so that a terminal shows it, and does not obey it.

// With each control character written as an escape, such as \n or \x1b.
const char *terminal_plain(Arena *arena, const char *text);
// Prints it so, and a line break.
void terminal_print_line(FILE *stream, const char *text);
// The same, for a message that may have lines of its own.
void terminal_print_message(FILE *stream, const char *message);

// A path as one word of a shell, which no command takes for an option. It is plain text.
const char *terminal_shell_path(Arena *arena, const char *path);

// The columns that plain text fills.
int terminal_width(const char *text);
// Plain text, with spaces after it to fill `width` columns.
const char *terminal_pad(Arena *arena, const char *text, int width);

enum { MOST_TABLE_COLUMNS = 8 };

typedef struct {
    const char *cells[MOST_TABLE_COLUMNS];
} TableRow;

// `sides` has an `l` or an `r` for each column: the side that it keeps to. It pads `rows` in place.
void terminal_print_table(FILE *stream, Arena *arena, const char *indent, const char *sides,
                          TableRow *rows, int count);

// meter.c: Shows on standard error how long work is getting on: a bar with the time left on a
// terminal, plain lines elsewhere, and nothing with --quiet.
typedef struct Meter Meter;

// `label` says what is being done, as in "Rendering". Nothing shows until the first frame is done.
Meter *meter_start(const Options *options, const char *label, int frame_count);
Progress meter_progress(Meter *meter);
// Clears the bar and frees the meter. Returns the seconds since the start.
double meter_finish(Meter *meter);

// changes.c: Printing what differs from an earlier review, on standard output.
void changes_print(Arena *arena, const Comparison *comparison, const char *earlier_folder);

// advice.c: What advice needs that only a command knows.

// Puts the command's own film and --score into `dowel conform`, and names the moment that a beat's
// keys are given by. Call it before the timing is printed or written.
void advice_complete(const Session *session, Timing *timing);

// verdict.c: Measuring a film for a command, and printing the verdict on standard output.

// Traces the film on the session's stage, showing progress.
Trace *verdict_trace(const Session *session);
// The same for another film.
Trace *verdict_trace_film(const Options *options, const Film *film, RenderContext *context);

void verdict_print_timing(const Film *film, const Timing *timing);
// How many checks of each topic hold, and each one that fails.
void verdict_print_proof(const Proof *proof);
