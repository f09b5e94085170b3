// Times, as they are written in a film or on the command line.
#pragma once

#include "film/model/film.h"
#include "load/yaml/yaml.h"

// time_text.c: The text of a time, and back.
typedef enum { UNIT_SECONDS, UNIT_FRAMES, UNIT_TIMECODE, UNIT_BARS } TimeUnit;

// A time is `offset` seconds after a base: frame 0, a moment, or the start of bar 1.
typedef struct {
    int base; // an index into the clock's `moments`, or -1 for frame 0
    double offset;
    TimeUnit unit; // of the offset
    // The bytes at the end of the text that give the offset. After a moment's name they start with
    // the spaces before the sign, and there are none when the name stands alone.
    int tail;
} TimeText;

// Reads seconds ("7.46"), frames ("179f") or a timecode that counts from zero, as seconds.
bool length_parse(const char *text, FrameRate rate, double *seconds);
// Splits "name + length" or "name - length". Returns the length of the name, or 0 for other text.
size_t time_split_offset(const char *text, FrameRate rate, TimeText *offset);
// Whether it is written as seconds, frames, a timecode or bars, and so cannot be a name.
bool time_is_literal(const char *text);

// What is wrong with a time. Both are NULL when it is no kind of time at all.
typedef struct {
    const char *cause;   // "there is no frame 30 in a second, at 24 frames a second"
    const char *unknown; // the name in it, which is not a moment's
} TimeFault;

// Needs the film's rate, and of its clock all but the moments' values.
bool time_parse(Arena *arena, const Film *film, const char *text, TimeText *time, TimeFault *fault);

// Seconds on the film's clock.
static inline double time_seconds(const Film *film, TimeText time) {
    return time.offset + (time.base < 0 ? 0 : film->clock.moments[time.base]);
}

// What to write in place of the tail of `text`, which parses as `time`, to give it another offset
// in the same unit. It is rounded to a thousandth of that unit, or to as many decimals as `text`
// has, and a timecode to a frame. NULL when the unit cannot say it, as for a time before bar 1.
const char *time_format_tail(Arena *arena, const Film *film, const char *text, TimeText time,
                             double offset);
// `value`, to `most` decimals or as many as the numeral `like` has. It is padded with zeros only if
// that one is.
const char *numeral_format_like(Arena *arena, double value, const char *like, int most);

// time_log.c: Every place where a film's text gives a time, for rewriting it.
typedef enum {
    ROLE_PLAIN,
    ROLE_JUMP,  // the key at which a held value changes, on the first frame that is not before it
    ROLE_LEAP,  // either key of a lone span of one frame, which ends at `until`
    ROLE_FRAME, // it is rounded to the nearest frame
    ROLE_CUT,   // likewise, and a shot starts there
    ROLE_START, // the first shot's, which stays at 0
    ROLE_SCORE, // it belongs to the score or the music, and not to the performance
    ROLE_SLOPE, // no time, but a change for each second of the span from `seconds` to `until`
} TimeRole;

// How a table's cell gives a time, beyond what its text says.
typedef enum {
    CELL_COUNTS_FRAMES = 1, // a plain number is a frame
    CELL_DECIMAL_COMMA = 2,
    CELL_COMMA_PARTS = 4, // commas part the cells
    CELL_UNUSED = 8, // the film does not read it, but it tells the same time as a cell that it does
} CellForm;

typedef struct {
    const Node *node; // its key is the name of the moment, for the use that defines one
    TimeRole role;
    TimeText text;
    double seconds, until;
    int defines;      // the index of the moment that it defines, or -1
    const char *beat; // whose time it is, or NULL
    unsigned cell;    // bits of CellForm
} TimeUse;

// Starts zeroed. A value that is read more than once, as through an alias, is there each time.
typedef struct {
    TimeUse *uses;
    const Node **others; // numbers that are read as something other than a time on the clock
    size_t count, capacity, other_count, other_capacity;
} TimeLog;

// These do nothing when `log` is NULL. The first returns the entry, which lasts until the next.
TimeUse *time_log_add(TimeLog *log, const Node *node, TimeRole role, TimeText text, double seconds);
void time_log_add_other(TimeLog *log, const Node *node);
// The last entry, if it is of `node`; or else NULL.
TimeUse *time_log_last(TimeLog *log, const Node *node);
void time_log_release(TimeLog *log);
