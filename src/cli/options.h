// The options of the command line. Each command says which of them it takes.
#pragma once

#include "base/error.h"
#include "render/render.h"

#include <stdio.h>

// As bits, so that a set of options is an unsigned.
typedef enum {
    OPTION_OUTPUT = 1 << 0,
    OPTION_AT = 1 << 1,
    OPTION_FROM = 1 << 2,
    OPTION_TO = 1 << 3,
    OPTION_PASS = 1 << 4,
    OPTION_SCORE = 1 << 5,
    OPTION_STEMS = 1 << 6,
    OPTION_SIZE = 1 << 7,
    OPTION_QUALITY = 1 << 8,
    OPTION_THREADS = 1 << 9,
    OPTION_SCALAR = 1 << 10,
    OPTION_NO_CARDS = 1 << 11,
    OPTION_NO_CACHE = 1 << 12,
    OPTION_JSON = 1 << 13,
    OPTION_QUIET = 1 << 14,
    OPTION_HELP = 1 << 15,
    OPTION_VERSION = 1 << 16,
    OPTION_CARD = 1 << 17,
    OPTION_CHUNK = 1 << 18,
    OPTION_CACHE_LIMIT = 1 << 19,
    OPTION_OPERANDS = 1 << 20, // not an option: the command takes any number of operands
    OPTION_AGAINST = 1 << 21,
    OPTION_OVERLAY = 1 << 22,
    OPTION_EVERY = 1 << 23,
    OPTION_COUNT = 1 << 24,
    OPTION_COLUMNS = 1 << 25,
    OPTION_ON = 1 << 26,
    OPTION_ONION = 1 << 27,
    OPTION_WATCH = 1 << 28,

    OPTIONS_RANGE = OPTION_FROM | OPTION_TO,
    OPTIONS_PICTURE = OPTION_SIZE | OPTION_QUALITY,
    OPTIONS_MACHINE = OPTION_THREADS | OPTION_SCALAR,
    OPTIONS_CACHE = OPTION_NO_CACHE | OPTION_CACHE_LIMIT,
    OPTIONS_SHEET = OPTION_EVERY | OPTION_COUNT | OPTION_COLUMNS | OPTION_ON | OPTION_ONION,
    OPTIONS_ALWAYS = OPTION_QUIET | OPTION_HELP | OPTION_VERSION, // every command takes these
} Option;

typedef enum { PASS_COLOR, PASS_ID, PASS_DEPTH } Pass;

// What was not given is NULL, 0 or the default. Text points into the arguments.
typedef struct {
    unsigned given;
    const char *operand; // the first of `operands`
    const char **operands;
    int operand_count;
    const char *output, *score, *stems, *against;
    const char *at, *from, *to; // times, which only a film can turn into frames
    const char *on;
    int every, count, columns;
    unsigned layers; // of --overlay, as review/burn.h numbers them
    Pass pass;
    CardKind card;
    int width, height;
    Quality quality;
    int threads;
    int share, share_count; // K and N of --chunk
    int64_t cache_limit;    // bytes
} Options;

static inline bool options_have(const Options *options, unsigned any_of) {
    return options->given & any_of;
}

// "title" or "end".
const char *options_card_name(CardKind kind);

// Reads what follows a command's name, which is `arguments[0]`. The operands are gathered after
// it, over the arguments that have been read.
bool options_parse(Options *options, int count, char **arguments, unsigned accepted, Error *error);
// Fails, naming it, when one of `required` was not given. --card stands in for --at, and
// --chunk needs -o.
bool options_require(const Options *options, unsigned required, Error *error);
// A line of help for each option in `set`.
void options_describe(FILE *stream, unsigned set);
