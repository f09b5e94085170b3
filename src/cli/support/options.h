// The command line's options.
#pragma once

#include "core/base/error.h"
#include "output/codec/format.h"
#include "render/frame/renderer.h"

#include <stdio.h>

// options.c: The options of the command line. Each command says which of them it takes.

// One option, or a set of them: each is a bit.
typedef uint64_t OptionSet;
#define OPTION_BIT(n) ((OptionSet)1 << (n))

#define OPTION_OUTPUT OPTION_BIT(0)
#define OPTION_AT OPTION_BIT(1)
#define OPTION_FROM OPTION_BIT(2)
#define OPTION_TO OPTION_BIT(3)
#define OPTION_PASS OPTION_BIT(4)
#define OPTION_SCORE OPTION_BIT(5)
#define OPTION_STEMS OPTION_BIT(6)
#define OPTION_SIZE OPTION_BIT(7)
#define OPTION_QUALITY OPTION_BIT(8)
#define OPTION_THREADS OPTION_BIT(9)
#define OPTION_SCALAR OPTION_BIT(10)
#define OPTION_NO_CARDS OPTION_BIT(11)
#define OPTION_NO_CACHE OPTION_BIT(12)
#define OPTION_JSON OPTION_BIT(13)
#define OPTION_QUIET OPTION_BIT(14)
#define OPTION_HELP OPTION_BIT(15)
#define OPTION_VERSION OPTION_BIT(16)
#define OPTION_CARD OPTION_BIT(17)
#define OPTION_CHUNK OPTION_BIT(18)
#define OPTION_CACHE_LIMIT OPTION_BIT(19)
#define OPTION_OPERANDS OPTION_BIT(20) // not an option: the command takes any number of operands
#define OPTION_AGAINST OPTION_BIT(21)
#define OPTION_OVERLAY OPTION_BIT(22)
#define OPTION_EVERY OPTION_BIT(23)
#define OPTION_COUNT OPTION_BIT(24)
#define OPTION_COLUMNS OPTION_BIT(25)
#define OPTION_ON OPTION_BIT(26)
#define OPTION_ONION OPTION_BIT(27)
#define OPTION_WATCH OPTION_BIT(28)
#define OPTION_SHOT OPTION_BIT(29)
#define OPTION_HANDLES OPTION_BIT(30)
#define OPTION_DRY_RUN OPTION_BIT(31)
#define OPTION_BY OPTION_BIT(32)
#define OPTION_FORMAT OPTION_BIT(33)
#define OPTION_LOUDNESS OPTION_BIT(34)
#define OPTION_SCALE OPTION_BIT(35)
#define OPTION_KEEP_AXES OPTION_BIT(36)
#define OPTION_BITS OPTION_BIT(37)
#define OPTION_CARDS OPTION_BIT(38)
#define OPTION_MEMORY OPTION_BIT(39)

#define OPTIONS_RANGE (OPTION_FROM | OPTION_TO)
#define OPTIONS_PICTURE (OPTION_SIZE | OPTION_QUALITY)
#define OPTIONS_MACHINE (OPTION_THREADS | OPTION_MEMORY | OPTION_SCALAR)
#define OPTIONS_CARDS (OPTION_CARDS | OPTION_NO_CARDS)
#define OPTIONS_CACHE (OPTION_NO_CACHE | OPTION_CACHE_LIMIT)
#define OPTIONS_SHEET (OPTION_EVERY | OPTION_COUNT | OPTION_COLUMNS | OPTION_ON | OPTION_ONION)
#define OPTIONS_ALWAYS (OPTION_QUIET | OPTION_HELP | OPTION_VERSION) // every command takes these

typedef enum { PASS_COLOR, PASS_ID, PASS_DEPTH } PassKind;

// What was not given is NULL, 0 or the default. Text points into the arguments.
typedef struct {
    OptionSet given;
    const char *operand; // the first of `operands`
    const char **operands;
    int operand_count;
    const char *output, *score, *stems, *against;
    const char *at, *from, *to; // times, which only a film can turn into frames
    const char *by;             // a length of time, likewise
    const char *on;
    const char *shot, *handles;
    int every, count, columns;
    unsigned layers; // of --overlay, as review/sheets/sheets.h numbers them
    double scale;
    double loudness; // LUFS
    MovieKind format;
    int bits;
    PassKind pass;
    CardKind card;
    int width, height;
    Quality quality;
    int threads;
    int share, share_count;      // K and N of --chunk
    int64_t cache_limit, memory; // bytes
} Options;

// A shell completes a PATH or a FILE with files, a DIR with folders, and others with choices.
typedef struct {
    OptionSet option;
    char letter;
    const char *name;
    const char *value; // what stands for it in the help, or NULL for a switch
    const char *help;
    const char *choices; // the words that it takes, in the order of their enum; or NULL
    size_t text_at;      // for a value that is kept as text: the offset of its member of Options
} OptionRow;

static inline bool options_have(const Options *options, OptionSet any_of) {
    return options->given & any_of;
}

// Reads what follows a command's name, which is `arguments[0]`. The operands are gathered after
// it, over the arguments that have been read.
bool options_parse(Options *options, int count, char **arguments, OptionSet accepted, Error *error);
// Fails, naming it, when one of `required` was not given. --card stands in for --at, and
// --chunk needs -o.
bool options_require(const Options *options, OptionSet required, Error *error);
// The option of `set` that follows `row` in the help. NULL is before the first and after the last.
const OptionRow *options_next(OptionSet set, const OptionRow *row);
// A line of help for each option in `set`.
void options_describe(FILE *stream, OptionSet set);

// option_values.c: What the text after each option means.
// Stores the value of one option. `text` is not read for a switch.
bool options_read_value(Options *options, const OptionRow *row, const char *text, Error *error);
